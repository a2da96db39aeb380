/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "observer.h"

#include <chrono>
#include <utility>

#include <fmt/format.h>

namespace {

using Clock = std::chrono::steady_clock;
std::vector<Clock::time_point> open_brackets;
std::string counts;
std::map<std::uint64_t, std::uint64_t> varyings;

} // namespace

std::string
Observations::Shader::figures() const
{
   return code.empty()
             ? ""
             : fmt::format("{}, {} table bytes, {} code bytes", counts, table_bytes, code.size());
}

Observations &
observed()
{
   static Observations observations;
   return observations;
}

void
agx_observe_memory(std::uint64_t gpu, const void *cpu, std::size_t size)
{
   observed().has_harness = true;
   observed().memory.map(gpu, cpu, size);
}

void
agx_observe_pipeline(const char *stage, const void *records, std::uint64_t code_base,
                     agx_slot_range constants, const std::uint16_t *size)
{
   const Stage known = find_stage(stage).value();
   observed().pipelines[known] = {static_cast<const std::uint8_t *>(records), code_base, constants,
                                  known == Stage::Compute
                                     ? checker::Triple{size[0], size[1], size[2]}
                                     : checker::Triple{1, 1, 1},
                                  std::exchange(varyings, {})};
}

void
agx_observe_varying(unsigned coefficient, unsigned slot, unsigned component)
{
   varyings[coefficient] = 4 * slot + component;
}

void
agx_observe_table(const char *stage, std::uint64_t gpu, std::size_t size)
{
   observed().memory.mark_table(gpu, size);
   observed().table_bytes[find_stage(stage).value()] = observed().shaders.back().table_bytes = size;
}

void
agx_observe_table_launch(const char *stage, const void *records, std::uint64_t code_base,
                         std::uint64_t table)
{
   observed().table_launches.push_back(
      {find_stage(stage).value(), static_cast<const std::uint8_t *>(records), code_base, table});
}

void
agx_observe_variant(const char *stage, unsigned index, const char *name, const char *statistics,
                    std::size_t size)
{
   observed().variants.push_back(
      {find_stage(stage).value(), index, name ? name : "", statistics, size});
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

bool
agx_observe_poisoning()
{
   return observed().poisoning;
}
