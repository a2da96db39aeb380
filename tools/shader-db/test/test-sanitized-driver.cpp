/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Runs the Vulkan driver that was built with AddressSanitizer and UBSan.

#include "vulkan_fixture.h"

namespace {

class SanitizedDriver : public Vulkan {
 protected:
   int probe_sanitized(const std::string &arguments)
   {
      return probe(arguments, "$OURS-sanitize", "$(cc -print-file-name=libasan.so)");
   }
};

TEST_F(SanitizedDriver, TablesSurviveThePipelineCacheAndDoNotLeak)
{
   ASSERT_EQ(shell(R"(glslc --target-env=vulkan1.2 "$SHADERS/probes/table-scalars.comp" -o a.spv)"),
             0);

   // The second process refuses to compile.
   for (int process = 0; process < 2; ++process) {
      ASSERT_EQ(probe_sanitized("--cache cache a.spv"), 0) << output;
      EXPECT_THAT(read(PROJECT_ROOT "/shaders/probes/table-scalars.comp"),
                  HasSubstr("// Digest: " + output));
   }
}

TEST_F(SanitizedDriver, CompilesGeneratedTables)
{
   ASSERT_EQ(shell(R"("$GENERATOR" . --kind tables --count 60)"), 0) << output;

   for (const auto &entry : fs::directory_iterator(".")) {
      if (entry.path().extension() == ".spv") {
         EXPECT_EQ(probe_sanitized(entry.path()), 0) << entry << output;
      }
   }
}

} // namespace
