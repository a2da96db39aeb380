/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "resources.h"

#include <cstring>

#include <fmt/format.h>

#include "checker/lane.h"
#include "frontends/seeding.h"

Resources::Resources(Device &device, const SpirvPipeline &source, Executable &pipeline)
    : device_(device), source_(source), pipeline_(pipeline), sets_(pipeline.set_layouts.size())
{
   VK_STRUCT(VkCommandPoolCreateInfo, commands, COMMAND_POOL_CREATE_INFO);
   command_pool_ = VK_MAKE(device, CommandPool, commands);

   VK_STRUCT(VkCommandBufferAllocateInfo, allocation, COMMAND_BUFFER_ALLOCATE_INFO);
   allocation.commandPool = command_pool_;
   allocation.commandBufferCount = 1;
   check(VK(device, AllocateCommandBuffers)(device.handle, &allocation, &commands_),
         "allocate commands");

   VK_STRUCT(VkSamplerCreateInfo, sampler, SAMPLER_CREATE_INFO);
   sampler.maxLod = VK_LOD_CLAMP_NONE;
   sampler_ = VK_MAKE(device, Sampler, sampler);

   VK_STRUCT(VkBufferDeviceAddressInfo, address, BUFFER_DEVICE_ADDRESS_INFO);
   address.buffer = make_buffer({{{0, Scalar::Float}}, 4, 4}, "the pointers' buffer").handle;
   pointer_target_ = VK(device, GetBufferDeviceAddress)(device.handle, &address);

   for (const auto &[location, scalar] : source.attributes)
      vertex_buffers_[location] = make_buffer({{{0, scalar}}, 16 * checker::vertex_count}).handle;

   for (const VkFormat format : {colour_format, depth_format}) {
      if (!pipeline.is_compute())
         make_image(VK_IMAGE_VIEW_TYPE_2D, format, false);
   }

   if (sets_.empty())
      return;

   std::vector<VkDescriptorPoolSize> sizes;
   sizes.reserve(source.bindings.size());
   for (const SpirvPipeline::Binding &binding : source.bindings)
      sizes.push_back({binding.types.size() > 1 ? VK_DESCRIPTOR_TYPE_MUTABLE_EXT : binding.types[0],
                       binding.count});

   VK_STRUCT(VkDescriptorPoolCreateInfo, pool, DESCRIPTOR_POOL_CREATE_INFO);
   pool.maxSets = sets_.size();
   pool.poolSizeCount = sizes.size();
   pool.pPoolSizes = sizes.data();

   VK_STRUCT(VkDescriptorSetAllocateInfo, sets, DESCRIPTOR_SET_ALLOCATE_INFO);
   sets.descriptorPool = VK_MAKE(device, DescriptorPool, pool);
   sets.descriptorSetCount = sets_.size();
   sets.pSetLayouts = pipeline.set_layouts.data();
   check(VK(device, AllocateDescriptorSets)(device.handle, &sets, sets_.data()),
         "allocate descriptors");

   for (const SpirvPipeline::Binding &binding : source.bindings)
      write_descriptors(binding);
}

Resources::Buffer &
Resources::make_buffer(const Layout &layout, const std::string &name)
{
   VK_STRUCT(VkBufferCreateInfo, info, BUFFER_CREATE_INFO);
   info.size = Seeder::size_for(layout);
   info.usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;

   VkBuffer buffer = VK_MAKE(device_, Buffer, info);
   VkMemoryRequirements requirements{};
   VK(device_, GetBufferMemoryRequirements)(device_.handle, buffer, &requirements);

   VkDeviceMemory memory = device_.allocate(requirements);
   void *data = nullptr;
   check(VK(device_, BindBufferMemory)(device_.handle, buffer, memory, 0), "bind a buffer");
   check(VK(device_, MapMemory)(device_.handle, memory, 0, VK_WHOLE_SIZE, 0, &data),
         "map a buffer");

   buffers.push_back({buffer, static_cast<std::uint8_t *>(data), info.size, layout, name});
   return buffers.back();
}

