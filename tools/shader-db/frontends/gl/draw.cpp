/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "draw.h"

#include <algorithm>
#include <map>
#include <stdexcept>

#include <fmt/format.h>

#include "checker/lane.h"
#include "frontends/observer.h"
#include "resources.h"

namespace {

bool
mentions(const ShaderTest &test, const char *word)
{
   return std::ranges::any_of(test.sections,
                              [&](const auto &section) { return section.source.contains(word); });
}

void
attach(GLenum attachment, GLenum format, GLsizei samples)
{
   constexpr GLsizei side = 16;
   GLuint buffer = 0;
   GL(GenRenderbuffers)(1, &buffer);
   GL(BindRenderbuffer)(GL_RENDERBUFFER, buffer);
   GL(RenderbufferStorageMultisample)(GL_RENDERBUFFER, samples, format, side, side);
   GL(FramebufferRenderbuffer)(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
   GL(Viewport)(0, 0, side, side);
}

// Without blending, 32-bit float targets keep the bits of every type of colour.
GLuint
make_framebuffer(const ShaderTest &test, GLsizei samples)
{
   const auto channels = observed().colour_channels;
   std::vector<GLenum> targets;
   GLuint framebuffer = 0;
   GL(GenFramebuffers)(1, &framebuffer);
   GL(BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);

   for (GLuint i = 0; i < (observed().dual_source ? 1 : channels.size()); ++i) {
      if (i && !channels[i])
         continue;

      targets.resize(i, GL_NONE);
      attach(targets.emplace_back(GL_COLOR_ATTACHMENT0 + i), GL_RGBA32F, samples);

      if (const unsigned mask = channels[i])
         GL(ColorMaski)(i, mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3 & 1);
   }

   GL(DrawBuffers)(static_cast<GLsizei>(targets.size()), targets.data());

   if (mentions(test, "gl_FragDepth") || mentions(test, "gl_FragStencil")) {
      attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH32F_STENCIL8, samples);
      GL(Enable)(GL_DEPTH_TEST);
      GL(Enable)(GL_STENCIL_TEST);
   }

   return framebuffer;
}

// Some outputs reach the hardware only in certain state, which the odd draws have.
void
set_output_state(const ShaderTest &test, bool odd)
{
   static std::map<GLsizei, GLuint> framebuffers;
   const GLsizei samples = odd && mentions(test, "gl_Sample") ? 4 : 0;

   if (!framebuffers.contains(samples))
      framebuffers[samples] = make_framebuffer(test, samples);

   GL(BindFramebuffer)(GL_FRAMEBUFFER, framebuffers[samples]);
   GL(ClampColor)(GL_CLAMP_VERTEX_COLOR, GL_FALSE);

   if (mentions(test, "gl_PointSize"))
      GL(Enable)(GL_PROGRAM_POINT_SIZE);

   // Mesa 22.3's driver, which cannot cull, aborts if asked to clip. There these are plain
   // varyings.
   const bool clips = mentions(test, "gl_ClipDistance") && gl_integer(GL_MAX_CULL_DISTANCES);

   for (GLenum plane = 0; clips && plane < 8; ++plane)
      GL(Enable)(GL_CLIP_DISTANCE0 + plane);

   if (observed().dual_source) {
      GL(Enable)(GL_BLEND);
      GL(BlendFunc)(odd ? GL_ZERO : GL_ONE, odd ? GL_SRC1_COLOR : GL_ZERO);
   }
}

GLenum
choose_primitive(const ShaderTest &test, const std::vector<GlProgram> &programs, bool odd)
{
   GLint primitive = odd && mentions(test, "gl_PointSize") ? GL_POINTS : GL_TRIANGLES;

   for (const GlProgram &program : programs) {
      if (program.stages & GL_TESS_EVALUATION_SHADER_BIT)
         return GL_PATCHES;
   }

   for (const GlProgram &program : programs) {
      if (program.stages & GL_GEOMETRY_SHADER_BIT)
         GL(GetProgramiv)(program.name, GL_GEOMETRY_INPUT_TYPE, &primitive);
   }

   return primitive;
}

void
bind_programs(const std::vector<GlProgram> &programs)
{
   static GLuint pipeline = 0;

   if (programs.size() == 1)
      return GL(UseProgram)(programs[0].name);

   if (!pipeline)
      GL(GenProgramPipelines)(1, &pipeline);

   GL(UseProgram)(0);
   GL(BindProgramPipeline)(pipeline);

   for (const GlProgram &program : programs)
      GL(UseProgramStages)(pipeline, program.stages, program.name);
}

} // namespace

void
draw(const ShaderTest &test, const std::vector<GlProgram> &programs, unsigned seed)
{
   const bool compute = !programs.empty() && programs.back().stages == GL_COMPUTE_SHADER_BIT;
   const bool graphics = programs.size() > compute;

   set_resources(programs, seed);
   bind_programs(programs);

   if (graphics)
      set_output_state(test, seed & 1);

   // Some of those calls do not apply to every API and type. Only the draw has to succeed.
   const GLenum primitive = choose_primitive(test, programs, seed & 1);
   GL(GetError)();

   if (graphics)
      GL(DrawArrays)(primitive, 0, checker::vertex_count);
   if (compute)
      GL(DispatchCompute)(2, 2, 1);

   if (const GLenum error = GL(GetError)())
      throw std::runtime_error(fmt::format("the draw raised GL error {:#x}", error));
}
