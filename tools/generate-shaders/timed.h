/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <cstdint>
#include <string>
#include <vector>

// A compute shader to time on a GPU. Every workgroup reads binding 1, and writes the same results
// to binding 0.
struct TimedKernel {
   std::string name, glsl;
   std::vector<std::uint32_t> given, expected;
};

std::vector<TimedKernel> timed_kernels(unsigned seed);
