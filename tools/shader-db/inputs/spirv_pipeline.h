/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// The stages of a Vulkan pipeline, and what they read.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <vulkan/vulkan_core.h>

#include "layout.h"
#include "stage.h"

// Inputs that a pipeline's settings give it, in place of seeded ones, and what it must make of them
struct SpirvTest {
   using Words = std::vector<std::uint32_t>;

   std::vector<Words> buffers; // By binding, in set 0. With none, there is no test.
   std::vector<float> texel;   // At most one: what every texture holds

   bool has_expected = false;
   Words buffer, exports;
};

struct SpirvPipeline {
   struct Shader {
      Stage stage;
      std::string entry_point, code;
      std::map<std::uint32_t, std::string> specialization; // The bytes of each constant, by id
   };

   struct Binding {
      std::uint32_t set, number, count;

      // Several make it mutable. The first is what it is given.
      std::vector<VkDescriptorType> types;

      Layout layout; // Of a buffer
      VkImageViewType view_type = VK_IMAGE_VIEW_TYPE_2D;
      bool multisampled = false;
      Scalar texel = Scalar::Float;
   };

   bool has(Stage stage) const
   {
      return std::ranges::any_of(shaders,
                                 [&](const Shader &shader) { return shader.stage == stage; });
   }

   std::vector<Shader> shaders;
   std::vector<Binding> bindings;
   Layout push_constants;
   std::map<std::uint32_t, Scalar> attributes, varyings; // Vertex and fragment inputs, by location
   VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;

   std::array<std::uint32_t, 3> workgroup_size = {1, 1, 1};
   std::uint64_t shared_bytes = 0;

   bool robust = false;
   SpirvTest test;
};

constexpr VkShaderStageFlagBits
vulkan_bit(Stage stage)
{
   return static_cast<VkShaderStageFlagBits>(1 << static_cast<int>(stage));
}
