/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "memory.h"

namespace checker {

// A 16-bit register or uniform. Empty means poisoned: nothing has written it.
using Half = std::optional<std::uint16_t>;
using UniformFile = std::array<Half, 512>;

// What the hardware is given to run one shader.
struct Launch {
   Bytes code, preamble;
   UniformFile uniforms;
   unsigned registers = 256; // In halves
   bool vertex = false;
};

// Follows a driver's USC records. Throws std::runtime_error if hardware could not.
Launch read_usc_records(const std::uint8_t *records, std::uint64_t code_base, const Memory &memory);

} // namespace checker