// The checker makes up the texels, but shaders clamp layers and coordinates to the real size.
VkImageView
Resources::make_image(VkImageViewType type, VkFormat format, bool multisampled)
{
   VkImageView &made = images_[{type, format, multisampled}];
   if (made)
      return made;

   const bool line = type == VK_IMAGE_VIEW_TYPE_1D || type == VK_IMAGE_VIEW_TYPE_1D_ARRAY;
   const bool cube = type == VK_IMAGE_VIEW_TYPE_CUBE || type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
   const bool solid = type == VK_IMAGE_VIEW_TYPE_3D, layered = type >= VK_IMAGE_VIEW_TYPE_1D_ARRAY;
   const bool depth = format == depth_format;
   const std::uint32_t side = layered || solid ? 32 : 256;

   VK_STRUCT(VkImageCreateInfo, info, IMAGE_CREATE_INFO);
   info.flags = cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0;
   info.imageType = line ? VK_IMAGE_TYPE_1D : solid ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
   info.format = format;
   info.extent = {side, line ? 1 : side, solid ? side : 1};
   info.mipLevels = 1;
   info.arrayLayers = layered ? 510 : cube ? 6 : 1;
   info.samples = multisampled ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT;
   info.usage = depth
                   ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                   : VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;

   VK_STRUCT(VkImageViewCreateInfo, view, IMAGE_VIEW_CREATE_INFO);
   view.image = VK_MAKE(device_, Image, info);
   view.viewType = type;
   view.format = format;
   view.subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, info.arrayLayers};

   if (depth)
      view.subresourceRange.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;

   VkMemoryRequirements requirements{};
   VK(device_, GetImageMemoryRequirements)(device_.handle, view.image, &requirements);
   check(
      VK(device_, BindImageMemory)(device_.handle, view.image, device_.allocate(requirements), 0),
      "bind an image");

   VK_STRUCT(VkImageMemoryBarrier, transition, IMAGE_MEMORY_BARRIER);
   transition.newLayout = VK_IMAGE_LAYOUT_GENERAL;
   transition.image = view.image;
   transition.subresourceRange = view.subresourceRange;
   transitions_.push_back(transition);
   return made = VK_MAKE(device_, ImageView, view);
}

// The elements of an array of descriptors all get the same buffer or image.
void
Resources::write_descriptors(const SpirvPipeline::Binding &binding)
{
   const VkDescriptorType type = binding.types[0];
   const VkFormat format = binding.texel == Scalar::Float     ? VK_FORMAT_R8G8B8A8_UNORM
                           : binding.texel == Scalar::Integer ? VK_FORMAT_R32_UINT
                                                              : VK_FORMAT_R32_SINT;
   const std::string name = fmt::format("set {} binding {}", binding.set, binding.number);
   std::vector<VkDescriptorBufferInfo> ranges;
   std::vector<VkDescriptorImageInfo> images;
   std::vector<VkBufferView> texels;

   if (type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) {
      ranges.assign(binding.count, {make_buffer(binding.layout).handle, 0, VK_WHOLE_SIZE});
   } else if (type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) {
      ranges.assign(binding.count, {make_buffer(binding.layout, name).handle, 0, VK_WHOLE_SIZE});
   } else if (type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER ||
              type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER) {
      VK_STRUCT(VkBufferViewCreateInfo, view, BUFFER_VIEW_CREATE_INFO);
      view.buffer = make_buffer({{{0, Scalar::Integer}}, 4, 4}, name).handle;
      view.format = format;
      view.range = VK_WHOLE_SIZE;
      texels.assign(binding.count, VK_MAKE(device_, BufferView, view));
   } else {
      images.assign(binding.count,
                    {sampler_, make_image(binding.view_type, format, binding.multisampled),
                     VK_IMAGE_LAYOUT_GENERAL});
   }

   if (!ranges.empty() && !binding.set && binding.number < source_.test.buffers.size())
      buffers.back().given = &source_.test.buffers[binding.number];

   VK_STRUCT(VkWriteDescriptorSet, write, WRITE_DESCRIPTOR_SET);
   write.dstSet = sets_[binding.set];
   write.dstBinding = binding.number;
   write.descriptorCount = binding.count;
   write.descriptorType = type;
   write.pBufferInfo = ranges.data();
   write.pImageInfo = images.data();
   write.pTexelBufferView = texels.data();
   VK(device_, UpdateDescriptorSets)(device_.handle, 1, &write, 0, nullptr);
}

