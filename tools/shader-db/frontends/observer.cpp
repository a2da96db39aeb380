/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "observer.h"

#include <chrono>
#include <vector>

#include <fmt/core.h>

namespace {

using Clock = std::chrono::steady_clock;
std::vector<Clock::time_point> open_brackets;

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
agx_observe_pipeline(bool fragment, const void *records, std::uint64_t code_base,
                     agx_slot_range constants)
{
   (fragment ? observed().fragment : observed().vertex) = {
      static_cast<const std::uint8_t *>(records), code_base, constants};
}

void
agx_observe_colour(unsigned channel_mask)
{
   observed().colour_channels |= channel_mask;
}

void
agx_observe_count(const char *name, std::uint64_t count)
{
   observed().counts += fmt::format(", {} {}", count, name);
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
