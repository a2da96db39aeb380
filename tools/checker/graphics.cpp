/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Textures, varyings and pixels. Inputs are seeded functions of the operands that select them.

#include <initializer_list>

#include <fmt/format.h>

#include "lane.h"
#include "numbers.h"

namespace checker {
namespace {

using Kind = Operand::Kind;

std::uint64_t
hash_fields(const Instruction &in, std::initializer_list<std::string_view> names)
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

// The shader may take a swept value for a float or for an integer, so lanes give each in turn.
void
write_input(Lane &lane, const Operand &dest, float seeded, unsigned component)
{
   const std::optional<int> swept = lane.group.launch.swept;

   if (swept && lane.group.seed % 2)
      lane.write(dest, static_cast<std::uint64_t>(*swept), component);
   else
      lane.write_float(dest, swept ? static_cast<float>(*swept) : seeded, component);
}

void
write_channels(Lane &lane, const Instruction &in, std::uint64_t hash)
{
   for_each_channel(in, [&](unsigned channel, unsigned component) {
      const float seeded = seeded_float(lane.group.seed, mix(hash, channel));
      write_input(lane, *in.dest, lane.group.launch.texel.value_or(seeded), component);
   });
}

void
output(Lane &lane, const std::string &name, const Operand &source, unsigned component = 0)
{
   lane.group.outcome.add(name, lane.read_or_poison(source, component));
}

// A descriptor is known by its place in its heap's allocation, which is the same in every driver.
std::uint64_t
descriptor(Lane &lane, const Operand &heap, const Operand &offset)
{
   const std::uint64_t base = lane.read(heap);
   const Memory::Region *region = lane.group.memory.region_of(base);
   return mix(1, (region ? base - region->address : 0) + lane.read(offset));
}

std::uint64_t
state_register(Lane &lane, const std::map<std::int64_t, std::uint64_t> &bound, const Operand &index)
{
   const auto found = index.kind == Kind::Other ? bound.find(index.number) : bound.end();
   return found == bound.end() ? lane.read(index) : found->second;
}

std::uint64_t
texture(Lane &lane, const Operand &heap, const Operand &index)
{
   return heap.kind == Kind::None ? state_register(lane, lane.group.launch.textures, index)
                                  : descriptor(lane, heap, index);
}

Semantics
bind_slot(std::map<std::int64_t, std::uint64_t> Launch::*registers)
{
   return {[=](Lane &lane, const Instruction &in) {
      (lane.group.launch.*registers)[in.dest->number] =
         descriptor(lane, in.sources[0], in.sources[1]);
   }};
}

// For 1D, 1D array, 2D, 2D array, 2D multisampled, 3D, cube, cube array, 2D multisampled array
constexpr std::array<unsigned, 9> coordinate_counts = {1, 2, 2, 3, 3, 3, 3, 4, 3};
constexpr std::array<unsigned, 9> axis_counts = {1, 1, 2, 2, 2, 3, 3, 3, 2};

Operand
whole_coordinate(const Instruction &in, Operand coordinate)
{
   const std::int64_t dim = in.field("dim");

   if (dim > 8)
      throw Halt{Outcome::End::Unknown, "unknown kind of texture access"};

   coordinate.count = (in.field("query_lod") ? axis_counts : coordinate_counts).at(dim);

   // A layer or sample index fills only the low half of its register.
   if (coordinate.halves == 2 && coordinate.count > axis_counts.at(dim) && dim != 8)
      return {coordinate.kind, coordinate.number, 1, 2 * coordinate.count - 1};

   return coordinate;
}

void
sample(Lane &lane, const Instruction &in)
{
   const Operand coordinate = whole_coordinate(in, in.sources[3]);
   const std::int64_t lod_type = in.field("lod_type");
   const bool gradients = lod_type == 4 || lod_type == 12;
   Operand lod = in.sources[4];

   if (gradients)
      lod = {lod.kind, lod.number, 1, 4 * axis_counts.at(in.field("dim")) + (lod_type == 12)};

   // Bit 2 only says whether a bias or level is in a register or a uniform.
   std::uint64_t hash = hash_fields(in, {"dim", "shadow", "query_lod", "gather"});
   hash = mix(hash, gradients ? lod_type : lod_type & ~4);
   hash = mix(hash, texture(lane, in.sources[0], in.sources[1]));
   hash = mix(hash, state_register(lane, lane.group.launch.samplers, in.sources[2]));

   for (const Operand &source : {coordinate, lod, in.sources[5]})
      hash = hash_operand(lane, hash, source);

   write_channels(lane, in, hash);

   // Whether the texels are resident follows the four channels.
   if (in.field("sparse"))
      lane.write(*in.dest, hash & 1, 4);
}

// The last write to a texel is an output. Reads do not see it.
void
write_image(Lane &lane, const Instruction &in)
{
   const Operand coordinate = whole_coordinate(in, in.sources[3]);
   std::string texel =
      fmt::format("image {:04x} level {} at", texture(lane, in.sources[1], in.sources[2]) & 0xffff,
                  lane.read(in.sources[4]));

   for (unsigned c = 0; c < coordinate.count; ++c)
      texel += fmt::format(" {}", lane.read(coordinate, c));

   if (lane.tainted)
      throw Halt{Outcome::End::Poisoned, "write to an undefined texel"};

   for (unsigned c = 0; c < 4; ++c)
      lane.group.outcome.outputs[texel + " " + "rgba"[c]] = lane.read_or_poison(in.sources[0], c);
}

std::uint64_t
varying(const Lane &lane, std::uint64_t coefficient)
{
   const auto found = lane.group.launch.varyings.find(coefficient);
   return found == lane.group.launch.varyings.end() ? coefficient : found->second;
}

void
interpolate(Lane &lane, const Instruction &in)
{
   const std::uint64_t first = lane.read(in.sources[0]);
   const std::uint64_t hash = hash_operand(lane, in.field("interpolation"), in.sources.back());

   for (unsigned c = 0; c < in.dest->count; ++c)
      write_input(lane, *in.dest,
                  seeded_float(lane.group.seed, mix(hash, varying(lane, first + c))), c);
}

// Flat varyings are read this way, and may be integers.
void
load_coefficients(Lane &lane, const Instruction &in)
{
   const std::uint64_t hash = mix(lane.group.seed, varying(lane, lane.read(in.sources[0])));

   for (unsigned c = 0; c < 3; ++c) {
      const float real = seeded_float(lane.group.seed, mix(hash, c));

      if (hash % 4 < 2 && !lane.group.launch.swept)
         lane.write(*in.dest, hash % 4 ? hash >> 8 : (hash >> 8) % 8, c);
      else
         write_input(lane, *in.dest, real, c);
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

} // namespace

void
add_graphics(SemanticsTable &table)
{
   const auto store_varying = [](Lane &lane, const Instruction &in) {
      output(lane, fmt::format("varying {}", lane.read(in.sources[1])), in.sources[0]);
   };
   const auto load_tile = [](Lane &lane, const Instruction &in) {
      write_channels(lane, in, hash_fields(in, {"offset", "format"}));
   };

   table.insert({
      {"tex_state_store", bind_slot(&Launch::textures)},
      {"sampler_state_store", bind_slot(&Launch::samplers)},
      {"smpf", {sample}},
      {"smpi", {sample}},
      {"imgw", {write_image}},
      {"iter", {interpolate}},
      {"iterproj", {interpolate}},
      {"ldcf", {load_coefficients}},
      {"ld_tile", {load_tile}},
      {"st_tile", {store_tile}},
      {"st_var", {store_varying}},
      {"sample_mask", {output_sources}},
      {"zs_emit", {output_sources}},
   });

   for (const char *name : {"pixwait", "pixrel", "no_var"})
      table[name] = {[](Lane &, const Instruction &) {}};
}

} // namespace checker
