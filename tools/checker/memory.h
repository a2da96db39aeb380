/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace checker {

struct Bytes {
   const std::uint8_t *data = nullptr;
   std::size_t size = 0;
};

// The GPU's view of the memory that the driver allocated.
class Memory {
 public:
   struct Region {
      std::uint64_t address;
      Bytes bytes;
      std::string name;
      bool is_table = false;
   };

   // Where regions overlap, the later one counts.
   void map(std::uint64_t address, const void *data, std::size_t size);

   // Marks out a shader's constant data, so that reads of it are recorded.
   void mark_table(std::uint64_t address, std::size_t size);

   // Marks out a buffer of the application's, given where the CPU sees it. Addresses differ from
   // one driver to the next, so writes are compared by this name.
   void name(const void *data, std::size_t size, const std::string &name);

   const Region *region_of(std::uint64_t address) const;

   // From the address to the end of its region, or nothing
   Bytes at(std::uint64_t address) const;

 private:
   std::vector<Region> regions_;
};

} // namespace checker
