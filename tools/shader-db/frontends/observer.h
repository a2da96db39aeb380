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
#include "inputs/stage.h"

struct Observations {
   struct Pipeline {
      const std::uint8_t *records;
      std::uint64_t code_base;
      agx_slot_range constants;
      checker::Triple workgroup_size;
      std::map<std::uint64_t, std::uint64_t> varyings;
   };

   struct TableLaunch {
      Stage stage;
      const std::uint8_t *records;
      std::uint64_t code_base, table;
   };

   struct Variant {
      Stage stage;
      unsigned index;
      std::string name, statistics;
      std::size_t binary_size;
   };

   struct Shader {
      std::string counts; // Such as ", 3 constant moves"
      std::vector<std::uint8_t> code;
      std::size_t binary_size = 0;
      agx_slot_range constants{};
      std::vector<std::uint16_t> constant_data;
      std::size_t table_bytes = 0;

      // The counts with the sizes added, or nothing if the shader was not observed
      std::string figures() const;
   };

   checker::Memory memory;
   std::map<Stage, Pipeline> pipelines; // The latest of each
   std::map<Stage, std::size_t> table_bytes;
   std::vector<TableLaunch> table_launches;
   std::vector<Variant> variants;
   std::vector<Shader> shaders;
   std::map<std::string, double> seconds;

   // The channels written of each colour. The others get whatever some register last held.
   std::array<unsigned, 8> colour_channels{};
   bool dual_source = false;

   std::uint64_t seeded_bytes = 0; // Over all draws
   bool poisoning = false;
   bool has_harness = false;
};

Observations &observed();
