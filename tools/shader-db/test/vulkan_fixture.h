/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <fmt/ranges.h>

#include "fixture.h"

class Vulkan : public CurrentMesa {
 protected:
   using Words = std::vector<std::uint32_t>;

   void compile(const std::string &name, const std::string &source, const std::string &flags = "-O")
   {
      write(name, "#version 450\n#extension GL_EXT_shader_explicit_arithmetic_types : require\n" +
                     source);
      ASSERT_EQ(shell(fmt::format("glslc --target-env=vulkan1.2 {1} {0} -o {0}.spv", name, flags)),
                0)
         << output;
   }

   // Into glslang/, glslc/ and optimised/
   void compile_folder(const std::string &folder)
   {
      ASSERT_EQ(shell(R"("$PROJECT/scripts/compile-spirv" "$SHADERS/)" + folder + "\" ."), 0)
         << output;
   }

   // Debian 12's assembler is too old for some of these.
   void assemble(const std::string &source, const std::string &module)
   {
      ASSERT_EQ(
         shell(fmt::format(
            R"(PATH="$PROJECT/subprojects/toolchain/bin:$PATH" spirv-as --target-env vulkan1.1 "{}" -o {})",
            source, module)),
         0)
         << output;
   }

   // Says what the buffer at binding 0 holds before and after.
   static void write_test(const std::string &name, const Words &given, const Words &expected)
   {
      nlohmann::json settings;
      settings["test"] = {{"buffers", std::vector<Words>{given}}, {"texel", 2}};
      settings["test"]["expected"]["buffer"] = expected;
      write(name + ".pipeline.json", settings.dump());
   }

   // Runs agx-probe on the fake device.
   int probe(const std::string &arguments, const std::string &build = "$OURS",
             const std::string &preload = "")
   {
      return shell(fmt::format(
         R"(LD_LIBRARY_PATH="$OURS/src/asahi/drm-shim" LD_PRELOAD="{} libasahi_noop_drm_shim.so")"
         R"( MESA_SHADER_CACHE_DISABLE=true "$PROBE" --isa "$ISA" "{}/src/asahi/vulkan/libvulkan_asahi.so" {})",
         preload, build, arguments));
   }

   static Words scattered(unsigned count, std::uint32_t salt = 0)
   {
      Words words;
      for (std::uint32_t i = 1; i <= count; ++i)
         words.push_back((i * i + salt) * 0x9e3779b1 >> 1);
      return words;
   }

   static std::string initializer(const Words &words)
   {
      return fmt::format("{{{}}}", fmt::join(words, ","));
   }

   // Replaces each word, x, by the value of an expression.
   static std::string kernel(const std::string &globals, const std::string &statements,
                             const std::string &value)
   {
      return fmt::format(
         "layout(local_size_x = 64) in; layout(binding = 0) buffer B {{ uint word[]; }}; {}\n"
         "void main() {{ uint i = gl_GlobalInvocationID.x, x = word[i]; {} word[i] = {}; }}",
         globals, statements, value);
   }

   static std::string table_shader(unsigned words)
   {
      return kernel("const uint table[] = " + initializer(scattered(words)) + ";", "",
                    fmt::format("table[x % {}u] ^ 777u", words));
   }
};
