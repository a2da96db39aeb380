/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "device_limits.h"

#include <stdexcept>

#include <fmt/format.h>

void
check_limits(const SpirvPipeline &source, const VkPhysicalDeviceLimits &limits)
{
   const auto require = [](std::uint64_t needed, std::uint64_t limit, std::string_view what) {
      if (needed > limit)
         throw std::runtime_error(
            fmt::format("it needs {} {}, and the device's limit is {}", needed, what, limit));
   };

   const auto [x, y, z] = source.workgroup_size;

   if (!x || !y || !z)
      throw std::runtime_error(
         fmt::format("its workgroup is {} by {} by {}, and the least size is 1", x, y, z));

   for (unsigned axis = 0; axis < 3; ++axis)
      require(source.workgroup_size[axis], limits.maxComputeWorkGroupSize[axis],
              fmt::format("invocations along {}", "xyz"[axis]));

   require(std::uint64_t{x} * y * z, limits.maxComputeWorkGroupInvocations,
           "invocations in a workgroup");
   require(source.shared_bytes, limits.maxComputeSharedMemorySize, "bytes of shared memory");
   require(source.push_constants.size, limits.maxPushConstantsSize, "bytes of push constants");

   if (!source.attributes.empty())
      require(source.attributes.rbegin()->first + 1ULL, limits.maxVertexInputAttributes,
              "vertex attributes");
   if (!source.varyings.empty())
      require(4 * (source.varyings.rbegin()->first + 1ULL), limits.maxFragmentInputComponents,
              "fragment input components");

   std::map<VkDescriptorType, std::uint64_t> counts;

   for (const SpirvPipeline::Binding &binding : source.bindings) {
      require(binding.set + 1ULL, limits.maxBoundDescriptorSets, "descriptor sets");

      for (const VkDescriptorType type : binding.types)
         counts[type] += binding.count;
   }

   const std::uint64_t combined = counts[VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER];
   require(combined + counts[VK_DESCRIPTOR_TYPE_SAMPLER], limits.maxPerStageDescriptorSamplers,
           "samplers");
   require(combined + counts[VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE] +
              counts[VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER],
           limits.maxPerStageDescriptorSampledImages, "sampled images");
   require(counts[VK_DESCRIPTOR_TYPE_STORAGE_IMAGE] +
              counts[VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER],
           limits.maxPerStageDescriptorStorageImages, "storage images");
   require(counts[VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER], limits.maxPerStageDescriptorUniformBuffers,
           "uniform buffers");
   require(counts[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER], limits.maxPerStageDescriptorStorageBuffers,
           "storage buffers");
   require(counts[VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT],
           limits.maxPerStageDescriptorInputAttachments, "input attachments");
}
