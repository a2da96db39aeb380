/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "memory.h"

#include <algorithm>
#include <stdexcept>

namespace checker {

void
Memory::map(std::uint64_t address, const void *data, std::size_t size)
{
   // Drivers reuse memory for every draw, so what is covered must not pile up.
   const auto covered = [&](const Region &r) {
      return r.address >= address && r.address + r.bytes.size <= address + size;
   };
   regions_.erase(std::remove_if(regions_.begin(), regions_.end(), covered), regions_.end());
   regions_.push_back({address, {static_cast<const std::uint8_t *>(data), size}, "driver memory"});
}

void
Memory::mark_table(std::uint64_t address, std::size_t size)
{
   map(address, at(address).data, size);
   regions_.back().is_table = true;
}

void
Memory::name(const void *data, std::size_t size, const std::string &name)
{
   const auto offset_in = [&](const Region &region) {
      return reinterpret_cast<std::uintptr_t>(data) -
             reinterpret_cast<std::uintptr_t>(region.bytes.data);
   };
   const auto whole = std::find_if(regions_.rbegin(), regions_.rend(),
                                   [&](const Region &r) { return offset_in(r) < r.bytes.size; });

   if (whole == regions_.rend())
      throw std::runtime_error("the driver did not report the memory of " + name);

   map(whole->address + offset_in(*whole), data, size);
   regions_.back().name = name;
}

const Memory::Region *
Memory::region_of(std::uint64_t address) const
{
   const auto found = std::find_if(regions_.rbegin(), regions_.rend(), [&](const Region &r) {
      return address - r.address < r.bytes.size;
   });

   return found == regions_.rend() ? nullptr : &*found;
}

Bytes
Memory::at(std::uint64_t address) const
{
   const Region *region = region_of(address);
   if (!region)
      return {};

   const std::uint64_t start = address - region->address;
   return {region->bytes.data + start, region->bytes.size - start};
}

} // namespace checker
