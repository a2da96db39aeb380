/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// SPIR-V through Honeykrisp, and the checker beside lavapipe.

#include "vulkan_fixture.h"

namespace {

TEST_F(Vulkan, OurShadersComputeTheSameFromEveryCompiler)
{
   for (const char *folder : {"probes", "right-values", "samples"})
      compile_folder(folder);

   expect_agreement(".");
   expect_agreement("--after-debug spill .");
}

TEST_F(Vulkan, CheckerComputesWhatLavapipeDoes)
{
   compile_folder("probes");

   for (const auto &module : fs::directory_iterator("optimised")) {
      const std::string source = read(PROJECT_ROOT "/shaders/probes" / module.path().stem());
      ASSERT_EQ(shell(R"("$PROBE" libvulkan_lvp.so )" + module.path().string()), 0) << output;
      EXPECT_THAT(source, HasSubstr("// Digest: " + output));
      ASSERT_EQ(probe(module.path()), 0) << output;
      EXPECT_THAT(source, HasSubstr("// Digest: " + output));
   }

   EXPECT_FALSE(fs::is_empty("optimised"));
}

TEST_F(Vulkan, EveryLaunchBindsItsTable)
{
   compile_folder("probes/stages");
   compile("a.comp", table_shader(100));
   ASSERT_EQ(probe("a.comp.spv"), 0) << output;
   const std::string digest = output;
   ASSERT_EQ(probe("--objects a.comp.spv"), 0) << output;
   EXPECT_EQ(output, digest);

   using Stages = std::vector<std::pair<std::string, std::string>>;
   const Stages::value_type vs = {"vert", "VS"}, tcs = {"tesc", "TCS"}, tes = {"tese", "TES"},
                            gs = {"geom", "GS"}, fs = {"frag", "FS"};

   for (const Stages &stages : {Stages{vs, fs}, Stages{vs, gs, fs}, Stages{vs, tcs, tes, fs},
                                Stages{vs, tcs, tes, gs, fs}}) {
      for (std::string arguments : {"", "--objects"}) {
         for (const auto &stage : stages)
            arguments += " glslc/tables." + stage.first + ".spv";

         ASSERT_EQ(probe(arguments), 0) << arguments << output;

         for (const auto &stage : stages)
            EXPECT_THAT(output, HasSubstr(stage.second)) << arguments;
      }
   }
}

TEST_F(Vulkan, NoShaderIsWorseThanUpstream)
{
   compile_folder("no-worse");
   expect_agreement(".");

   expect_no_worse(".");
}

TEST_F(Vulkan, NetworksLoseHalfTheirMovesOrReachFullOccupancy)
{
   ASSERT_EQ(shell(R"("$GENERATOR" . --kind networks --count 1 &&)"
                   R"(for f in 0-*; do glslc --target-env=vulkan1.2 -O $f -o $f.spv; done)"),
             0)
      << output;
   expect_agreement(".");
   int moves_before = 0, moves_after = 0;

   for (const auto &[name, shader] : measure(".")) {
      if (name.contains("fp16")) {
         moves_before += shader["before"]["constant moves"].get<int>();
         moves_after += shader["after"]["constant moves"].get<int>();
         EXPECT_LT(shader["after"]["avoidable moves"], shader["after"]["constant moves"]) << name;
      } else {
         EXPECT_EQ(shader["after"]["threads"], 1024) << name;
      }
   }

   EXPECT_LT(2 * moves_after, moves_before);
}

TEST_F(Vulkan, NoFormOfTableStaysInScratch)
{
   compile_folder("probes");
   compile_folder("right-values");

   for (const char *compiler : {"glslang", "glslc", "optimised"}) {
      const auto shaders = measure(fmt::format("{}/table-*", compiler));
      EXPECT_FALSE(shaders.empty());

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

} // namespace
