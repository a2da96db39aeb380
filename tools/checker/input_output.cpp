/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Instructions that reach outside the lane. Memory is real, and other inputs are seeded functions
// of the operands that select them.

#include <cstring>
#include <initializer_list>

#include <fmt/core.h>

#include "lane.h"
#include "numbers.h"

namespace checker {
namespace {

using Names = std::initializer_list<std::string_view>;

std::uint64_t
hash_fields(const Instruction &in, Names names)
{
   std::uint64_t hash = std::hash<std::string_view>{}(in.name);
   for (const std::string_view name : names)
      hash = mix(hash, in.field(name));
   return hash;
}

std::uint64_t
hash_operand(Lane &lane, std::uint64_t hash, const Operand &source)
{
   for (unsigned c = 0; c < source.count; ++c)
      hash = mix(hash, lane.read(source, c));
   return hash;
}

// Calls visit(channel, component): the enabled channels are packed into adjacent registers.
template <typename Visit>
void
for_each_channel(const Instruction &in, Visit visit)
{
   const std::int64_t mask = in.field("mask");

   for (unsigned channel = 0, component = 0; channel < 4; ++channel) {
      if (mask >> channel & 1)
         visit(channel, component++);
   }
}

void
write_channels(Lane &lane, const Instruction &in, std::uint64_t hash)
{
   for_each_channel(in, [&](unsigned channel, unsigned component) {
      lane.write_float(*in.dest, seeded_float(lane.seed, mix(hash, channel)), component);
   });
}

// Named by place rather than by order, which a scheduler is free to change.
void
output(Lane &lane, std::string name, const Operand &source, unsigned component = 0)
{
   const bool tainted_before = lane.tainted;
   const auto bits = static_cast<std::int64_t>(lane.read(source, component));

   while (lane.outcome.outputs.count(name))
      name += "'";

   if (lane.outcome.outputs.size() > 1024)
      throw Halt{Outcome::End::LoopLimit, "too many outputs"};

   lane.outcome.outputs[name] = lane.tainted ? Outcome::poison : bits;
   lane.tainted = tainted_before;
}

std::int64_t
read_index(Lane &lane, const Operand &index)
{
   if (index.kind == Operand::Kind::Immediate)
      return index.number;

   return lane.read_extended(index, !index.zero_extend);
}

unsigned
element_size(const Instruction &in)
{
   constexpr std::array<unsigned, 8> sizes = {1, 2, 4, 2, 1, 1, 2, 2};
   return in.field("format") < 8 ? sizes.at(in.field("format")) : 4;
}

std::int64_t
byte_offset(Lane &lane, const Instruction &in, const Operand &index)
{
   return read_index(lane, index) * (element_size(in) << in.field("shift"));
}

void
load(Lane &lane, const Instruction &in)
{
   const std::uint64_t base = lane.read(in.sources[0]);
   const std::int64_t offset = byte_offset(lane, in, in.sources[1]), format = in.field("format");
   const std::int64_t size = element_size(in);

   for_each_channel(in, [&](unsigned channel, unsigned component) {
      const Bytes bytes = lane.memory.at(base, offset + (format < 8 ? channel * size : 0));
      std::uint32_t bits = 0;

      if (bytes.data && bytes.size >= static_cast<std::size_t>(size))
         std::memcpy(&bits, bytes.data, size);

      // Formats past the integers convert to float.
      if (format <= 2)
         lane.write(*in.dest, bits, component);
      else
         lane.write_float(*in.dest, seeded_float(0, mix(bits, 4 * format + channel)), component);
   });
}

// The base is left out of the name, since it depends on what else the driver allocated.
void
store(Lane &lane, const Instruction &in)
{
   const std::int64_t offset = byte_offset(lane, in, in.sources[2]);

   for_each_channel(in, [&](unsigned channel, unsigned component) {
      output(lane, fmt::format("memory {}.{}", offset, channel), in.sources[0], component);
   });
}

// Moves half by half, so that poison stays where it was.
template <typename Move>
void
for_each_half(Lane &lane, Operand operand, Move move)
{
   const unsigned halves = operand.halves * operand.count;
   operand.halves = 1;

   for (unsigned half = 0; half < halves; ++half) {
      lane.tainted = false;
      move(operand, half);
   }
}

void
stack_store(Lane &lane, const Instruction &in)
{
   const std::int64_t first = byte_offset(lane, in, in.sources[1]) / 2;

   for_each_half(lane, in.sources[0], [&](const Operand &source, unsigned half) {
      const std::uint64_t bits = lane.read(source, half);
      lane.stack[first + half] = lane.tainted ? std::nullopt : Half(bits);
   });
}

void
stack_load(Lane &lane, const Instruction &in)
{
   const std::int64_t first = byte_offset(lane, in, in.sources[0]) / 2;

   for_each_half(lane, *in.dest, [&](const Operand &dest, unsigned half) {
      const Half value = lane.stack[first + half];
      lane.tainted = !value;
      lane.write(dest, value.value_or(0), half);
   });
}

Semantics
stack_access(void (*access)(Lane &, const Instruction &))
{
   return {[=](Lane &lane, const Instruction &in) {
      if (element_size(in) == 1)
         throw Halt{Outcome::End::Unknown, "stack access by bytes"};

      access(lane, in);
   }};
}

void
uniform_store(Lane &lane, const Instruction &in)
{
   Operand dest = *in.dest;
   dest.halves = 1;

   for_each_half(lane, in.sources[0], [&](const Operand &source, unsigned half) {
      lane.write(dest, lane.read(source, half), half);
   });
}

void
sample(Lane &lane, const Instruction &in)
{
   // For 1D, 1D array, 2D, 2D array, 2D multisampled, 3D, cube, cube array, 2D multisampled array
   constexpr std::array<unsigned, 9> coordinates = {1, 2, 2, 3, 3, 3, 3, 4, 3};
   constexpr std::array<unsigned, 9> axes = {1, 1, 2, 2, 2, 3, 3, 3, 2};
   const std::int64_t dim = in.field("dim"), lod_type = in.field("lod_type");

   if (dim > 8 || in.field("sparse"))
      throw Halt{Outcome::End::Unknown, "unknown kind of texture access"};

   Operand coordinate = in.sources[3], lod = in.sources[4], compare_offset = in.sources[5];
   coordinate.count = coordinates.at(dim);

   // A layer or sample index fills only the low half of its register.
   if (coordinate.halves == 2 && coordinate.count > axes.at(dim) && dim != 8)
      coordinate = {coordinate.kind, coordinate.number, 1, 2 * coordinate.count - 1};

   const bool gradients = lod_type == 4 || lod_type == 12;
   if (gradients)
      lod = {lod.kind, lod.number, 1, 4 * axes.at(dim) + (lod_type == 12)};

   // Bit 2 only says whether a bias or level is in a register or a uniform.
   std::uint64_t hash = hash_fields(in, {"dim", "shadow", "query_lod", "gather"});
   hash = mix(hash, gradients ? lod_type : lod_type & ~4);

   for (const Operand &source : {in.sources[1], in.sources[2], coordinate, lod, compare_offset})
      hash = hash_operand(lane, hash, source);

   write_channels(lane, in, hash);
}

void
interpolate(Lane &lane, const Instruction &in)
{
   const std::uint64_t first = lane.read(in.sources[0]);
   const std::uint64_t hash = hash_operand(lane, in.field("interpolation"), in.sources.back());

   for (unsigned c = 0; c < in.dest->count; ++c)
      lane.write_float(*in.dest, seeded_float(lane.seed, mix(hash, first + c)), c);
}

// Flat varyings are read this way, and may be integers.
void
load_coefficients(Lane &lane, const Instruction &in)
{
   const std::uint64_t hash = mix(lane.seed, lane.read(in.sources[0]));

   for (unsigned c = 0; c < 3; ++c) {
      const float real = seeded_float(lane.seed, mix(hash, c));
      lane.write(*in.dest, hash & 1 ? (hash >> 8) % 8 : float_to_bits(real), c);
   }
}

void
store_tile(Lane &lane, const Instruction &in)
{
   const std::uint64_t samples = lane.read(in.sources[2]);

   for_each_channel(in, [&](unsigned channel, unsigned component) {
      output(lane,
             fmt::format("pixel byte {} channel {} (format {}, samples {:#x})", in.field("offset"),
                         channel, in.field("format"), samples),
             in.sources[0], component);
   });
}

void
output_sources(Lane &lane, const Instruction &in)
{
   for (std::size_t s = 0; s < in.sources.size(); ++s) {
      for (unsigned c = 0; c < in.sources[s].count; ++c)
         output(lane, fmt::format("{} {}.{}", in.name, s, c), in.sources[s], c);
   }
}

void
read_special_register(Lane &lane, const Instruction &in)
{
   constexpr std::int64_t backfacing = 62, is_active_thread = 63;
   const std::int64_t which = in.field("sr");
   const bool is_flag = which == backfacing || which == is_active_thread;
   lane.write(*in.dest, mix(lane.seed, which) & (is_flag ? 1 : 0xff));
}

void
across_lanes(Lane &lane, const Instruction &in)
{
   std::uint64_t hash = hash_fields(in, {"quad", "op", "prefix", "rotate"});
   for (const Operand &source : in.sources)
      hash = hash_operand(lane, hash, source);

   lane.write_float(*in.dest, seeded_float(0, hash));
}

Semantics
ballot(bool (Lane::*condition)(const Instruction &, std::int64_t))
{
   return {[=](Lane &lane, const Instruction &in) {
      lane.write(*in.dest, (lane.*condition)(in, in.field("condition")));
   }};
}

} // namespace

void
add_input_output(SemanticsTable &table)
{
   const auto store_varying = [](Lane &lane, const Instruction &in) {
      output(lane, fmt::format("varying {}", lane.read(in.sources[1])), in.sources[0]);
   };
   const auto load_tile = [](Lane &lane, const Instruction &in) {
      write_channels(lane, in, hash_fields(in, {"offset", "format"}));
   };
   const auto bind_state = [](Lane &lane, const Instruction &in) {
      output(lane, fmt::format("{} {}", in.name, in.dest->number), in.sources[1]);
   };

   table.insert({
      {"load", {load}},
      {"store", {store}},
      {"stack_load", stack_access(stack_load)},
      {"stack_store", stack_access(stack_store)},
      {"uniform_store", {uniform_store}},
      {"tex_state_store", {bind_state}},
      {"sampler_state_store", {bind_state}},
      {"smpf", {sample}},
      {"smpi", {sample}},
      {"iter", {interpolate}},
      {"iterproj", {interpolate}},
      {"ldcf", {load_coefficients}},
      {"mfsr", {read_special_register}},
      {"ld_tile", {load_tile}},
      {"st_tile", {store_tile}},
      {"st_var", {store_varying}},
      {"sample_mask", {output_sources}},
      {"zs_emit", {output_sources}},
      {"shuffle", {across_lanes}},
      {"quad", {across_lanes}},
      {"simd", {across_lanes}},
      {"icmp_ballot", ballot(&Lane::integer_condition)},
      {"fcmp_ballot", ballot(&Lane::float_condition)},
   });

   for (const char *name : {"wait", "pixwait", "pixrel", "no_var", "stack_adjust"})
      table[name] = {[](Lane &, const Instruction &) {}};
}

} // namespace checker
