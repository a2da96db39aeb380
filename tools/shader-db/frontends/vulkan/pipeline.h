/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "executable.h"

// Graphics shaders become a library, in which a lone vertex or fragment shader keeps its varyings.
class Pipeline : public Executable {
 public:
   // With a cache, the flags can forbid compiling.
   Pipeline(Device &device, const SpirvPipeline &source, VkPipelineCache cache = {},
            VkPipelineCreateFlags flags = 0);

   struct Report {
      VkShaderStageFlags stage;
      std::vector<std::pair<std::string, std::uint64_t>> statistics;
   };

   std::vector<Report> reports() const;

   // Links a library with whatever it lacks, the first time.
   void bind(VkCommandBuffer commands, const Targets &targets) override;

 private:
   const void *robustness() const { return source_.robust ? &robustness_ : nullptr; }
   VkPipelineShaderStageCreateInfo describe(const SpirvPipeline::Shader &shader);
   VkPipeline create_compute();
   VkPipeline create_graphics(VkGraphicsPipelineLibraryFlagsEXT parts,
                              const std::vector<SpirvPipeline::Shader> &stages,
                              const std::vector<VkPipeline> &libraries, const Targets &output);

   VkPipelineCache cache_;
   VkPipelineCreateFlags flags_;
   VkPipelineRobustnessCreateInfoEXT robustness_{};

   VkGraphicsPipelineLibraryFlagsEXT parts_ = 0;
   VkPipeline compiled_{}, complete_{};
};
