/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <cstdint>

#include "backend.h"

// Programs read these preloaded registers, in halves, and load from memory at this address.
constexpr unsigned first_input = 8, input_halves = 8;
constexpr std::uint64_t memory_address = 0x12'3456'0000;

// Builds a program with up to this many statements. The first slots_taken uniforms hold inputs.
// For one seed, fewer statements give a prefix of the same program.
void generate_program(agx_builder *b, std::uint32_t seed, unsigned statements,
                      unsigned slots_taken);
