/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "observer.h"

#include <chrono>
#include <utility>

#include <fmt/core.h>

namespace {

using Clock = std::chrono::steady_clock;
std::vector<Clock::time_point> open_brackets;
std::string counts;
} // namespace

Observations &
observed()
{
   static Observations observations;
   return observations;
}

void
agx_observe_memory(std::uint64_t gpu, const void *cpu, std::size_t size)
{
   observed().memory.map(gpu, cpu, size);
}

void
agx_observe_pipeline(const char *stage, const void *records, std::uint64_t code_base,
                     agx_slot_range constants, const std::uint16_t *size)
{
   const bool is_compute = stage == std::string_view("CS");
   observed().pipelines[stage] = {static_cast<const std::uint8_t *>(records), code_base, constants,
                                  is_compute ? checker::Triple{size[0], size[1], size[2]}
                                             : checker::Triple{1, 1, 1}};
}

void
agx_observe_colour(unsigned location, unsigned channel_mask, bool dual_source)
{
   observed().colour_channels.at(location) |= channel_mask;
   observed().dual_source |= dual_source;
}

void
agx_observe_code(const std::uint8_t *binary, std::size_t code_offset, std::size_t size,
                 agx_slot_range constants, const std::uint16_t *constant_data)
{
   agx_observe_count("code bytes", size - code_offset);
   observed().shaders.push_back({std::exchange(counts, ""),
                                 {binary + code_offset, binary + size},
                                 size,
                                 constants,
                                 {constant_data, constant_data + constants.length}});
}

void
agx_observe_count(const char *name, std::uint64_t count)
{
   counts += fmt::format(", {} {}", count, name);
}

void
agx_observe_begin(const char * /*name*/)
{
   open_brackets.emplace_back() = Clock::now();
}

void
agx_observe_end(const char *name)
{
   const std::chrono::duration<double> elapsed = Clock::now() - open_brackets.back();
   open_brackets.pop_back();
   observed().seconds[name] += elapsed.count();
}

std::uint64_t
agx_observe_poison_address()
{
   return observed().poison_address;
}
