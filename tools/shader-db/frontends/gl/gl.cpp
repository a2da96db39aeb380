/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "gl.h"

#include <algorithm>

#include <boost/algorithm/string.hpp>

#include "compile.h"
#include "draw.h"

namespace {

void GLAPIENTRY
collect_statistics(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                   GLsizei /*length*/, const GLchar *message, const void *measurements)
{
   if (source != GL_DEBUG_SOURCE_SHADER_COMPILER || type != GL_DEBUG_TYPE_OTHER ||
       !std::string_view(message).contains(" shader: "))
      return;

   auto &shaders = observed().shaders;
   static_cast<std::vector<Measurement> *>(const_cast<void *>(measurements))
      ->push_back({boost::trim_copy(std::string(message)),
                   shaders.empty() ? Observations::Shader{} : std::move(shaders.back())});
   shaders.clear();
}

// The statistics that the driver reports while the action runs
template <typename Action>
std::vector<Measurement>
measure(Action action)
{
   // Outlives an exception, which leaves the callback set
   static std::vector<Measurement> measurements;
   measurements.clear();

   GL(Enable)(GL_DEBUG_OUTPUT);
   GL(Enable)(GL_DEBUG_OUTPUT_SYNCHRONOUS);
   GL(DebugMessageCallback)(collect_statistics, &measurements);
   action();
   GL(DebugMessageCallback)(nullptr, nullptr);
   return measurements;
}

class Gl : public FrontEnd {
 public:
   std::vector<Measurement> compile(const Job &job, std::vector<std::string> &unmeasured) override
   {
      const ShaderTest &test = job.test;
      std::vector<Measurement> measurements;

      try {
         measurements = compile_in(test.es     ? Profile::Es
                                   : test.core ? Profile::Core
                                               : Profile::Compatibility,
                                   test);
      } catch (const Failure &first) {
         // Few files say which profile they need.
         if (test.es || test.core || test.glsl_version < 140)
            throw;

         try {
            measurements = compile_in(Profile::Core, test);
         } catch (const Failure &) {
            throw Failure{first};
         }
      }

      if (has(GL_TESS_EVALUATION_SHADER_BIT))
         measure_evaluation(job, measurements, unmeasured);

      if (measurements.empty() && unmeasured.empty())
         throw Failure{Result::Status::Skipped, "the driver reported no statistics for it"};

      return measurements;
   }

   void draw(const Job &job, unsigned seed) override { ::draw(job.test, programs_, seed); }

 private:
   bool has(GLbitfield stages) const
   {
      return std::ranges::any_of(programs_,
                                 [&](const GlProgram &program) { return program.stages & stages; });
   }

   std::vector<Measurement> compile_in(Profile profile, const ShaderTest &test)
   {
      if (profile != profile_ && !create_context(profile)) {
         throw Failure{Result::Status::Skipped, profile == Profile::Es
                                                   ? "the driver lacks OpenGL ES"
                                                   : "the driver lacks core contexts"};
      }

      profile_ = profile;
      check_requirements(test);
      return measure([&] { programs_ = compile_programs(test); });
   }

   // The driver compiles a tessellation evaluation shader only when it is drawn with.
   void measure_evaluation(const Job &job, std::vector<Measurement> &measurements,
                           std::vector<std::string> &unmeasured)
   {
      const std::size_t count = measurements.size();
      std::string reason = "the driver compiles it only in a draw";

      try {
         if (!has(GL_VERTEX_SHADER_BIT))
            throw std::runtime_error("the file has no vertex shader");

         // It comes last, under the name of the hardware stage that it runs as.
         const std::vector<Measurement> drawn = measure([&] { draw(job, 0); });
         const char *label = has(GL_GEOMETRY_SHADER_BIT) ? "CS" : "VS";

         if (!drawn.empty() && drawn.back().statistics.starts_with(label))
            measurements.emplace_back(drawn.back()).statistics.replace(0, 2, "TES");
      } catch (const std::runtime_error &error) {
         reason += std::string(", and ") + error.what();
      }

      if (measurements.size() == count)
         unmeasured.push_back("tessellation evaluation shader: " + reason);
   }

   Profile profile_ = Profile::Compatibility;
   std::vector<GlProgram> programs_;
};

} // namespace

std::unique_ptr<FrontEnd>
open_gl(const MesaBuild &build)
{
   open_driver(build);

   // Builds GLSL's library of built-in functions before the forks, rather than in each.
   const char *source = "void main() { gl_FragColor = sin(gl_Color); }";
   const GLuint shader = GL(CreateShader)(GL_FRAGMENT_SHADER);
   GL(ShaderSource)(shader, 1, &source, nullptr);
   GL(CompileShader)(shader);

   return std::make_unique<Gl>();
}
