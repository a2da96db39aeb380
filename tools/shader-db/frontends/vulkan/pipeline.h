/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <array>
#include <list>

#include "inputs/spirv.h"
#include "device.h"

// What is drawn to: as many of these as a fragment shader can write, and depth and stencil
constexpr std::uint32_t colour_target_count = 8;
constexpr VkFormat colour_format = VK_FORMAT_R32G32B32A32_SFLOAT;
constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT_S8_UINT;

// Compiles SPIR-V. Vertex and fragment shaders become a library, in which a lone stage keeps its
// varyings. Everything throws std::runtime_error.
class Pipeline {
 public:
   // With a cache, the flags can forbid compiling.
   Pipeline(Device &device, const SpirvPipeline &source, VkPipelineCache cache = {},
            VkPipelineCreateFlags flags = 0);

   struct Executable {
      VkShaderStageFlags stage;
      std::vector<std::pair<std::string, std::uint64_t>> statistics;
   };

   std::vector<Executable> executables() const;

   // Links a library with whatever it lacks, to write these channels of each colour.
   VkPipeline complete(const std::array<unsigned, colour_target_count> &channels, bool dual_source);

   bool is_compute() const { return source_.stages[0].kind == VK_SHADER_STAGE_COMPUTE_BIT; }

   VkPipelineLayout layout{};
   std::vector<VkDescriptorSetLayout> set_layouts;

 private:
   struct Output {
      std::array<unsigned, colour_target_count> channels;
      bool dual_source;
   };

   void create_layout();
   VkPipelineShaderStageCreateInfo describe(const SpirvPipeline::Stage &stage);
   VkPipeline create_compute();
   VkPipeline create_graphics(VkGraphicsPipelineLibraryFlagsEXT parts,
                              const std::vector<SpirvPipeline::Stage> &stages,
                              const std::vector<VkPipeline> &libraries, const Output &output);

   struct Specialization {
      VkSpecializationInfo info;
      std::vector<VkSpecializationMapEntry> entries;
      std::string data;
   };

   Device &device_;
   const SpirvPipeline &source_;
   VkPipelineCache cache_;
   VkPipelineCreateFlags flags_;
   VkPipelineRobustnessCreateInfoEXT robustness_{};
   std::list<Specialization> specializations_;

   VkGraphicsPipelineLibraryFlagsEXT parts_ = 0;
   VkPipeline compiled_{}, complete_{};
};
