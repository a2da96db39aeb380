/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Runs the tools as a user would, in a folder of their own.

#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>
#include <unistd.h>

namespace fs = std::filesystem;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class ToolTest : public testing::Test {
 protected:
   explicit ToolTest(std::string sides) : sides_(std::move(sides)) {}

   void SetUp() override
   {
      std::string name = fs::temp_directory_path() / "shader-db-test-XXXXXX";
      ASSERT_TRUE(mkdtemp(name.data()));
      fs::current_path(folder_ = name);
      setenv("TOOL", BUILD_ROOT "/tools/shader-db/agx-shader-db", true);
      setenv("PROBE", BUILD_ROOT "/tools/probe/agx-probe", true);
      setenv("ISA", ISA_DESCRIPTION, true);
      setenv("PROJECT", PROJECT_ROOT, true);
      setenv("SHADERS", PROJECT_ROOT "/shaders", true);
      setenv("GENERATOR", BUILD_ROOT "/tools/generate-shaders/generate-shaders", true);
      setenv("MESA", PROJECT_ROOT "/build/subprojects/mesa-22.3", true);
      setenv("OURS", PROJECT_ROOT "/subprojects/mesa-current/build", true);
      setenv("UPSTREAM", PROJECT_ROOT "/subprojects/mesa-current-upstream/build", true);
      setenv("REFERENCE", PROJECT_ROOT "/subprojects/mesa-current-reference/build", true);
   }

   void TearDown() override { fs::remove_all(folder_); }

   static void write(const fs::path &path, const std::string &text)
   {
      fs::create_directories(fs::absolute(path).parent_path());
      std::ofstream(path, std::ios::binary) << text;
   }

   static std::string read(const fs::path &path)
   {
      std::ostringstream text;
      text << std::ifstream(path).rdbuf();
      return text.str();
   }

   // These return the exit status, and set the output.
   int shell(const std::string &command)
   {
      const int status = std::system(("{ " + command + "; } >log 2>&1").c_str());
      output = read("log");
      return WEXITSTATUS(status);
   }

   int run(const std::string &arguments, const std::string &sides = "")
   {
      return shell(R"("$TOOL" --isa "$ISA" )" + (sides.empty() ? sides_ : sides) + " " + arguments);
   }

   void expect_agreement(const std::string &arguments)
   {
      EXPECT_EQ(run("--verify " + arguments), 0) << output;
      EXPECT_THAT(output, ContainsRegex(": [1-9][0-9]* agreed, 0 differed, 0 unjudged"));

      // Upstream may abort, but nothing else may go unmeasured.
      EXPECT_THAT(output, Not(ContainsRegex(
                             "\n(aborted|hung|rejected|skipped|unreadable|unmeasured)( after)?:")));
   }

   // By "NAME STAGE", with their counts "before" and "after"
   std::map<std::string, nlohmann::json> measure(const std::string &arguments)
   {
      std::map<std::string, nlohmann::json> shaders;
      EXPECT_EQ(run("--json " + arguments), 0) << output;
      const nlohmann::json report = nlohmann::json::parse(output);

      for (const nlohmann::json &shader : report["shaders"]) {
         const std::string name = fs::path(shader["file"].get<std::string>()).filename();
         shaders[name.substr(0, name.find('.')) + " " + shader["stage"].get<std::string>()] =
            shader;
      }

      return shaders;
   }

   // Only more threads may be paid for with instructions or spills.
   void expect_no_worse(const std::string &arguments)
   {
      const auto shaders = measure(arguments);
      EXPECT_FALSE(shaders.empty());

      for (const auto &[name, shader] : shaders) {
         const nlohmann::json &before = shader["before"], &after = shader["after"];
         EXPECT_GE(after["threads"], before["threads"]) << name;

         for (const char *figure : {"instructions", "spills"})
            EXPECT_TRUE(after[figure] <= before[figure] || after["threads"] > before["threads"])
               << name;
      }
   }

   std::string output;

 private:
   std::string sides_;
   fs::path folder_;
};

struct ShaderDb : ToolTest {
   ShaderDb() : ToolTest(R"(--before "$MESA" --before-debug nopromote --after "$MESA")") {}
};

struct CurrentMesa : ToolTest {
   CurrentMesa() : ToolTest(R"(--before "$UPSTREAM" --after "$OURS" --reference "$REFERENCE")") {}
};

// Unmodified current Mesa miscompiles this function: 192.0 is 0x5a00 as fp16, and so is the integer
// that reaches x over the back edge. The inner loop keeps NIR from peeling the outer one. The
// counts of uses put 192.0 between w and 40.5, in an even slot: an odd one aborts the compiler.
constexpr const char *miscompiled_function = R"(
float fault(vec4 c)
{
   int x = int(c.w) & 1, k = 0x2d00;
   float a = fract(c.x), w = 0.3;
   a = (((a * w + w) * w + w) * w + w) * w + w;
   for (;;) {
      while (a < fract(c.z))
         a = a * 192.0 + 192.0;
      a = sqrt(sqrt(a * 192.0 + float(x)) + 40.5) + 40.5;
      if (x > 1)
         return a;
      x = k + k;
   }
}
)";
