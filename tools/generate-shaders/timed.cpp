/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "timed.h"

#include <array>

#include <fmt/ranges.h>

#include "checker/numbers.h"
#include "random.h"

namespace {

TimedKernel
table_kernel(Random &random)
{
   constexpr unsigned lanes = 64, entries = 512, steps = 16;
   TimedKernel kernel = {"table", {}, {}, {}};
   std::vector<std::uint32_t> table(entries);

   for (std::uint32_t &entry : table)
      entry = random.bits();

   for (unsigned lane = 0; lane < lanes; ++lane) {
      std::uint32_t x = kernel.given.emplace_back(random.bits());
      for (unsigned step = 0; step < steps; ++step)
         x += table[x % entries];
      kernel.expected.push_back(x);
   }

   kernel.glsl = fmt::format(R"(#version 450
layout(local_size_x = {}) in;
layout(binding = 0) writeonly buffer Out {{ uint result[]; }};
layout(binding = 1) readonly buffer In {{ uint given[]; }};
const uint table[] = {{{}u}};

void main()
{{
   uint x = given[gl_LocalInvocationIndex];
   for (int i = 0; i < {}; ++i)
      x += table[x % {}u];
   result[gl_LocalInvocationIndex] = x;
}}
)",
                             lanes, fmt::join(table, "u, "), steps, entries);
   return kernel;
}

// Each lane's inputs are zero but for a single one, so its results are weights, with no rounding.
TimedKernel
layer_kernel(Random &random, bool half)
{
   constexpr std::size_t inputs = 36, groups = 4, lanes = 4 * inputs, window = 2 * inputs;
   TimedKernel kernel = {half ? "fp16-layer" : "fp32-layer",
                         {},
                         std::vector<std::uint32_t>(16 * window),
                         std::vector<std::uint32_t>(4 * groups * lanes)};

   for (std::size_t channel = 0; channel < 4; ++channel)
      kernel.given[4 * (channel * window + inputs - 1) + channel] = checker::float_to_bits(1);

   kernel.glsl = fmt::format(R"(#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = {1}) in;
layout(binding = 0) writeonly buffer Out {{ vec4 result[]; }};
layout(binding = 1) readonly buffer In {{ vec4 given[]; }};
#define VECTOR f{0}vec4
#define MATRIX f{0}mat4

void main()
{{
   uint lane = gl_LocalInvocationIndex, first = lane % 4 * {2} + lane / 4;
   VECTOR x, sum0 = VECTOR(0), sum1 = sum0, sum2 = sum0, sum3 = sum0;
)",
                             half ? 16 : 32, lanes, window);

   for (std::size_t input = 0; input < inputs; ++input) {
      kernel.glsl += fmt::format("   x = VECTOR(given[first + {}]);\n", input);

      for (std::size_t group = 0; group < groups; ++group) {
         std::array<double, 16> weights{};

         for (std::size_t i = 0; i < weights.size(); ++i) {
            const double size = 0.01 + random.unit(), value = random.one_in(2) ? size : -size;
            const float weight = half ? checker::half_from_bits(checker::half_to_bits(value))
                                      : static_cast<float>(value);
            const std::size_t lane = 4 * (inputs - 1 - input) + i / 4;
            kernel.expected[4 * (lane * groups + group) + i % 4] = checker::float_to_bits(weight);
            weights.at(i) = weight;
         }

         kernel.glsl +=
            fmt::format("   sum{} += MATRIX({}) * x;\n", group, fmt::join(weights, ", "));
      }
   }

   for (std::size_t group = 0; group < groups; ++group)
      kernel.glsl += fmt::format("   result[lane * {0} + {1}] = vec4(sum{1});\n", groups, group);

   kernel.glsl += "}\n";
   return kernel;
}

} // namespace

std::vector<TimedKernel>
timed_kernels(unsigned seed)
{
   Random random(seed);
   return {table_kernel(random), layer_kernel(random, false), layer_kernel(random, true)};
}
