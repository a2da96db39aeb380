/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>

#include "memory.h"

namespace checker {

// A 16-bit register or uniform. Empty means poisoned: nothing has written it.
using Half = std::optional<std::uint16_t>;
using UniformFile = std::array<Half, 512>;

using Triple = std::array<std::uint32_t, 3>;

enum class Stage { Vertex, Fragment, Compute };

// What the hardware is given to run one shader.
struct Launch {
   Stage stage = Stage::Fragment;
   Bytes code, preamble;
   UniformFile uniforms;
   unsigned registers = 256; // In halves
   unsigned shared_bytes = 0;
   Triple workgroup_size = {1, 1, 1};

   // What each coefficient register holds. Two builds may give one input different registers.
   std::map<std::uint64_t, std::uint64_t> varyings;

   // If set, what every channel of every texture holds
   std::optional<float> texel;

   // If set, the value of varyings, texels, coordinates and vertex numbers
   std::optional<int> swept;

   // The descriptors that a preamble put in state registers
   std::map<std::int64_t, std::uint64_t> textures, samplers;
};

// Follows a driver's USC records. Throws std::runtime_error if hardware could not.
Launch read_usc_records(const std::uint8_t *records, std::uint64_t code_base, const Memory &memory);

} // namespace checker
