/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Instructions that depend on a lane's place among the others.

#include <algorithm>
#include <cmath>

#include "lane.h"
#include "numbers.h"

namespace checker {
namespace {

constexpr unsigned quad_width = 4;

// The lanes of the quad, or of the SIMD group, that a lane is in
SimdGroup
window(SimdGroup simd, const Lane &lane, unsigned width)
{
   Lane *first = simd.first + lane.index % simd_width / width * width;
   return {first, first + std::min<std::ptrdiff_t>(width, simd.last - first)};
}

// Every lane reads before any writes, since a source may be the destination. The result is
// computed in the reading lane, whose taint it takes.
template <typename Compute>
Semantics
together(Compute compute)
{
   const auto execute = [=](SimdGroup simd, const Instruction &in) {
      std::array<std::optional<std::uint64_t>, simd_width> results;

      for (Lane &lane : simd) {
         lane.tainted = false;

         if (lane.active) {
            const std::uint64_t bits = compute(simd, lane, in);
            results[lane.index % simd_width] = lane.tainted ? std::nullopt : std::optional(bits);
         }
      }

      for (Lane &lane : simd) {
         lane.tainted = !results[lane.index % simd_width];

         if (lane.active)
            lane.write(*in.dest, results[lane.index % simd_width].value_or(0));
      }
   };

   return {nullptr, false, execute};
}

// Evaluates something in another lane, passing any poison on to this one.
template <typename Read>
auto
borrow(Lane &lane, Lane &other, Read read)
{
   const bool tainted_before = lane.tainted;
   other.tainted = false;
   const auto value = read();
   lane.tainted = tainted_before || other.tainted;
   return value;
}

// A vertex or a pixel runs alone, so what its neighbours would give is a function of its own.
template <typename Compute>
Semantics
with_neighbours(Compute compute)
{
   return together([=](SimdGroup simd, Lane &lane, const Instruction &in) -> std::uint64_t {
      if (lane.group.launch.stage == Stage::Compute)
         return compute(simd, lane, in);

      std::uint64_t hash = mix(mix(in.field("quad"), in.field("op")), in.field("prefix"));
      for (const Operand &source : in.sources)
         hash = mix(hash, lane.read(source));

      const float value = seeded_float(0, hash);
      return in.dest->halves == 1 ? half_to_bits(value) : float_to_bits(value);
   });
}

// In the ISA description, a "quad" field of 1 means the whole SIMD group.
unsigned
window_width(const Instruction &in)
{
   return in.name == "simd" || in.field("quad") ? simd_width : quad_width;
}

std::uint64_t
shuffle(SimdGroup simd, Lane &lane, const Instruction &in)
{
   if (in.field("rotate"))
      throw Halt{Outcome::End::Unknown, "shuffle that rotates"};

   const SimdGroup lanes = window(simd, lane, window_width(in));
   const std::int64_t own = &lane - lanes.first, operand = lane.read(in.sources[1]) & 0xffff;
   const std::int64_t chosen =
      std::array{operand, own ^ operand, own - operand, own + operand}[in.field("op")];

   if (chosen < 0 || chosen >= lanes.last - lanes.first || !lanes.first[chosen].active) {
      lane.tainted = true;
      return 0;
   }

   Lane &other = lanes.first[chosen];
   return borrow(lane, other, [&] { return other.read(in.sources[0]); });
}

enum Reduction {
   And = 0,
   FloatAdd = 1,
   Or = 2,
   FloatMultiply = 3,
   Xor = 4,
   FloatMin = 5,
   FloatMax = 7,
   Add = 16,
   SignedMin = 20,
   SignedMax = 22,
   UnsignedMin = 28,
   UnsignedMax = 30,
};

// Combines the active lanes in order, or for a prefix only those before this one.
std::uint64_t
reduce(SimdGroup simd, Lane &lane, const Instruction &in)
{
   const Operand &source = in.sources[0];
   const std::int64_t op = in.field("op"), top = std::int64_t{1} << (16 * in.dest->halves - 1);
   SimdGroup lanes = window(simd, lane, window_width(in));

   if (in.field("prefix"))
      lanes.last = &lane;

   const auto fold = [&](auto total, auto read, auto combine) {
      for (Lane &other : lanes) {
         if (other.active)
            total = combine(total, borrow(lane, other, [&] { return read(other); }));
      }
      return total;
   };
   const auto integers = [&](std::int64_t identity, auto combine) {
      const bool is_signed = op == SignedMin || op == SignedMax;
      return fold(
         identity, [&](Lane &other) { return other.read_extended(source, is_signed); }, combine);
   };
   const auto floats = [&](float identity, auto combine) -> std::uint64_t {
      const float total =
         fold(identity, [&](Lane &other) { return other.read_float(source); }, combine);
      return in.dest->halves == 1 ? half_to_bits(total) : float_to_bits(total);
   };
   const auto least = [](std::int64_t a, std::int64_t b) { return std::min(a, b); };
   const auto greatest = [](std::int64_t a, std::int64_t b) { return std::max(a, b); };

   switch (op) {
   case And:
      return integers(-1, std::bit_and());
   case Or:
      return integers(0, std::bit_or());
   case Xor:
      return integers(0, std::bit_xor());
   case Add:
      return integers(0, std::plus());
   case SignedMin:
      return integers(top - 1, least);
   case SignedMax:
      return integers(-top, greatest);
   case UnsignedMin:
      return integers(2 * top - 1, least);
   case UnsignedMax:
      return integers(0, greatest);
   case FloatAdd:
      return floats(0, std::plus());
   case FloatMultiply:
      return floats(1, std::multiplies());
   case FloatMin:
      return floats(INFINITY, [](float a, float b) { return std::fmin(a, b); });
   case FloatMax:
      return floats(-INFINITY, [](float a, float b) { return std::fmax(a, b); });
   default:
      throw Halt{Outcome::End::Unknown, "unknown reduction"};
   }
}

Semantics
ballot(bool (Lane::*condition)(const Instruction &, std::int64_t))
{
   return together([=](SimdGroup simd, Lane &lane, const Instruction &in) {
      const SimdGroup lanes = window(simd, lane, window_width(in));
      const std::int64_t code = in.field("condition");
      std::uint64_t votes = 0;

      for (Lane &other : lanes) {
         if (other.active && borrow(lane, other, [&] { return (other.*condition)(in, code); }))
            votes |= std::uint64_t{1} << (&other - lanes.first);
      }

      return votes;
   });
}

std::uint64_t
special_register(SimdGroup simd, Lane &lane, const Instruction &in)
{
   constexpr std::int64_t backfacing = 62, is_active_thread = 63;
   const Workgroup &group = lane.group;
   const Triple &size = group.launch.workgroup_size;
   const std::int64_t which = in.field("sr"), axis = which % 4;

   // Active lanes before this one, or in all; in its quad, or in its SIMD group
   if (which >= 56 && which <= 59) {
      const SimdGroup lanes = window(simd, lane, which < 58 ? quad_width : simd_width);
      return std::count_if(lanes.first, which & 1 ? lanes.last : &lane,
                           [](const Lane &other) { return other.active; });
   }

   if (which >= 51 && which <= 53)
      return std::array{lane.index, lane.index % simd_width, lane.index / simd_width}[which - 51];

   if (group.launch.stage != Stage::Compute) {
      const bool is_flag = which == backfacing || which == is_active_thread;
      return (group.launch.swept ? *group.launch.swept : mix(group.seed, which)) &
             (is_flag ? 1 : 0xff);
   }

   const Triple local = {lane.index % size[0], lane.index / size[0] % size[1],
                         lane.index / size[0] / size[1]};

   switch (axis < 3 ? which - axis : -1) {
   case 0:
      return group.id[axis];
   case 4:
   case 8:
      return size[axis];
   case 48:
      return local[axis];
   case 80:
      return group.id[axis] * size[axis] + local[axis];
   default:
      throw Halt{Outcome::End::Unknown, "special register " + std::to_string(which)};
   }
}

} // namespace

void
add_cross_lane(SemanticsTable &table)
{
   table.insert({
      {"mfsr", together(special_register)},
      {"shuffle", with_neighbours(shuffle)},
      {"quad", with_neighbours(reduce)},
      {"simd", with_neighbours(reduce)},
      {"icmp_ballot", ballot(&Lane::integer_condition)},
      {"fcmp_ballot", ballot(&Lane::float_condition)},
   });
}

} // namespace checker
