/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Collects what the harness patches report from inside Mesa.

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "checker/memory.h"
#include "hooks/agx_observer.h"

struct Observations {
   struct Pipeline {
      const std::uint8_t *records;
      std::uint64_t code_base;
      agx_slot_range constants;
   };

   checker::Memory memory;
   std::optional<Pipeline> vertex, fragment; // The latest of each
   std::string counts;                       // Such as ", 3 constant moves", since last cleared
   std::map<std::string, double> seconds;
   unsigned colour_channels = 0; // 0 if Mesa did not say
};

Observations &observed();
