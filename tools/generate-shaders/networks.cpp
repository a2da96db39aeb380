/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "networks.h"

#include <algorithm>

#include <fmt/format.h>

#include "random.h"

namespace {

constexpr unsigned taps = 9;

std::string
weights(Random &random)
{
   std::string list;

   for (unsigned i = 0; i < 16; ++i) {
      // Trained weights are roughly normal.
      double sum = -2;
      for (unsigned term = 0; term < 4; ++term)
         sum += random.unit();

      list += fmt::format("{}{:.4g}", i ? ", " : "", sum * 0.35);
   }

   return list;
}

// Upscalers read two groups, use them, and go on to the next two.
template <typename Read, typename Use>
std::string
convolve(unsigned groups, Read read, Use use)
{
   std::string text;

   for (unsigned first = 0; first < groups * taps; first += 2 * taps) {
      const unsigned end = std::min(first + 2 * taps, groups * taps);

      for (unsigned i = first; i < end; ++i)
         text += read(i, fmt::format("ivec2({}, {})", i % 3, i / 3 % 3), i / taps);
      for (unsigned i = first; i < end; ++i)
         text += use(i);
   }

   return text;
}

} // namespace

std::string
fp32_layer(unsigned seed, unsigned groups)
{
   Random random(seed);
   std::string text = R"(#version 450
layout(binding = 0) uniform sampler2D source;
layout(push_constant) uniform Size { ivec2 size; };
layout(location = 0) out vec4 result;

vec4 tap(ivec2 p, int group)
{
   return texelFetch(source, clamp(p - 1, ivec2(0), size - 1) + ivec2(size.x * group, 0), 0);
}

void main()
{
   ivec2 p = ivec2(gl_FragCoord.xy);
   int group = p.x / size.x;
   p.x -= group * size.x;
   result = vec4(0);
)";

   const auto read = [](unsigned i, const std::string &offset, unsigned group) {
      return fmt::format("      vec4 in{} = tap(p + {}, {});\n", i, offset, group);
   };
   const auto use = [&](unsigned i) {
      return fmt::format("      result += mat4({}) * in{};\n", weights(random), i);
   };

   for (unsigned group = 0; group < groups; ++group) {
      text += fmt::format("   {}if (group == {}) {{\n{}   }}\n", group ? "else " : "", group,
                          convolve(groups, read, use));
   }

   return text + "   result = max(result, 0.0);\n}\n";
}

std::string
fp16_layer(unsigned seed, unsigned groups)
{
   Random random(seed);
   std::string text = fmt::format(R"(#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2DArray source;
layout(binding = 1, rgba16f) writeonly uniform image2DArray result;
const int groups = {};
shared f16vec4 tile[groups][10][10];

f16vec4 tap(ivec2 p, int group) {{ return tile[group][p.y][p.x]; }}

void main()
{{
   ivec2 origin = 8 * ivec2(gl_WorkGroupID), p = ivec2(gl_LocalInvocationID);

   for (uint n = gl_LocalInvocationIndex; n < 100; n += 64) {{
      ivec2 q = ivec2(n % 10, n / 10);
      for (int group = 0; group < groups; ++group)
         tile[group][q.y][q.x] = f16vec4(texelFetch(source, ivec3(origin + q, group), 0));
   }}

   barrier();
)",
                                  groups);

   const auto read = [](unsigned i, const std::string &offset, unsigned group) {
      return fmt::format("   f16vec4 in{} = tap(p + {}, {});\n", i, offset, group);
   };
   const auto use = [&](unsigned i) {
      std::string lines;
      for (unsigned group = 0; group < groups; ++group)
         lines += fmt::format("   out{} += f16mat4({}) * in{};\n", group, weights(random), i);
      return lines;
   };

   for (unsigned group = 0; group < groups; ++group)
      text += fmt::format("   f16vec4 out{} = f16vec4(0);\n", group);

   text += convolve(groups, read, use);

   for (unsigned group = 0; group < groups; ++group) {
      text += fmt::format(
         "   imageStore(result, ivec3(origin + p, {0}), max(vec4(out{0}), 0.0));\n", group);
   }

   return text + "}\n";
}
