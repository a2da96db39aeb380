/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "shader_objects.h"

#include <stdexcept>

#ifdef VK_EXT_shader_object

namespace {

class ShaderObjects : public Executable {
 public:
   ShaderObjects(Device &device, const SpirvPipeline &source) : Executable(device, source)
   {
      for (std::size_t i = 0; i < source.shaders.size(); ++i) {
         const SpirvPipeline::Shader &shader = source.shaders[i];
         const Stage next = i + 1 < source.shaders.size()        ? source.shaders[i + 1].stage
                            : shader.stage == Stage::TessControl ? Stage::TessEvaluation
                                                                 : Stage::Fragment;

         VK_STRUCT(VkShaderCreateInfoEXT, info, SHADER_CREATE_INFO_EXT);
         info.stage = vulkan_bit(shader.stage);
         info.nextStage = shader.stage < Stage::Fragment ? vulkan_bit(next) : 0;
         info.codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT;
         info.codeSize = shader.code.size();
         info.pCode = shader.code.data();
         info.pName = shader.entry_point.c_str();
         info.setLayoutCount = set_layouts.size();
         info.pSetLayouts = set_layouts.data();
         info.pushConstantRangeCount = 1;
         info.pPushConstantRanges = &push_range_;
         info.pSpecializationInfo = specialize(shader);

         VkShaderEXT &object = objects_.at(static_cast<std::size_t>(shader.stage));
         check(VK(device, CreateShadersEXT)(device.handle, 1, &info, nullptr, &object),
               "create a shader object");
         device.own(object, VK(device, DestroyShaderEXT));
      }
   }

   void bind(VkCommandBuffer commands, const Targets &targets) override
   {
      for (std::size_t i = 0; i < objects_.size(); ++i) {
         const VkShaderStageFlagBits stage = vulkan_bit(static_cast<Stage>(i));
         VK(device_, CmdBindShadersEXT)(commands, 1, &stage, &objects_[i]);
      }

      if (!is_compute())
         set_state(commands, targets);
   }

 private:
   void set_state(VkCommandBuffer commands, const Targets &targets)
   {
      std::vector<VkVertexInputBindingDescription2EXT> buffers;
      std::vector<VkVertexInputAttributeDescription2EXT> attributes;

      for (const auto &[location, scalar] : source_.attributes) {
         buffers.push_back({VK_STRUCTURE_TYPE_VERTEX_INPUT_BINDING_DESCRIPTION_2_EXT, nullptr,
                            location, 16, VK_VERTEX_INPUT_RATE_VERTEX, 1});
         attributes.push_back({VK_STRUCTURE_TYPE_VERTEX_INPUT_ATTRIBUTE_DESCRIPTION_2_EXT, nullptr,
                               location, location, attribute_format(scalar), 0});
      }

      const std::array<VkBool32, colour_target_count> no_blending{};
      const VkSampleMask every_sample = ~0U;

#define SET(name, ...) VK(device_, CmdSet##name)(commands, __VA_ARGS__)
      SET(VertexInputEXT, buffers.size(), buffers.data(), attributes.size(), attributes.data());
      SET(PrimitiveTopology, source_.topology);
      SET(PatchControlPointsEXT, patch_size);
      SET(TessellationDomainOriginEXT, VK_TESSELLATION_DOMAIN_ORIGIN_UPPER_LEFT);
      SET(ViewportWithCount, 1, &whole_viewport);
      SET(ScissorWithCount, 1, &whole_target);
      SET(PolygonModeEXT, VK_POLYGON_MODE_FILL);
      SET(LineWidth, 1);
      SET(CullMode, VK_CULL_MODE_NONE);
      SET(FrontFace, VK_FRONT_FACE_COUNTER_CLOCKWISE);
      SET(RasterizationSamplesEXT, VK_SAMPLE_COUNT_1_BIT);
      SET(SampleMaskEXT, VK_SAMPLE_COUNT_1_BIT, &every_sample);
      SET(ColorBlendEnableEXT, 0, no_blending.size(), no_blending.data());
      SET(ColorWriteMaskEXT, 0, targets.channels.size(), targets.channels.data());
#undef SET

      for (const char *name :
           {"PrimitiveRestartEnable", "RasterizerDiscardEnable", "DepthTestEnable",
            "DepthWriteEnable", "DepthBiasEnable", "DepthBoundsTestEnable", "StencilTestEnable",
            "DepthClampEnableEXT", "AlphaToCoverageEnableEXT", "AlphaToOneEnableEXT",
            "LogicOpEnableEXT"}) {
         const auto function = device_.function((std::string("vkCmdSet") + name).c_str());
         reinterpret_cast<PFN_vkCmdSetDepthTestEnable>(function)(commands, VK_FALSE);
      }
   }

   std::array<VkShaderEXT, 6> objects_{};
};

} // namespace

#endif

std::unique_ptr<Executable>
create_shader_objects([[maybe_unused]] Device &device, [[maybe_unused]] const SpirvPipeline &source)
{
#ifdef VK_EXT_shader_object
   if (device.has(VK_EXT_SHADER_OBJECT_EXTENSION_NAME))
      return std::make_unique<ShaderObjects>(device, source);
#endif

   throw std::runtime_error(
      "the driver, or the Vulkan headers that this tool was built with, lack shader objects");
}
