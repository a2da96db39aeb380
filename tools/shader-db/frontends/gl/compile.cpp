/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "compile.h"

#include <map>

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

#include "frontends/front_end.h"
#include "support/text.h"

namespace {

struct StageKind {
   GLenum type;
   GLbitfield bit;
   GLenum limit; // Zero in a driver that lacks the stage, whatever version it claims
};

const std::map<std::string, StageKind> stage_kinds = {
   {"vertex shader", {GL_VERTEX_SHADER, GL_VERTEX_SHADER_BIT, GL_MAX_VERTEX_ATTRIBS}},
   {"fragment shader", {GL_FRAGMENT_SHADER, GL_FRAGMENT_SHADER_BIT, GL_MAX_TEXTURE_IMAGE_UNITS}},
   {"geometry shader",
    {GL_GEOMETRY_SHADER, GL_GEOMETRY_SHADER_BIT, GL_MAX_GEOMETRY_OUTPUT_VERTICES}},
   {"tessellation control shader",
    {GL_TESS_CONTROL_SHADER, GL_TESS_CONTROL_SHADER_BIT, GL_MAX_PATCH_VERTICES}},
   {"tessellation evaluation shader",
    {GL_TESS_EVALUATION_SHADER, GL_TESS_EVALUATION_SHADER_BIT, GL_MAX_PATCH_VERTICES}},
   {"compute shader",
    {GL_COMPUTE_SHADER, GL_COMPUTE_SHADER_BIT, GL_MAX_COMPUTE_UNIFORM_COMPONENTS}},
   {"vertex program", {GL_VERTEX_PROGRAM_ARB, 0, GL_MAX_VERTEX_ATTRIBS}},
   {"fragment program", {GL_FRAGMENT_PROGRAM_ARB, 0, GL_MAX_TEXTURE_IMAGE_UNITS}},
};

bool
has_extension(const std::string &name)
{
   if (const GLubyte *all = GL(GetString)(GL_EXTENSIONS))
      return (reinterpret_cast<const char *>(all) + std::string(" ")).contains(name + " ");

   for (GLint i = 0; i < gl_integer(GL_NUM_EXTENSIONS); ++i) {
      if (name == reinterpret_cast<const char *>(GL(GetStringi)(GL_EXTENSIONS, i)))
         return true;
   }

   return false;
}

void
require_success(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get,
                PFNGLGETSHADERINFOLOGPROC get_log)
{
   GLint success = GL_FALSE;
   get(object, status, &success);

   if (success)
      return;

   std::vector<char> log(1 << 16);
   get_log(object, static_cast<GLsizei>(log.size()), nullptr, log.data());

   for (const std::string_view line : split_lines(log.data())) {
      if (line.contains("error"))
         throw Failure{Result::Status::Rejected, std::string(line)};
   }

   throw Failure{Result::Status::Rejected, log.data()};
}

void
compile_assembly(GLenum target, const std::string &source)
{
   GLuint program = 0;
   GL(GenProgramsARB)(1, &program);
   GL(BindProgramARB)(target, program);
   GL(ProgramStringARB)(target, GL_PROGRAM_FORMAT_ASCII_ARB, static_cast<GLsizei>(source.size()),
                        source.data());

   if (gl_integer(GL_PROGRAM_ERROR_POSITION_ARB) >= 0)
      throw Failure{Result::Status::Rejected, gl_string(GL_PROGRAM_ERROR_STRING_ARB)};
}

} // namespace

void
check_requirements(const ShaderTest &test)
{
   const auto skip = [](const std::string &what) {
      throw Failure{Result::Status::Skipped, "the driver lacks " + what};
   };

   const std::string language = gl_string(GL_SHADING_LANGUAGE_VERSION);
   if (test.glsl_version > 100 * std::stod(language.substr(language.find('.') - 1)) + 0.1)
      skip(fmt::format("GLSL{} {:.2f}", test.es ? " ES" : "", test.glsl_version / 100.0));

   for (const std::string &extension : test.extensions) {
      // Mesa's captures name the desktop extension even in OpenGL ES.
      if (!has_extension(extension) && !(test.es && extension == "GL_ARB_separate_shader_objects"))
         skip(extension);
   }

   for (const ShaderTest::Section &section : test.sections) {
      const auto kind = stage_kinds.find(section.name);

      if (kind == stage_kinds.end())
         throw Failure{Result::Status::Skipped, "[" + section.name + "] is not supported"};
      if (!gl_integer(kind->second.limit))
         skip(section.name + "s");
   }
}

std::vector<GlProgram>
compile_programs(const ShaderTest &test)
{
   std::map<GLbitfield, GlProgram> by_stage;

   for (const ShaderTest::Section &section : test.sections) {
      const StageKind &kind = stage_kinds.at(section.name);

      if (!kind.bit) {
         compile_assembly(kind.type, boost::trim_copy(section.source));
         continue;
      }

      const GLuint shader = GL(CreateShader)(kind.type);
      const char *source = section.source.c_str();
      GL(ShaderSource)(shader, 1, &source, nullptr);
      GL(CompileShader)(shader);
      require_success(shader, GL_COMPILE_STATUS, GL(GetShaderiv), GL(GetShaderInfoLog));

      GlProgram &program = by_stage[test.separable ? kind.bit : 0];
      program = {program.name ? program.name : GL(CreateProgram)(), program.stages | kind.bit};
      GL(AttachShader)(program.name, shader);
   }

   std::vector<GlProgram> programs;

   for (const auto &entry : by_stage) {
      const GlProgram &program = programs.emplace_back(entry.second);

      // Linked against nothing, a lone stage would lose its outputs.
      if (!(program.stages & (program.stages - 1)))
         GL(ProgramParameteri)(program.name, GL_PROGRAM_SEPARABLE, GL_TRUE);

      GL(LinkProgram)(program.name);
      require_success(program.name, GL_LINK_STATUS, GL(GetProgramiv), GL(GetProgramInfoLog));
   }

   return programs;
}
