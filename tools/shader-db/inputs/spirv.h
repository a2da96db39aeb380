/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Reads SPIR-V modules, and finds what a pipeline made of them needs.

#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <vulkan/vulkan_core.h>

#include "layout.h"
#include "read_input.h"

struct SpirvPipeline {
   struct Stage {
      VkShaderStageFlagBits kind;
      std::string name, entry_point, code;
      std::map<std::uint32_t, std::string> specialization; // The bytes of each constant, by id
   };

   struct Binding {
      std::uint32_t set, number, count;
      VkDescriptorType type;
      Layout layout; // Of a buffer

      VkImageViewType view_type = VK_IMAGE_VIEW_TYPE_2D;
      bool multisampled = false, integer = false;
   };

   std::vector<Stage> stages;
   std::vector<std::string> unused_entry_points;
   std::vector<Binding> bindings;
   Layout push_constants;
   std::map<std::uint32_t, Scalar> attributes; // By location
   bool robust = false;
};

// NAME, for NAME.spv, NAME.comp.spv, NAME.vert.spv or NAME.frag.spv
std::string pipeline_name(const std::filesystem::path &module);

// The optional file that gives a pipeline's specialisation constants and robustness
std::filesystem::path settings_path(const std::filesystem::path &module);

// Throws BadFile if a module is cut or invalid, or the settings are.
SpirvPipeline read_spirv(const std::vector<std::string> &modules);
