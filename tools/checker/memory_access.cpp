/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Loads, stores and atomics, on device memory, shared memory, the stack and the uniform file.

#include <algorithm>

#include <fmt/format.h>

#include "lane.h"
#include "numbers.h"

namespace checker {
namespace {

// What a base address can reach. Beyond it, reads give zero and writes are dropped, so that a
// stray index never sees what the driver happened to put next door.
class DeviceSpace {
 public:
   DeviceSpace(Workgroup &group, std::uint64_t base)
       : group_(group), region_(group.memory.region_of(base))
   {
   }

   Byte read(std::uint64_t address) const
   {
      const auto word = group_.written_words.find(address & ~3ULL);
      return contains(address) && word != group_.written_words.end() ? word->second[address & 3]
                                                                     : original(address);
   }

   void note_read(std::uint64_t address, unsigned size) const
   {
      if (region_ && region_->is_table && contains(address))
         group_.table_reads.emplace(address, size);
   }

   void write(std::uint64_t address, Byte value)
   {
      if (!contains(address))
         return;

      const std::uint64_t start = address & ~3ULL;
      const auto [word, is_new] = group_.written_words.try_emplace(start);

      for (unsigned i = 0; is_new && i < 4; ++i)
         word->second[i] = original(start + i);

      word->second[address & 3] = value;
   }

 private:
   bool contains(std::uint64_t address) const
   {
      return region_ && address - region_->address < region_->bytes.size;
   }

   Byte original(std::uint64_t address) const
   {
      if (!contains(address))
         return 0;

      return region_->bytes.data[address - region_->address];
   }

   Workgroup &group_;
   const Memory::Region *region_;
};

// Shared memory or a stack. Beyond it, reads are poisoned and writes are dropped.
struct LocalSpace {
   std::vector<Byte> &bytes;

   Byte read(std::uint64_t address) const
   {
      return address < bytes.size() ? bytes[address] : Byte();
   }

   void note_read(std::uint64_t /*address*/, unsigned /*size*/) const {}

