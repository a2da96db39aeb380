/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// --verify must raise no false alarm, and must catch each fault that is planted.

#include "vulkan_fixture.h"

namespace {

using Verdicts = Vulkan;

TEST_F(Verdicts, RightCodeAgrees)
{
   compile_folder("verdicts");
   expect_agreement(".");
   expect_agreement(R"(--after "$REFERENCE" .)");
}

TEST_F(Verdicts, PlantedFaultsAreCaught)
{
   compile("a.comp", kernel("const uint t[] = " + initializer(scattered(256)) + ";", "",
                            "t[x & 255u] * x ^ 777u"));
   expect_agreement(".");
   EXPECT_THAT(output, HasSubstr("table bytes read: 1024 of 1024"));

   for (const std::string fault :
        {"wrong-constant", "wrong-offset", "missing-upload", "missing-waits"}) {
      EXPECT_EQ(run("--verify . --after-debug plant-" + fault), 1) << fault;
      EXPECT_THAT(output, Not(HasSubstr("aborted")));
   }
}

TEST_F(Verdicts, EarlyDiscardIsCaught)
{
   ASSERT_EQ(shell(R"(glslc "$SHADERS/samples/network-layer.comp" -o a.spv)"), 0) << output;

   EXPECT_EQ(run("--verify . --after-debug plant-early-discards"), 1) << output;
   EXPECT_THAT(output, Not(HasSubstr("aborted")));
}

TEST_F(Verdicts, WrongByteIsCaughtInEveryEntry)
{
   ASSERT_EQ(shell(R"(glslc "$SHADERS/verdicts/entry-never-read.frag" -o a.frag.spv)"), 0);

   for (unsigned entry = 0; entry < 16; ++entry)
      EXPECT_EQ(
         run(fmt::format("--verify . --after-debug plant-wrong-byte-{}", 4 * entry + entry % 4)), 1)
         << entry;
}

TEST_F(Verdicts, EveryEntryIsReadWhateverBoundsTheIndex)
{
   const std::string table = "const uint t[] = " + initializer(scattered(256)) + ";";
   const std::string fragment = table + R"(
      layout(push_constant) uniform P { uint k; };
      layout(location = 0) flat in ivec2 whole;
      layout(location = 1) in float real;
      layout(location = 0) out uint o;)";
   unsigned count = 0;

   for (const char *index : {"min(k, 255u)", "clamp(whole.x, -128, 127) + 128",
                             "int(clamp(real, 0.0, 255.0))", "min(k, 15u) * 16u + (whole.y & 15)"})
      compile(fmt::format("{}.frag", count++),
              fmt::format("{} void main() {{ o = t[{}]; }}", fragment, index));

   compile("a.comp", kernel(table, "", "t[i & 255u]"));
   expect_agreement(".");
   EXPECT_THAT(output, HasSubstr("table bytes read: 5120 of 5120"));
}

TEST_F(Verdicts, LastEntryIsJudgedThoughStrayReadsLandOnIt)
{
   const std::string head = "layout(push_constant) uniform P { uint k; };"
                            "layout(location = 0) out uint o; const uint t[] = " +
                            initializer(scattered(100));
   compile("a.vert", head + "; void main() { o = t[gl_VertexIndex]; }");
   compile("b.frag", head + "; void main() { o = t[k]; }");
   compile("c.frag", head + "; void main() { o = t[int(gl_FragCoord.x)]; }");

   expect_agreement(".");
   EXPECT_EQ(run("--verify . --after-debug plant-wrong-byte-399"), 1);
   EXPECT_THAT(output, HasSubstr("FAIL: 3 differed"));
}

TEST_F(Verdicts, SearchGivesUpOnAnEntryOutOfReach)
{
   compile("a.comp", kernel("layout(binding = 1) buffer Large { uint large[4000000]; };"
                            "const uint t[] = " +
                               initializer(scattered(256)) + ";",
                            "", "x == 123456789u ? t[large[i] & 255u] : 777u"));
   expect_agreement(".");
}

TEST_F(Verdicts, UnknownInstructionFailsOnlyIfItIsNew)
{
   const std::string head =
      "layout(location = 0) out uint o; const uint t[] = " + initializer(scattered(16));
   compile("a.frag", head + "; void main() { o = t[uint(gl_FragCoord.x) % 16u]; }");
   compile("b.frag", head + "; void main() { o = t[3]; }");
   ASSERT_EQ(shell(R"(sed 's/name="load"/name="novel"/' "$ISA" >isa.xml)"), 0);

   EXPECT_EQ(run("--verify --isa isa.xml ."), 1);
   EXPECT_THAT(output, HasSubstr("unknown instruction novel"));
   EXPECT_EQ(run(R"(--verify --isa isa.xml --reference "$OURS" .)"), 0);
   EXPECT_THAT(output, HasSubstr("1 agreed, 0 differed, 1 unjudged"));
}

TEST_F(Verdicts, TimeSpentStoppedIsNoHang)
{
   compile("a.comp", table_shader(4096), "");

   // The run must last until its workers have been stopped.
   for (int copy = 0; copy < 100; ++copy)
      fs::copy_file("a.comp.spv", fmt::format("{}.spv", copy));

   EXPECT_EQ(shell(R"("$TOOL" --timeout 3 --before "$OURS" --after "$OURS" . & sleep 0.3;)"
                   R"(pkill -STOP -P $!; sleep 4; pkill -CONT -P $!; wait $!)"),
             0)
      << output;
   EXPECT_THAT(output, Not(HasSubstr("hung")));
}

TEST_F(Verdicts, VerdictComesFirst)
{
   compile("a.comp", table_shader(256));
   EXPECT_EQ(run("--verify --html page.html . --after-debug plant-wrong-byte"), 1);

   EXPECT_THAT(output, testing::StartsWith("FAIL: 1 differed"));
   EXPECT_THAT(output, HasSubstr("total table bytes in shared programs: 0 -> 1024"));
   EXPECT_LT(read("page.html").find("DIFFERENT: ./a.comp.spv"), read("page.html").find("<table"));
}

} // namespace