void
Resources::draw(VkCommandBuffer commands, const Targets &targets)
{
   VK_STRUCT(VkRenderingAttachmentInfo, depth, RENDERING_ATTACHMENT_INFO);
   depth.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
   depth.loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE;

   std::vector colours(colour_target_count, depth);
   depth.imageView = make_image(VK_IMAGE_VIEW_TYPE_2D, depth_format, false);

   for (std::uint32_t i = 0; i < colour_target_count; ++i) {
      if (targets.channels[i])
         colours[i].imageView = make_image(VK_IMAGE_VIEW_TYPE_2D, colour_format, false);
   }

   VK_STRUCT(VkRenderingInfo, rendering, RENDERING_INFO);
   rendering.renderArea = whole_target;
   rendering.layerCount = 1;
   rendering.colorAttachmentCount = colours.size();
   rendering.pColorAttachments = colours.data();
   rendering.pDepthAttachment = rendering.pStencilAttachment = &depth;
   VK(device_, CmdBeginRendering)(commands, &rendering);

   for (const auto &[location, buffer] : vertex_buffers_) {
      const VkDeviceSize offset = 0;
      VK(device_, CmdBindVertexBuffers)(commands, location, 1, &buffer, &offset);
   }

   VK(device_, CmdDraw)(commands, checker::vertex_count, 1, 0, 0);
   VK(device_, CmdEndRendering)(commands);
}

VkCommandBuffer
Resources::record(unsigned seed, std::uint32_t workgroups, const Targets &targets)
{
   Seeder seeder(seed, pointer_target_);
   std::vector<std::uint8_t> pushed(device_.properties.limits.maxPushConstantsSize);
   seeder.fill(source_.push_constants, pushed.data(), source_.push_constants.size);

   for (const Buffer &buffer : buffers) {
      if (source_.test.buffers.empty())
         seeder.fill(buffer.layout, buffer.data, buffer.size, !buffer.name.empty());
      else
         std::memset(buffer.data, 0, buffer.size);

      if (buffer.given)
         std::memcpy(buffer.data, buffer.given->data(),
                     std::min(buffer.size, 4 * buffer.given->size()));
   }

   VK_STRUCT(VkCommandBufferBeginInfo, begin, COMMAND_BUFFER_BEGIN_INFO);
   VkCommandBuffer commands = commands_;
   check(VK(device_, ResetCommandPool)(device_.handle, command_pool_, 0), "reset the commands");
   check(VK(device_, BeginCommandBuffer)(commands, &begin), "record commands");

   const VkPipelineBindPoint point =
      pipeline_.is_compute() ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
   const auto barrier = VK(device_, CmdPipelineBarrier);
   barrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
           nullptr, 0, nullptr, transitions_.size(), transitions_.data());
   pipeline_.bind(commands, targets);
   VK(device_, CmdPushConstants)(commands, pipeline_.layout, VK_SHADER_STAGE_ALL, 0, pushed.size(),
                                 pushed.data());

   if (!sets_.empty()) {
      const auto bind_sets = VK(device_, CmdBindDescriptorSets);
      bind_sets(commands, point, pipeline_.layout, 0, sets_.size(), sets_.data(), 0, nullptr);
   }

   if (pipeline_.is_compute())
      VK(device_, CmdDispatch)(commands, workgroups, workgroups, 1);
   else
      draw(commands, targets);

   const VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                    VK_ACCESS_SHADER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
   barrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host,
           0, nullptr, 0, nullptr);

   check(VK(device_, EndCommandBuffer)(commands), "record commands");
   return commands;
}
