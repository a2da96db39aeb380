/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Runs the comparison tool as a user would, against Mesa 22.3.

#include "fixture.h"

namespace {

const std::string good = "[require]\nGLSL >= 1.20\n[vertex shader passthrough]\n[fragment shader]\n"
                         "void main() { gl_FragColor = gl_FragCoord.xyxy * 0.123; }\n";

// Each level of calls doubles the code.
std::string
exploding_shader()
{
   std::string text = "[fragment shader]\nfloat f0(float x) { return sin(x); }\n";

   for (int i = 1; i <= 24; ++i) {
      const std::string inner = "f" + std::to_string(i - 1);
      text.append("float f").append(std::to_string(i)).append("(float x) { return ");
      text.append(inner).append("(").append(inner).append("(x)); }\n");
   }

   return text + "void main() { gl_FragColor = vec4(f24(gl_FragCoord.x)); }\n";
}

TEST_F(ShaderDb, PrintsTableAndSavesResults)
{
   write("in/a.shader_test", good);

   ASSERT_EQ(run("--out out in"), 0) << output;
   EXPECT_THAT(output,
               ContainsRegex("total instructions in shared programs: [0-9]+ -> [0-9]+ \\(-"));
   EXPECT_THAT(output, HasSubstr("total avoidable moves in shared programs: 1 -> 0"));
   EXPECT_THAT(
      read("out/after.txt"),
      ContainsRegex("in/a.shader_test - [A-Z_]+ shader: .* [1-9][0-9]* uniforms, 1024 threads"));

   const std::string table = output.substr(output.find("\ntotal "));
   ASSERT_EQ(run("--before out/before.txt --after out/after.txt --fail-on-hurt"), 0);
   EXPECT_THAT(output, testing::EndsWith(table));
   EXPECT_EQ(run("--before out/after.txt --after out/before.txt --fail-on-hurt"), 3);
}

TEST_F(ShaderDb, EveryCaseCompilesWithNoAvoidableMoveWhileThereIsRoom)
{
   ASSERT_EQ(run(R"(--json "$SHADERS/placement")", R"(--before "$MESA" --after "$MESA")"), 0)
      << output;
   const nlohmann::json report = nlohmann::json::parse(output);

   EXPECT_EQ(report["problems"].size(), 0U);
   EXPECT_FALSE(report["shaders"].empty());

   for (const nlohmann::json &shader : report["shaders"]) {
      const nlohmann::json &counts = shader["after"];
      EXPECT_TRUE(counts["avoidable moves"] == 0 || counts["uniforms"] == 512) << shader;
      EXPECT_EQ(counts["weighted avoidable moves"], counts["avoidable moves"]) << shader;
      EXPECT_EQ(counts["threads"], 1024) << shader;
   }
}

TEST_F(ShaderDb, CasesAndSamplesComputeTheSame)
{
   expect_agreement(R"("$SHADERS/placement" "$SHADERS"/probes/ramp-*)");

   // This has no reference, since it only compiles with the pass.
   ASSERT_EQ(run(R"(--verify "$SHADERS/samples")"), 0) << output;
   EXPECT_THAT(output, ContainsRegex("GAINED: .*full-uniform-file.shader_test FS"));
}

TEST_F(ShaderDb, ShowsCodeWithItsConstants)
{
   write("a.shader_test", good);

   ASSERT_EQ(run("--show a.shader_test"), 0) << output;
   EXPECT_THAT(output, ContainsRegex("fragment shader, before:.*imm=0x3dfbe76d.*"
                                     "fragment shader, after:.*u[0-9]+ = 0x3dfbe76d \\(0.123\\)"));
}

TEST_F(ShaderDb, BadFilesAreNamedAndTheRunGoesOn)
{
   write("good.shader_test", good);
   write("empty.shader_test", "");
   write("binary.shader_test", std::string("a\0b", 3));
   write("large.shader_test", "x");
   fs::resize_file("large.shader_test", 17 << 20);
   fs::create_symlink("nowhere", "dangling.shader_test");
   write("syntax.shader_test", good + "oops");
   write("future.shader_test", "[require]\nGLSL >= 4.60\n[vertex shader]\n");
   write("extension.shader_test", "[require]\nGL_ARB_nothing\n[vertex shader]\n");
   write("geometry.shader_test", good + "[geometry shader]\n");
   write("slow.shader_test", exploding_shader());
   write("abort.shader_test", "[vertex shader]\n#version 140\nvoid main() {}\n");

   ASSERT_EQ(run("--timeout 1 --out out ."), 0) << output;

   for (const char *line :
        {"empty.shader_test: the file is empty", "binary.shader_test: the file is binary",
         "large.shader_test: the file is over the limit of 16 MiB",
         "dangling.shader_test: cannot read the file: No such file",
         "rejected: ./syntax.shader_test: 0:",
         "skipped: ./future.shader_test: the driver lacks GLSL 4.60",
         "the driver lacks GL_ARB_nothing", "the driver lacks geometry shaders",
         "hung: ./slow.shader_test: over the time limit of 1 s",
         "aborted: ./abort.shader_test: agx_compile.c", "shared programs: 2\n"})
      EXPECT_THAT(output, HasSubstr(line));

   EXPECT_THAT(read("out/after.txt"), Not(HasSubstr("abort")));
}

TEST_F(ShaderDb, CompilesGlslEs)
{
   write("a.shader_test", "[require]\nGL ES >= 2.0\nGLSL ES >= 1.00\n[vertex shader passthrough]\n"
                          "[fragment shader]\nvoid main() { gl_FragColor = vec4(0.3); }\n");

   EXPECT_EQ(run("a.shader_test"), 0) << output;
}

TEST_F(ShaderDb, FindingNoShaderIsAnError)
{
   EXPECT_EQ(run("."), 2);
   EXPECT_THAT(output, HasSubstr("no .shader_test file or SPIR-V module found"));
   EXPECT_EQ(run("missing"), 2);
}

TEST_F(ShaderDb, FollowsLinksOnceAndKeepsNamesAsText)
{
   write("real/caf\xc3\xa9 <b>&\n.shader_test", good);
   fs::create_directories("in");
   fs::create_directory_symlink("../real", "in/link");
   fs::create_directory_symlink("../in", "real/back");

   ASSERT_EQ(run("--html report.html in"), 0) << output;
   EXPECT_THAT(output, HasSubstr("shared programs: 2\n"));
   EXPECT_THAT(read("report.html"), HasSubstr("caf\xc3\xa9 &lt;b&gt;&amp;\\x0a.shader_test"));
}

TEST_F(ShaderDb, InterruptLeavesNoProcessAndKeepsOldResults)
{
   write("slow.shader_test", exploding_shader());
   write("out/after.txt", "old");

   // The pipe stays open for as long as any descendant lives.
   const int status = std::system(
      R"({ timeout --foreground -s INT 1 "$TOOL" --before "$MESA" --after "$MESA" --out out . 2>&1 9>&1;)"
      R"( echo $? >status; } | timeout 3 cat)");

   EXPECT_EQ(status, 0);
   EXPECT_EQ(read("status"), "124\n");
   EXPECT_EQ(read("out/after.txt"), "old");
   EXPECT_EQ(std::distance(fs::directory_iterator("out"), {}), 1);
}

TEST_F(ShaderDb, NoOutputReplacesAnInput)
{
   write("a.shader_test", good);
   write("b.shader_test", good);
   write("named.txt", good);
   ASSERT_EQ(run("--out out a.shader_test"), 0);
   const std::string saved = read("out/after.txt");

   EXPECT_EQ(run("--html *.shader_test"), 2);
   EXPECT_EQ(run("--html ./named.txt named.txt"), 2);
   EXPECT_EQ(run("--before out/after.txt --out out b.shader_test"), 2);
   EXPECT_EQ(run("--before out/after.txt --html out/after.txt b.shader_test"), 2);
   EXPECT_EQ(run("--out new --html new/after.txt b.shader_test"), 2);
   EXPECT_EQ(read("a.shader_test") + read("named.txt"), good + good);
   EXPECT_EQ(read("out/after.txt"), saved);

   EXPECT_EQ(run("--before out/before.txt --out out a.shader_test"), 0) << output;
}

TEST_F(ShaderDb, FailingToPrintIsAnErrorButResultsAreKept)
{
   write("a.shader_test", good);

   EXPECT_EQ(shell(R"("$TOOL" --before "$MESA" --after "$MESA" --out out . >/dev/full)"), 2);
   EXPECT_THAT(output, HasSubstr("cannot write to standard output"));
   EXPECT_THAT(read("out/after.txt"), HasSubstr("a.shader_test"));

   shell(R"({ sleep 0.2; "$TOOL" --help; echo $? >status; } | true)");
   EXPECT_EQ(read("status"), "2\n");
}

TEST_F(ShaderDb, FlagsAddUpAndTheEnvironmentChangesNothing)
{
   write("a.shader_test", good);

   ASSERT_EQ(
      shell(R"(AGX_MESA_DEBUG=nopromote MESA_GLSL_VERSION_OVERRIDE=110 force_glsl_version=999)"
            R"( "$TOOL" --before "$MESA" --before-debug nopromote --before-debug verbose)"
            R"( --after "$MESA" a.shader_test)"),
      0)
      << output;
   EXPECT_THAT(output, HasSubstr("total avoidable moves in shared programs: 1 -> 0"));
   EXPECT_THAT(output, HasSubstr("AGX_MESA_DEBUG is ignored"));
}

TEST_F(ShaderDb, StoredResultsOpenWhole)
{
   for (const std::string version : {"7201d51/22.3", "7201d51/26.1", "9b9ec9a/26.1"}) {
      const std::string stored = PROJECT_ROOT "/tests/stored/" + version;
      setenv("STORED", stored.c_str(), true);
      const nlohmann::json expected = nlohmann::json::parse(read(stored + ".json"));

      for (const char *sides : {R"(--before "$STORED/before.txt" --after "$STORED/after.txt")",
                                R"(--before "$STORED.json" --after "$STORED.json")"}) {
         ASSERT_EQ(run("--json", sides), 0) << output;
         const nlohmann::json report = nlohmann::json::parse(output);

         for (const char *key : {"version", "shaders", "lost", "gained", "problems"})
            EXPECT_EQ(report[key], expected[key]);
         for (const nlohmann::json &total : expected["totals"])
            EXPECT_THAT(report["totals"].dump(), HasSubstr(total.dump()));
      }
   }
}

// The bounds are what 22.3.6 takes without our allocator patches.
TEST_F(ShaderDb, PhisCostNoMoreCopiesThanInStockMesa)
{
   const auto shaders = measure(
      R"(--verify "$SHADERS/no-worse/array-histogram.shader_test" "$SHADERS/no-worse/nested-returns.shader_test")");

   for (const char *side : {"before", "after"}) {
      EXPECT_LE(shaders.at("array-histogram FS")[side]["instructions"], 308);
      EXPECT_LE(shaders.at("nested-returns FS")[side]["instructions"], 53);
   }
}

TEST_F(ShaderDb, SpirvIsSkippedWithTheReason)
{
   write("a.shader_test", good);
   ASSERT_EQ(shell(R"(glslc "$SHADERS/probes/atomics.comp" -o a.spv)"), 0) << output;

   EXPECT_EQ(run("."), 0);
   EXPECT_THAT(output, HasSubstr("skipped: ./a.spv: SPIR-V needs Mesa's Asahi Vulkan driver"));
}

} // namespace
