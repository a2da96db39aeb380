/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Collects what the harness patches report from inside Mesa.

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "checker/launch.h"
#include "hooks/agx_observer.h"

struct Observations {
   struct Pipeline {
      const std::uint8_t *records;
      std::uint64_t code_base;
      agx_slot_range constants;
      checker::Triple workgroup_size;
   };

   struct Shader {
      std::string counts; // Such as ", 3 constant moves"
      std::vector<std::uint8_t> code;
      std::size_t binary_size = 0;
      agx_slot_range constants{};
      std::vector<std::uint16_t> constant_data;
   };

   checker::Memory memory;
   std::map<std::string, Pipeline> pipelines; // The latest for "VS", "FS" and "CS"
   std::vector<Shader> shaders;
   std::map<std::string, double> seconds;

   // The channels written of each colour. The others get whatever some register last held.
   std::array<unsigned, 8> colour_channels{};
   bool dual_source = false;

   // 0 unless the driver is to poison stray reads
   std::uint64_t poison_address = 0;
};

Observations &observed();
