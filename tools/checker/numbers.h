/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Float formats, and the seeded values that stand in for the world outside the shader.

#pragma once

#include <cstdint>

namespace checker {

float float_from_bits(std::uint32_t bits);
std::uint32_t float_to_bits(float value);
float half_from_bits(std::uint16_t bits);
std::uint16_t half_to_bits(double value); // Rounds to nearest even
float minifloat_from_bits(std::uint8_t bits);

std::uint64_t mix(std::uint64_t hash, std::uint64_t value);

// A float chosen by the hash. The seed picks the range: unit, signed, any magnitude or edge cases.
float seeded_float(std::uint64_t seed, std::uint64_t hash);

} // namespace checker
