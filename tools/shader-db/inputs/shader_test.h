/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Reads .shader_test files as shader-db, piglit and MESA_SHADER_CAPTURE_PATH write them.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "read_input.h"

struct ShaderTest {
   struct Section {
      std::string name; // Such as "vertex shader"
      std::string source;
   };

   bool es = false, core = false, separable = false;
   int glsl_version = 0; // Such as 130, or 0 if not stated
   std::vector<std::string> extensions;
   std::vector<Section> sections;
};

// Throws BadFile with the cause.
ShaderTest parse_shader_test(std::string_view text);
