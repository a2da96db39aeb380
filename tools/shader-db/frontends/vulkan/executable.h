/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// What pipelines and shader objects have in common. Everything throws std::runtime_error.

#pragma once

#include <array>
#include <list>

#include "inputs/spirv_pipeline.h"
#include "device.h"

// What is drawn to: as many of these as a fragment shader can write, and depth and stencil
constexpr std::uint32_t colour_target_count = 8;
constexpr VkFormat colour_format = VK_FORMAT_R32G32B32A32_SFLOAT;
constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT_S8_UINT;
constexpr VkViewport whole_viewport = {0, 0, 16, 16, 0, 1};
constexpr VkRect2D whole_target = {{0, 0}, {16, 16}};
constexpr std::uint32_t patch_size = 4;

struct Targets {
   std::array<unsigned, colour_target_count> channels{}; // Those written of each colour
   bool dual_source = false;
};

VkFormat attribute_format(Scalar scalar);

class Executable {
 public:
   Executable(Device &device, const SpirvPipeline &source);
   virtual ~Executable() = default;

   virtual void bind(VkCommandBuffer commands, const Targets &targets) = 0;

   bool is_compute() const { return source_.has(Stage::Compute); }

   VkPipelineLayout layout{};
   std::vector<VkDescriptorSetLayout> set_layouts;

 protected:
   const VkSpecializationInfo *specialize(const SpirvPipeline::Shader &shader);

   Device &device_;
   const SpirvPipeline &source_;
   VkPushConstantRange push_range_;

 private:
   struct Specialization {
      VkSpecializationInfo info;
      std::vector<VkSpecializationMapEntry> entries;
      std::string data;
   };

   std::list<Specialization> specializations_;
};
