/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "compile.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <utility>

#include <boost/algorithm/string.hpp>
#include <fmt/core.h>

#include "frontends/observer.h"
#include "support/text.h"

namespace {

struct Failure {
   Result::Status status;
   std::string cause;
};

struct StageKind {
   GLenum type;
   GLenum limit; // Zero in a driver that lacks the stage, whatever version it claims
};

const std::map<std::string, StageKind> stage_kinds = {
   {"vertex shader", {GL_VERTEX_SHADER, GL_MAX_VERTEX_ATTRIBS}},
   {"fragment shader", {GL_FRAGMENT_SHADER, GL_MAX_TEXTURE_IMAGE_UNITS}},
   {"geometry shader", {GL_GEOMETRY_SHADER, GL_MAX_GEOMETRY_OUTPUT_VERTICES}},
   {"tessellation control shader", {GL_TESS_CONTROL_SHADER, GL_MAX_PATCH_VERTICES}},
   {"tessellation evaluation shader", {GL_TESS_EVALUATION_SHADER, GL_MAX_PATCH_VERTICES}},
   {"compute shader", {GL_COMPUTE_SHADER, GL_MAX_COMPUTE_UNIFORM_COMPONENTS}},
   {"vertex program", {GL_VERTEX_PROGRAM_ARB, GL_MAX_VERTEX_ATTRIBS}},
   {"fragment program", {GL_FRAGMENT_PROGRAM_ARB, GL_MAX_TEXTURE_IMAGE_UNITS}},
};

void
check_requirements(const ShaderTest &test)
{
   const auto skip = [](const std::string &what) {
      throw Failure{Result::Status::Skipped, "the driver lacks " + what};
   };

   if (test.es && !create_context(true))
      skip("OpenGL ES");

   const std::string language = gl_string(GL_SHADING_LANGUAGE_VERSION);
   if (test.glsl_version > 100 * std::stod(language.substr(language.find('.') - 1)) + 0.1)
      skip(fmt::format("GLSL{} {:.2f}", test.es ? " ES" : "", test.glsl_version / 100.0));

   for (const std::string &extension : test.extensions) {
      if (!boost::contains(gl_string(GL_EXTENSIONS) + " ", extension + " "))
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
      if (boost::contains(line, "error"))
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
   GL(ProgramStringARB)
   (target, GL_PROGRAM_FORMAT_ASCII_ARB, static_cast<GLsizei>(source.size()), source.data());

   if (gl_integer(GL_PROGRAM_ERROR_POSITION_ARB) >= 0)
      throw Failure{Result::Status::Rejected, gl_string(GL_PROGRAM_ERROR_STRING_ARB)};
}

GLuint
link(const ShaderTest &test)
{
   GLuint program = 0;

   for (const ShaderTest::Section &section : test.sections) {
      const GLenum type = stage_kinds.at(section.name).type;

      if (boost::ends_with(section.name, "program")) {
         compile_assembly(type, boost::trim_copy(section.source));
         continue;
      }

      const GLuint shader = GL(CreateShader)(type);
      const char *source = section.source.c_str();
      GL(ShaderSource)(shader, 1, &source, nullptr);
      GL(CompileShader)(shader);
      require_success(shader, GL_COMPILE_STATUS, GL(GetShaderiv), GL(GetShaderInfoLog));

      program = program ? program : GL(CreateProgram)();
      GL(AttachShader)(program, shader);
   }

   if (program) {
      if (test.separable)
         GL(ProgramParameteri)(program, GL_PROGRAM_SEPARABLE, GL_TRUE);

      GL(LinkProgram)(program);
      require_success(program, GL_LINK_STATUS, GL(GetProgramiv), GL(GetProgramInfoLog));
   }

   return program;
}

void GLAPIENTRY
collect_statistics(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                   GLsizei /*length*/, const GLchar *message, const void *lines)
{
   if (source != GL_DEBUG_SOURCE_SHADER_COMPILER || type != GL_DEBUG_TYPE_OTHER ||
       !boost::contains(message, " shader: "))
      return;

   static_cast<std::vector<std::string> *>(const_cast<void *>(lines))
      ->push_back(boost::trim_copy(std::string(message)) + std::exchange(observed().counts, ""));
}

} // namespace

GLuint
compile(const ShaderTest &test, Result &result)
{
   GLuint program = 0;

   try {
      check_requirements(test);

      observed().counts.clear();
      GL(Enable)(GL_DEBUG_OUTPUT);
      GL(Enable)(GL_DEBUG_OUTPUT_SYNCHRONOUS);
      GL(DebugMessageCallback)(collect_statistics, &result.statistics);

      program = link(test);

      if (result.statistics.empty())
         throw Failure{Result::Status::Skipped, "the driver reported no statistics for it"};
   } catch (const Failure &failure) {
      result = {failure.status, failure.cause, {}, {}, {}, {}};
   }

   GL(DebugMessageCallback)(nullptr, nullptr);
   return program;
}
