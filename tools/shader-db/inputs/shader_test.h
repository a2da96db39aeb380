/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Reads .shader_test files as shader-db, piglit and MESA_SHADER_CAPTURE_PATH write them.

#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

constexpr std::size_t max_shader_test_size = 16 << 20;

struct ShaderTest {
   struct Section {
      std::string name; // Such as "vertex shader"
      std::string source;
   };

   bool es = false, separable = false;
   int glsl_version = 0; // Such as 130, or 0 if not stated
   std::vector<std::string> extensions;
   std::vector<Section> sections;
};

struct BadFile : std::runtime_error {
   using std::runtime_error::runtime_error;
};

// Both throw BadFile with the cause.
ShaderTest parse_shader_test(std::string_view text);
ShaderTest read_shader_test(const std::filesystem::path &path);
