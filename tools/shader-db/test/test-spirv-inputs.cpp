/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// SPIR-V in the forms that it comes in.

#include "vulkan_fixture.h"

namespace {

using SpirvInputs = Vulkan;

TEST_F(SpirvInputs, FormsFromOtherCompilersAreMeasured)
{
   compile_folder("inputs");
   assemble("$SHADERS/inputs/newer-spirv.spvasm", "newer.spv");
   expect_agreement(".");
}

TEST_F(SpirvInputs, EveryEntryPointIsMeasured)
{
   compile("one.comp", table_shader(16));
   compile("two.comp", table_shader(32));
   ASSERT_EQ(shell("spirv-dis two.comp.spv | sed '/OpEntryPoint/ s/main/other/g; s/%main/%other/' |"
                   "spirv-as --target-env vulkan1.2 - -o two.spv &&"
                   "spirv-link --target-env vulkan1.2 one.comp.spv two.spv -o both.spv"),
             0)
      << output;

   expect_agreement("both.spv");
   EXPECT_THAT(output, HasSubstr("shared programs: 2\n"));
}

TEST_F(SpirvInputs, GeometryAndTessellationAreMeasuredAloneAndInPipelines)
{
   compile_folder("probes/stages");

   for (const auto &[extension, stage] :
        std::map<std::string, std::string>{{"tesc", "TCS"}, {"tese", "TES"}, {"geom", "GS"}}) {
      fs::copy_file("glslc/tables." + extension + ".spv", extension + ".spv");

      for (const std::string &path : {extension + ".spv", std::string("glslc")}) {
         int table_bytes = 0;

         for (const auto &[name, shader] : measure(path)) {
            if (name.contains(" " + stage))
               table_bytes += shader["after"].value("table bytes", 0);
         }

         EXPECT_GE(table_bytes, 96) << path << " " << stage << output;
      }
   }
}

TEST_F(SpirvInputs, MesasDumpGivesTheSameFigures)
{
   compile("in/a.comp", table_shader(100));
   fs::create_directory("dump");
   setenv("MESA_SPIRV_DUMP_PATH", "dump", true);
   const int status = probe("in/a.comp.spv");
   unsetenv("MESA_SPIRV_DUMP_PATH");
   ASSERT_EQ(status, 0) << output;

   const auto dumped = measure("dump");
   ASSERT_EQ(dumped.size(), 1U);
   EXPECT_EQ(dumped.begin()->second["after"], measure("in").at("a CS")["after"]);
}

TEST_F(SpirvInputs, LoneStagesCompileAndRun)
{
   compile_folder("right-values");

   for (const std::string stage : {"vert", "frag"}) {
      expect_agreement("--show --time --html page.html glslc/table-stages." + stage + ".spv");
      EXPECT_THAT(output, ContainsRegex("after:\n.* load "));
      EXPECT_THAT(output, HasSubstr("time after in compile"));
   }
}

TEST_F(SpirvInputs, SettingsReachTheCompiler)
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

TEST_F(SpirvInputs, BadModulesAreNamedAndTheRunGoesOn)
{
   compile("good.comp", table_shader(8));
   compile("double.comp", "layout(binding = 0) buffer B { double d; }; void main() { d *= d; }");
   compile("wide.comp", "layout(local_size_x = 64, local_size_y = 32) in; void main() {}");
   compile("none.comp", "layout(local_size_x_id = 0) in; void main() {}", "");
   compile("shared.comp", kernel("shared uint s[9000];", "s[x] = i; barrier();", "s[i]"));
   compile("set.comp", "layout(set = 40, binding = 0) buffer B { uint x; }; void main() { ++x; }");
   write("none.pipeline.json", R"({"specialization": {"0": 0}})");
   write("cut.spv", read("good.comp.spv").substr(0, 200));
   write("text.spv", "hello");
   write("cache.foz", "\x81"
                      "FOSSILIZEDB");
   write("mixed.shader_test", "[require]\nGLSL >= 1.20\n[fragment shader]\nvoid main() {}\n");

   for (const auto &[name, settings] :
        std::map<std::string, std::string>{{"typo", R"({"robust": true})"},
                                           {"id", R"({"specialization": {"9": 1}})"},
                                           {"deep", std::string(200'000, '[')}}) {
      write(name + ".spv", read("good.comp.spv"));
      write(name + ".pipeline.json", settings);
   }

   ASSERT_EQ(run("."), 0) << output;
   EXPECT_THAT(output, Not(HasSubstr("aborted")));

   for (const char *line :
        {"cut.spv: invalid SPIR-V", "text.spv: the module is cut or is not SPIR-V",
         "double.comp.spv: the driver lacks the capability Float64", "wide.comp.spv: [^\n]*1024",
         "none.comp.spv: [^\n]*workgroup", "shared.comp.spv: [^\n]*32768",
         "set.comp.spv: [^\n]*limit is 8", "cache.foz: [^\n]*MESA_SPIRV_DUMP_PATH",
         "typo.pipeline.json: unknown setting \"robust\"", "id.spv: [^\n]*constant[^\n]* 9",
         "deep.pipeline.json: [^\n]*32", "shared programs: 2\n"})
      EXPECT_THAT(output, ContainsRegex(line));
}

} // namespace