   void write(std::uint64_t address, Byte value)
   {
      if (address < bytes.size())
         bytes[address] = value;
   }
};

template <typename Space>
std::uint32_t
read_element(Lane &lane, const Space &space, std::uint64_t address, unsigned size)
{
   std::uint32_t bits = 0;

   for (unsigned i = 0; i < size; ++i) {
      const Byte byte = space.read(address + i);
      lane.tainted |= !byte;
      bits |= std::uint32_t{byte.value_or(0)} << (8 * i);
   }

   return bits;
}

constexpr std::int64_t last_integer_format = 2, first_packed_format = 8;

unsigned
element_size(const Instruction &in)
{
   constexpr std::array<unsigned, first_packed_format> sizes = {1, 2, 4, 2, 1, 1, 2, 2};
   const std::int64_t format = in.field("format");
   return format < first_packed_format ? sizes.at(format) : 4;
}

// Half by half, so that a spill keeps the defined part of a register.
template <typename Space>
void
load(Lane &lane, const Instruction &in, const Space &space, std::uint64_t address)
{
   const std::int64_t format = in.field("format");
   const unsigned size = element_size(in);
   const bool bad_address = lane.tainted;
   Operand halves = *in.dest;
   halves.halves = 1;

   for_each_channel(in, [&](unsigned channel, unsigned component) {
      const std::uint64_t start = address + (format < first_packed_format ? channel * size : 0);
      lane.tainted = bad_address;

      if (!bad_address)
         space.note_read(start, size);

      // A stand-in for the conversion to float
      if (format > last_integer_format) {
         const std::uint64_t hash =
            mix(read_element(lane, space, start, size), 4 * format + channel);
         return lane.write_float(*in.dest, seeded_float(0, hash), component);
      }

      for (unsigned half = 0; half < in.dest->halves; ++half, lane.tainted = bad_address) {
         const unsigned bytes = 2 * half < size ? std::min(size, 2U) : 0;
         lane.write(halves, read_element(lane, space, start + 2ULL * half, bytes),
                    component * in.dest->halves + half);
      }
   });
}

void
require_defined_address(const Lane &lane)
{
   if (lane.tainted)
      throw Halt{Outcome::End::Poisoned, "write to an undefined address"};
}

template <typename Space>
void
store(Lane &lane, const Instruction &in, Space space, std::uint64_t address)
{
   const unsigned size = element_size(in), width = in.sources[0].halves;
   Operand halves = in.sources[0];
   halves.halves = 1;

   require_defined_address(lane);
   if (in.field("format") > last_integer_format)
      throw Halt{Outcome::End::Unknown, "store that converts"};

   for_each_channel(in, [&](unsigned channel, unsigned component) {
      for (unsigned i = 0; i < size; ++i) {
         const std::int64_t half =
            i / 2 < width ? lane.read_or_poison(halves, component * width + i / 2) : 0;
         space.write(address + std::uint64_t{channel} * size + i,
                     half == Outcome::poison ? Byte() : Byte(half >> (8 * (i & 1))));
      }
   });
}

template <typename Space>
void
atomic(Lane &lane, const Instruction &in, Space space, std::uint64_t address)
{
   using U = std::uint32_t;
   using S = std::int32_t;
   constexpr std::int64_t exchange = 2, compare_exchange = 3;
   const std::int64_t op = in.field("op");

   require_defined_address(lane);
   const U old = read_element(lane, space, address, 4);
   const bool old_is_poison = lane.tainted;

   lane.tainted &= op != exchange;
   const U x = lane.read(in.sources[0]);
   const U expected = op == compare_exchange ? lane.read(in.sources[0], 1) : 0;
   const std::array<U, 11> results = {old + x,
                                      old - x,
                                      x,
                                      old == expected ? x : old,
                                      std::min(old, x),
                                      static_cast<U>(std::min<S>(old, x)),
                                      std::max(old, x),
                                      static_cast<U>(std::max<S>(old, x)),
                                      old & x,
                                      old | x,
                                      old ^ x};

   if (op >= static_cast<std::int64_t>(results.size()))
      throw Halt{Outcome::End::Unknown, "unknown atomic operation"};

   for (unsigned i = 0; i < 4; ++i)
      space.write(address + i, lane.tainted ? Byte() : Byte(results[op] >> (8 * i)));

   lane.tainted = old_is_poison;
   if (in.dest->kind == Operand::Kind::Register)
      lane.write(*in.dest, old);
}

std::int64_t
read_index(Lane &lane, const Operand &index)
{
   return index.kind == Operand::Kind::Immediate ? index.number
                                                 : lane.read_extended(index, !index.zero_extend);
}

// The last two sources are a base, and an index in elements.
template <typename Access>
Semantics
on_device(Access access)
{
   return {[=](Lane &lane, const Instruction &in) {
      const std::int64_t stride = in.name == "atomic" ? 4 : element_size(in) << in.field("shift");
      const std::uint64_t base = lane.read(in.sources.end()[-2]);
      const std::uint64_t address = base + read_index(lane, in.sources.back()) * stride;
      access(lane, in, DeviceSpace(lane.group, base), address);
   }};
}

template <typename Access>
Semantics
on_shared(Access access)
{
   return {[=](Lane &lane, const Instruction &in) {
      // Mesa always leaves it at zero, and nothing vouches for its units.
      if (in.sources.back().kind == Operand::Kind::Register || in.sources.back().number)
         throw Halt{Outcome::End::Unknown, "shared memory access with an index"};

      access(lane, in, LocalSpace{lane.group.shared}, lane.read(in.sources.end()[-2]));
   }};
}

// Unlike a device index, this one is in bytes.
template <typename Access>
Semantics
on_stack(Access access)
{
   return {[=](Lane &lane, const Instruction &in) {
      access(lane, in, LocalSpace{lane.stack}, lane.read(in.sources.back()));
   }};
}

// The stack is sized in words. A shader that runs once per sample gives them back at its end.
void
adjust_stack(Lane &lane, const Instruction &in)
{
   const std::int64_t words = static_cast<std::int16_t>(in.sources[0].number);
   lane.stack.assign(4 * std::max<std::int64_t>(words, 0), {});
}

void
store_uniform(Lane &lane, const Instruction &in)
{
   Operand dest = *in.dest, source = in.sources[0];
   const unsigned halves = source.halves * source.count;
   dest.halves = source.halves = 1;

   for (unsigned half = 0; half < halves; ++half) {
      lane.tainted = false;
      lane.write(dest, lane.read(source, half), half);
   }
}

} // namespace

void
record_writes(Workgroup &group)
{
   for (const auto &[address, bytes] : group.written_words) {
      const Memory::Region *region = group.memory.region_of(address);
      std::int64_t word = 0;

      for (unsigned i = 0; i < 4; ++i)
         word |= bytes[i] ? std::int64_t{*bytes[i]} << (8 * i) : Outcome::poison;

      if (region)
         group.outcome.outputs[fmt::format("{} byte {}", region->name, address - region->address)] =
            word;
   }
}

void
add_memory_access(SemanticsTable &table)
{
   table.insert({
      {"load", on_device(load<DeviceSpace>)},
      {"store", on_device(store<DeviceSpace>)},
      {"atomic", on_device(atomic<DeviceSpace>)},
      {"lload", on_shared(load<LocalSpace>)},
      {"lstore", on_shared(store<LocalSpace>)},
      {"latomic", on_shared(atomic<LocalSpace>)},
      {"stack_load", on_stack(load<LocalSpace>)},
      {"stack_store", on_stack(store<LocalSpace>)},
      {"stack_adjust", {adjust_stack}},
      {"uniform_store", {store_uniform}},
   });

   table["wait"] = {[](Lane &lane, const Instruction &in) { lane.wait(in.field("group")); }, true};

   // Every access reaches memory at once.
   for (const char *name :
        {"memory_barrier", "memory_barrier_2", "memory_barrier_3", "image_barrier_1",
         "image_barrier_2", "image_barrier_3", "image_barrier_4", "device_barrier_1",
         "device_barrier_2", "unknown_barrier_1", "unknown_barrier_2", "flush_memory_to_texture"})
      table[name] = {[](Lane &, const Instruction &) {}};
}

} // namespace checker
