/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// SPIR-V through Honeykrisp, and the checker beside lavapipe.

#include <fmt/core.h>

#include "fixture.h"

namespace {

class Vulkan : public CurrentMesa {
 protected:
   void compile(const std::string &name, const std::string &source)
   {
      write(name, "#version 450\n" + source);
      ASSERT_EQ(shell(fmt::format("glslc -O {0} -o {0}.spv", name)), 0) << output;
   }

   void compile_ours()
   {
      ASSERT_EQ(
         shell(
            R"(for f in probes tests/vulkan; do "$PROJECT/scripts/compile-spirv" "$PROJECT/$f" . || exit; done)"),
         0)
         << output;
   }

   // Runs a probe in the checker, and returns its line for the digest.
   std::string digest(const std::string &arguments, const std::string &preload = "")
   {
      EXPECT_EQ(
         shell(R"(LD_LIBRARY_PATH="$OURS/src/asahi/drm-shim" LD_PRELOAD=")" + preload +
               R"( libasahi_noop_drm_shim.so" MESA_SHADER_CACHE_DISABLE=true "$PROBE" --isa "$ISA")"
               R"( "$OURS/src/asahi/vulkan/libvulkan_asahi.so" )" +
               arguments + " >digest"),
         0)
         << output;
      return "// Digest: " + read("digest");
   }

   static std::string table_shader(unsigned words)
   {
      std::string values = "1u";
      for (std::uint32_t i = 1; i < words; ++i)
         values += fmt::format(",{}u", i * i * 0x9e3779b1);

      return fmt::format(
         "layout(local_size_x = 64) in; layout(binding = 0) buffer B {{ uint word[]; }};"
         "const uint table[] = {{{}}};"
         "void main() {{ uint i = gl_GlobalInvocationID.x; word[i] = table[word[i] % {}u] ^ 777u; }}",
         values, words);
   }
};

TEST_F(Vulkan, OurShadersComputeTheSameFromEveryCompiler)
{
   compile_ours();

   for (const std::string flags : {"", "--after-debug spill "}) {
      EXPECT_EQ(run(flags + "--verify ."), 0);
      EXPECT_THAT(output, HasSubstr("39 agreed, 0 differed, 0 unjudged"));
   }
}

TEST_F(Vulkan, CheckerComputesWhatLavapipeDoes)
{
   compile_ours();
   unsigned count = 0;

   for (const auto &entry : fs::directory_iterator(PROJECT_ROOT "/probes")) {
      const fs::path &source = entry.path();
      if (source.extension() != ".comp")
         continue;

      const std::string module = "optimised/" + source.filename().string() + ".spv";
      ASSERT_EQ(shell(R"("$PROBE" libvulkan_lvp.so )" + module + " >expected"), 0) << output;
      EXPECT_EQ(digest(module), "// Digest: " + read("expected")) << module;
      EXPECT_THAT(read(source), HasSubstr("// Digest: " + read("expected")));
      ++count;
   }

   EXPECT_EQ(count, 9U);
}

TEST_F(Vulkan, NoFormOfTableStaysInScratch)
{
   compile_ours();

   for (const char *compiler : {"glslang", "glslc", "optimised"}) {
      const auto shaders = measure(fmt::format("{}/table-*", compiler));
      EXPECT_EQ(shaders.size(), 6U);

      for (const auto &[name, shader] : shaders) {
         EXPECT_EQ(shader["after"]["scratch"], 0) << name;
         EXPECT_LT(shader["after"]["instructions"], shader["before"]["instructions"]) << name;
      }
   }
}

TEST_F(Vulkan, LargeTableTakesTenInstructions)
{
   compile("a.comp", table_shader(1024));
   EXPECT_LE(measure("--verify .").at("a CS")["after"]["instructions"], 10);
}

TEST_F(Vulkan, PlantedFaultsInUploadsAreCaught)
{
   compile("a.comp", table_shader(256));
   ASSERT_EQ(run("--verify ."), 0) << output;

   for (const std::string fault :
        {"wrong-constant", "wrong-byte", "wrong-offset", "missing-upload"})
      EXPECT_EQ(run("--verify . --after-debug plant-" + fault), 1) << fault;
}

