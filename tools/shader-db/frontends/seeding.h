/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "inputs/layout.h"

// Random inputs seldom meet each value of an index that is clamped. So one in four of these draws
// gives every input the same number: 0 to 255 in turn, and then -1 to -256.
constexpr unsigned sweep_start = 256, sweep_end = sweep_start + 4 * 512;
std::optional<int> swept_value(std::uint64_t draw);

// The values that one draw gives a shader. The seed picks their ranges, so that between them the
// draws have integers that serve as flags, indices, sizes and bit fields.
class Seeder {
 public:
   // Pointers get the address.
   explicit Seeder(std::uint64_t seed, std::uint64_t address = 0) : seed_(seed), address_(address)
   {
   }

   std::vector<std::uint8_t> take(Scalar scalar, std::size_t count);

   // Bulk data is often random bits, whatever the seed.
   void fill(const Layout &layout, std::uint8_t *data, std::size_t size, bool bulk = false);

   // The size to give a buffer
   static std::size_t size_for(const Layout &layout);

 private:
   std::uint64_t next(Scalar scalar, bool random_bits);

   std::uint64_t seed_, address_, count_ = 0;
   std::optional<int> swept_ = swept_value(seed_);
};
