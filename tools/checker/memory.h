/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace checker {

struct Bytes {
   const std::uint8_t *data = nullptr;
   std::size_t size = 0;
};

// The GPU's view of the memory that the driver allocated.
class Memory {
 public:
   void map(std::uint64_t address, const void *data, std::size_t size)
   {
      regions_.push_back({address, {static_cast<const std::uint8_t *>(data), size}});
   }

   // From base + offset to the end of the allocation that holds base. Empty out of bounds, so that
   // a stray index never sees what the driver happened to put next door.
   Bytes at(std::uint64_t base, std::int64_t offset = 0) const
   {
      const auto region = std::find_if(regions_.rbegin(), regions_.rend(), [&](const Region &r) {
         return base - r.address < r.bytes.size;
      });

      if (region == regions_.rend())
         return {};

      const std::uint64_t start = base - region->address + offset;
      return start < region->bytes.size
                ? Bytes{region->bytes.data + start, region->bytes.size - start}
                : Bytes{};
   }

 private:
   struct Region {
      std::uint64_t address;
      Bytes bytes;
   };

   std::vector<Region> regions_;
};

} // namespace checker