TEST_F(Vulkan, TablesSurviveThePipelineCacheAndDoNotLeak)
{
   const std::string source = PROJECT_ROOT "/probes/table-scalars.comp";
   ASSERT_EQ(shell(R"(glslc --target-env=vulkan1.2 "$PROJECT/probes/table-scalars.comp" -o a.spv)"),
             0);

   // The second process refuses to compile.
   for (int process = 0; process < 2; ++process)
      EXPECT_THAT(read(source),
                  HasSubstr(digest("--cache cache a.spv", "$(cc -print-file-name=libasan.so)")));
}

TEST_F(Vulkan, UpstreamsFaultIsCaughtThroughSharedMemory)
{
   compile("a.comp", std::string(miscompiled_function) + R"(
      layout(local_size_x = 64) in;
      layout(binding = 0) readonly buffer In { vec4 given[]; };
      layout(binding = 1) buffer Out { float result[]; };
      shared float passed[64];

      void main()
      {
         uint i = gl_LocalInvocationIndex;
         passed[i] = fault(given[i]);
         barrier();
         result[i] = passed[63 - i];
      })");

   EXPECT_EQ(run("--verify ."), 0) << output;
   EXPECT_EQ(run(R"(--verify --after "$UPSTREAM" .)"), 1) << output;
   EXPECT_THAT(output, Not(HasSubstr("aborted")));
}

TEST_F(Vulkan, LoneStagesCompileAndRun)
{
   compile_ours();

   for (const std::string stage : {"vert", "frag"}) {
      EXPECT_EQ(run("--verify --show --time --html page.html glslc/table-stages." + stage + ".spv"),
                0);
      EXPECT_THAT(output, HasSubstr("1 agreed, 0 differed, 0 unjudged"));
      EXPECT_THAT(output, ContainsRegex("after:\n.* load .*time after in compile"));
   }
}

TEST_F(Vulkan, SettingsReachTheCompiler)
{
   for (const std::string name : {"plain", "special", "robust"}) {
      compile(name + ".comp",
              "layout(constant_id = 4) const bool more = false; layout(local_size_x = 32) in;"
              "layout(binding = 0) buffer B { float f[]; };"
              "void main() { uint i = gl_LocalInvocationIndex; f[i] = more ? sin(f[i]) : 1.0; }");
   }

   write("special.pipeline.json", "\xef\xbb\xbf{\"specialization\": {\"4\": true}}\r\n");
   write("robust.pipeline.json", R"({"robustness": true})");
   const auto shaders = measure(".");

   for (const char *name : {"special CS", "robust CS"})
      EXPECT_GT(shaders.at(name)["after"]["instructions"],
                shaders.at("plain CS")["after"]["instructions"]);
}

TEST_F(Vulkan, BadModulesAreNamedAndTheRunGoesOn)
{
   compile("good.comp", table_shader(8));
   compile("double.comp", "layout(binding = 0) buffer B { double d; }; void main() { d *= d; }");
   compile("other.geom", "layout(points) in; layout(points, max_vertices = 1) out; void main() {}");
   write("cut.spv", read("good.comp.spv").substr(0, 200));
   write("text.spv", "hello");
   write("typo.spv", read("good.comp.spv"));
   write("typo.pipeline.json", R"({"robust": true})");
   write("mixed.shader_test", "[require]\nGLSL >= 1.20\n[fragment shader]\nvoid main() {}\n");

   ASSERT_EQ(run("."), 0) << output;

   for (const char *line :
        {"cut.spv: invalid SPIR-V", "text.spv: the module is cut or is not SPIR-V",
         "double.comp.spv: the driver lacks the capability Float64",
         "other.geom.spv: it has no compute, vertex or fragment shader",
         "typo.pipeline.json: unknown setting \"robust\"", "shared programs: 2\n"})
      EXPECT_THAT(output, HasSubstr(line));
}

} // namespace
