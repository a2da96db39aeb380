/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// The record layouts are those of current Mesa, which runs on hardware.

#include "launch.h"

#include <cstring>
#include <stdexcept>

#include <fmt/format.h>

namespace checker {
namespace {

enum Tag : std::uint8_t {
   Shader = 0x0d,
   Uniform = 0x1d,
   Preshader = 0x38,
   UniformHigh = 0x3d,
   Shared = 0x4d,
   FragmentProperties = 0x58,
   NoPreshader = 0x88,
   Registers = 0x8d,
   Sampler = 0x9d,
   Texture = 0xdd,
};

unsigned
record_length(std::uint8_t tag)
{
   switch (tag) {
   case NoPreshader:
      return 2;
   case FragmentProperties:
   case Registers:
   case Shared:
      return 4;
   case Shader:
      return 6;
   case Preshader:
   case Sampler:
   case Texture:
   case Uniform:
   case UniformHigh:
      return 8;
   default:
      throw std::runtime_error(fmt::format("unknown USC record {:#04x}", tag));
   }
}

void
load_uniforms(UniformFile &uniforms, unsigned base, std::uint64_t record, const Memory &memory)
{
   const unsigned start = base + ((record >> 8) & 0xff), count = (((record >> 20) - 1) & 63) + 1;
   const Bytes source = memory.at((record >> 26) << 2);

   if (start + count > uniforms.size())
      throw std::runtime_error("a USC record runs past the uniform file");

   for (std::size_t i = 0; i < count; ++i) {
      uniforms[start + i] = 2 * i + 1 < source.size
                               ? Half(source.data[2 * i] | source.data[2 * i + 1] << 8)
                               : std::nullopt;
   }
}

} // namespace

Launch
read_usc_records(const std::uint8_t *records, std::uint64_t code_base, const Memory &memory)
{
   Launch launch;

   for (;; records += record_length(*records)) {
      std::uint64_t record = 0;
      std::memcpy(&record, records, record_length(*records));

      switch (*records) {
      case Uniform:
      case UniformHigh:
         load_uniforms(launch.uniforms, *records == Uniform ? 0 : 256, record, memory);
         break;
      case Shader:
         launch.code = memory.at(code_base + (record >> 16));
         break;
      case Registers:
         launch.registers = 8 * ((((record >> 8) - 1) & 31) + 1);
         break;
      case Shared:
         launch.shared_bytes = record >> 8 & 1 ? 256 * ((((record >> 24) - 1) & 255) + 1) : 0;
         break;
      case Preshader:
         launch.preamble = memory.at(code_base + (record >> 32));
         return launch;
      case NoPreshader:
         return launch;
      default:
         break;
      }
   }
}

} // namespace checker
