/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "executable.h"

// The buffers, images and descriptors that a pipeline needs, and the commands that use them
class Resources {
 public:
   struct Buffer {
      VkBuffer handle;
      std::uint8_t *data;
      std::size_t size;
      Layout layout;
      std::string name; // Empty unless shaders can write to it
      const SpirvTest::Words *given = nullptr;
   };

   Resources(Device &device, const SpirvPipeline &source, Executable &pipeline);

   // Fills the buffers and push constants from the seed or the pipeline's test, and records a
   // dispatch of as many workgroups along x and y, or a draw to the targets that have channels.
   VkCommandBuffer record(unsigned seed, std::uint32_t workgroups, const Targets &targets = {});

   std::list<Buffer> buffers;

 private:
   Buffer &make_buffer(const Layout &layout, const std::string &name = "");
   VkImageView make_image(VkImageViewType type, VkFormat format, bool multisampled);
   void write_descriptors(const SpirvPipeline::Binding &binding);
   void draw(VkCommandBuffer commands, const Targets &targets);

   Device &device_;
   const SpirvPipeline &source_;
   Executable &pipeline_;

   VkCommandPool command_pool_{};
   VkCommandBuffer commands_{};
   VkSampler sampler_{};
   VkDeviceAddress pointer_target_ = 0;
   std::vector<VkDescriptorSet> sets_;
   std::map<std::uint32_t, VkBuffer> vertex_buffers_;
   std::map<std::tuple<VkImageViewType, VkFormat, bool>, VkImageView> images_;
   std::vector<VkImageMemoryBarrier> transitions_;
};
