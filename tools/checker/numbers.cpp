/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "numbers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace checker {

float
float_from_bits(std::uint32_t bits)
{
   float value = 0;
   std::memcpy(&value, &bits, sizeof(value));
   return value;
}

std::uint32_t
float_to_bits(float value)
{
   std::uint32_t bits = 0;
   std::memcpy(&bits, &value, sizeof(bits));

   // Hosts disagree on the sign and payload of a computed NaN.
   return std::isnan(value) ? 0x7fc00000 : bits;
}

float
half_from_bits(std::uint16_t bits)
{
   const int exponent = (bits >> 10) & 0x1f, mantissa = bits & 0x3ff;
   float value =
      std::ldexp(static_cast<float>(mantissa | (exponent ? 0x400 : 0)), std::max(exponent, 1) - 25);

   if (exponent == 0x1f)
      value = mantissa ? NAN : INFINITY;

   return bits & 0x8000 ? -value : value;
}

std::uint16_t
half_to_bits(double value)
{
   const unsigned sign = std::signbit(value) ? 0x8000 : 0;

   if (std::isnan(value))
      return 0x7e00;
   if (std::fabs(value) >= 65520)
      return sign | 0x7c00;

   // The leading one, and any carry from rounding, add to the exponent field.
   const int exponent = std::max(std::ilogb(value), -14);
   const auto mantissa =
      static_cast<unsigned>(std::rint(std::ldexp(std::fabs(value), 10 - exponent)));
   return sign | (((exponent + 14) << 10) + mantissa);
}

float
minifloat_from_bits(std::uint8_t bits)
{
   const int exponent = (bits >> 4) & 7;
   const float value = std::ldexp(static_cast<float>((bits & 0xf) | (exponent ? 0x10 : 0)),
                                  std::max(exponent, 1) - 7);
   return bits & 0x80 ? -value : value;
}

std::uint64_t
mix(std::uint64_t hash, std::uint64_t value)
{
   hash = (hash + 0x9e3779b97f4a7c15 + value) * 0xbf58476d1ce4e5b9;
   hash = (hash ^ (hash >> 29)) * 0x94d049bb133111eb;
   return hash ^ (hash >> 32);
}

float
seeded_float(std::uint64_t seed, std::uint64_t hash)
{
   static constexpr std::array<float, 12> edges = {
      0.0F, -0.0F, 1.0F, -1.0F, 0.5F, 2.0F, 3.0F, 1e-40F, INFINITY, -INFINITY, NAN, 65504.0F};
   hash = mix(seed, hash);
   const float unit = static_cast<float>(hash >> 40) * 0x1p-24F;

   switch (seed % 4) {
   case 0:
      return unit;
   case 1:
      return 4 * unit - 2;
   case 2:
      // Half of these serve as indices that go past a mask.
      return std::ldexp((hash & 7 ? 1.0F : -1.0F) * (1 + unit),
                        hash & 8 ? 10 : static_cast<int>((hash >> 8) % 36) - 8);
   default:
      return hash & 3 ? 16 * unit - 4 : edges[(hash >> 8) % edges.size()];
   }
}

} // namespace checker
