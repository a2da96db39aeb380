/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

enum class Theme { Tables, Arithmetic, Pressure };

struct Program {
   std::string assembly, extension;
   std::map<unsigned, std::uint32_t> specialization;

   // What the buffers at bindings 0 and 1 start with
   std::vector<std::uint32_t> words, uniforms;

   // What binding 0 ends with, and what a vertex or fragment shader exports. These hold only if the
   // program is exact, which it is not if it has textures or transcendentals.
   bool exact = true;
   std::vector<std::uint32_t> results, exports;

   std::set<std::string> features;
};

Program random_program(unsigned seed, Theme theme);
