/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "executable.h"

#include "device_limits.h"

VkFormat
attribute_format(Scalar scalar)
{
   return scalar == Scalar::Float     ? colour_format
          : scalar == Scalar::Integer ? VK_FORMAT_R32G32B32A32_UINT
                                      : VK_FORMAT_R32G32B32A32_SINT;
}

Executable::Executable(Device &device, const SpirvPipeline &source)
    : device_(device), source_(source),
      push_range_{VK_SHADER_STAGE_ALL, 0, device.properties.limits.maxPushConstantsSize}
{
   struct Set {
      std::vector<VkDescriptorSetLayoutBinding> bindings;
      std::vector<VkMutableDescriptorTypeListEXT> types;
      bool any_mutable = false;
   };

   check_limits(source, device.properties.limits);
   std::vector<Set> sets;

   for (const SpirvPipeline::Binding &binding : source.bindings) {
      sets.resize(std::max<std::size_t>(sets.size(), binding.set + 1));
      const bool is_mutable = binding.types.size() > 1;
      Set &set = sets[binding.set];

      set.bindings.push_back(
         {binding.number, is_mutable ? VK_DESCRIPTOR_TYPE_MUTABLE_EXT : binding.types[0],
          binding.count,
          binding.types[0] == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT ? VK_SHADER_STAGE_FRAGMENT_BIT
                                                                  : VK_SHADER_STAGE_ALL,
          nullptr});
      set.types.push_back(
         {static_cast<std::uint32_t>(is_mutable ? binding.types.size() : 0), binding.types.data()});
      set.any_mutable |= is_mutable;
   }

   for (const Set &set : sets) {
      VK_STRUCT(VkMutableDescriptorTypeCreateInfoEXT, types,
                MUTABLE_DESCRIPTOR_TYPE_CREATE_INFO_EXT);
      types.mutableDescriptorTypeListCount = set.types.size();
      types.pMutableDescriptorTypeLists = set.types.data();

      VK_STRUCT(VkDescriptorSetLayoutCreateInfo, info, DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
      info.pNext = set.any_mutable ? &types : nullptr;
      info.bindingCount = set.bindings.size();
      info.pBindings = set.bindings.data();
      set_layouts.push_back(VK_MAKE(device, DescriptorSetLayout, info));
   }

   VK_STRUCT(VkPipelineLayoutCreateInfo, info, PIPELINE_LAYOUT_CREATE_INFO);
   info.setLayoutCount = set_layouts.size();
   info.pSetLayouts = set_layouts.data();
   info.pushConstantRangeCount = 1;
   info.pPushConstantRanges = &push_range_;
   layout = VK_MAKE(device, PipelineLayout, info);
}

const VkSpecializationInfo *
Executable::specialize(const SpirvPipeline::Shader &shader)
{
   auto &[info, entries, data] = specializations_.emplace_back();

   for (const auto &[id, bytes] : shader.specialization) {
      entries.push_back({id, static_cast<std::uint32_t>(data.size()), bytes.size()});
      data += bytes;
   }

   info = {static_cast<std::uint32_t>(entries.size()), entries.data(), data.size(), data.data()};
   return &info;
}
