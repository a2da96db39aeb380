/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// The stages of a Vulkan pipeline, and what they read.

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <vulkan/vulkan_core.h>

#include "layout.h"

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
