/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "pipeline.h"

#include <stdexcept>

#include <fmt/format.h>
#include <spirv-tools/libspirv.hpp>

namespace {

constexpr VkGraphicsPipelineLibraryFlagsEXT vertex_part =
   VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT;
constexpr VkGraphicsPipelineLibraryFlagsEXT fragment_part =
   VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT;
constexpr VkGraphicsPipelineLibraryFlagsEXT every_part = 0xf;

// Declares the varyings that a fragment shader reads, and does nothing.
SpirvPipeline::Shader
empty_vertex_shader(const std::map<std::uint32_t, Scalar> &varyings)
{
   std::string names, decorations, variables;

   for (const auto &[location, scalar] : varyings) {
      names += fmt::format(" %out{}", location);
      decorations += fmt::format("OpDecorate %out{0} Location {0}\n", location);
      variables += fmt::format("%out{} = OpVariable %{}_pointer Output\n", location,
                               scalar == Scalar::Float     ? "f"
                               : scalar == Scalar::Integer ? "u"
                                                           : "i");
   }

   std::string types;

   for (const auto &[name, type] :
        {std::pair{"f", "Float 32"}, {"u", "Int 32 0"}, {"i", "Int 32 1"}})
      types += fmt::format(
         "%{0} = OpType{1}\n%{0}4 = OpTypeVector %{0} 4\n%{0}_pointer = OpTypePointer Output %{0}4\n",
         name, type);

   std::vector<std::uint32_t> words;
   spvtools::SpirvTools(SPV_ENV_VULKAN_1_0)
      .Assemble(fmt::format(R"(OpCapability Shader
                   OpMemoryModel Logical GLSL450
                   OpEntryPoint Vertex %main "main"{}
                   {}{}{}%void = OpTypeVoid
                   %type = OpTypeFunction %void
                   %main = OpFunction %void None %type
                   %start = OpLabel
                   OpReturn
                   OpFunctionEnd)",
                            names, decorations, types, variables),
                &words);

   return {
      Stage::Vertex, "main", {reinterpret_cast<const char *>(words.data()), 4 * words.size()}, {}};
}

} // namespace

Pipeline::Pipeline(Device &device, const SpirvPipeline &source, VkPipelineCache cache,
                   VkPipelineCreateFlags flags)
    : Executable(device, source), cache_(cache), flags_(flags)
{
   if (device.has(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME))
      flags_ |= VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;

   robustness_.sType = VK_STRUCTURE_TYPE_PIPELINE_ROBUSTNESS_CREATE_INFO_EXT;
   robustness_.storageBuffers = robustness_.uniformBuffers = robustness_.vertexInputs =
      VK_PIPELINE_ROBUSTNESS_BUFFER_BEHAVIOR_ROBUST_BUFFER_ACCESS_EXT;
   robustness_.images = VK_PIPELINE_ROBUSTNESS_IMAGE_BEHAVIOR_ROBUST_IMAGE_ACCESS_EXT;

   if (is_compute()) {
      complete_ = compiled_ = create_compute();
      return;
   }

   for (const SpirvPipeline::Shader &shader : source.shaders)
      parts_ |= shader.stage == Stage::Fragment ? fragment_part : vertex_part;

   compiled_ = create_graphics(parts_, source.shaders, {}, {});
}

VkPipelineShaderStageCreateInfo
Pipeline::describe(const SpirvPipeline::Shader &stage)
{
   VK_STRUCT(VkShaderModuleCreateInfo, module, SHADER_MODULE_CREATE_INFO);
   module.codeSize = stage.code.size();
   module.pCode = reinterpret_cast<const std::uint32_t *>(stage.code.data());

   VK_STRUCT(VkPipelineShaderStageCreateInfo, info, PIPELINE_SHADER_STAGE_CREATE_INFO);
   info.stage = vulkan_bit(stage.stage);
   info.module = VK_MAKE(device_, ShaderModule, module);
   info.pName = stage.entry_point.c_str();
   info.pSpecializationInfo = specialize(stage);
   return info;
}

VkPipeline
Pipeline::create_compute()
{
   VK_STRUCT(VkComputePipelineCreateInfo, info, COMPUTE_PIPELINE_CREATE_INFO);
   info.pNext = robustness();
   info.flags = flags_;
   info.stage = describe(source_.shaders[0]);
   info.layout = layout;

   VkPipeline pipeline{};
   check(VK(device_, CreateComputePipelines)(device_.handle, cache_, 1, &info, nullptr, &pipeline),
         "create the pipeline");
   return device_.own(pipeline, VK(device_, DestroyPipeline));
}

VkPipeline
Pipeline::create_graphics(VkGraphicsPipelineLibraryFlagsEXT parts,
                          const std::vector<SpirvPipeline::Shader> &stages,
                          const std::vector<VkPipeline> &libraries, const Targets &output)
{
   std::vector<VkPipelineShaderStageCreateInfo> shaders(stages.size());
   for (std::size_t i = 0; i < stages.size(); ++i)
      shaders[i] = describe(stages[i]);

   std::vector<VkVertexInputBindingDescription> buffers;
   std::vector<VkVertexInputAttributeDescription> attributes;

   for (const auto &[location, scalar] : source_.attributes) {
      buffers.push_back({location, 16, VK_VERTEX_INPUT_RATE_VERTEX});
      attributes.push_back({location, location, attribute_format(scalar), 0});
   }

   VK_STRUCT(VkPipelineVertexInputStateCreateInfo, input, PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO);
   input.vertexBindingDescriptionCount = input.vertexAttributeDescriptionCount = buffers.size();
   input.pVertexBindingDescriptions = buffers.data();
   input.pVertexAttributeDescriptions = attributes.data();

   VK_STRUCT(VkPipelineInputAssemblyStateCreateInfo, assembly,
             PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO);
   assembly.topology = source_.topology;

   VK_STRUCT(VkPipelineTessellationStateCreateInfo, tessellation,
             PIPELINE_TESSELLATION_STATE_CREATE_INFO);
   tessellation.patchControlPoints = patch_size;

   VK_STRUCT(VkPipelineViewportStateCreateInfo, viewport, PIPELINE_VIEWPORT_STATE_CREATE_INFO);
   viewport.viewportCount = viewport.scissorCount = 1;
   viewport.pViewports = &whole_viewport;
   viewport.pScissors = &whole_target;

   VK_STRUCT(VkPipelineRasterizationStateCreateInfo, raster,
             PIPELINE_RASTERIZATION_STATE_CREATE_INFO);
   raster.lineWidth = 1;

   VK_STRUCT(VkPipelineMultisampleStateCreateInfo, samples, PIPELINE_MULTISAMPLE_STATE_CREATE_INFO);
   samples.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT;

   VK_STRUCT(VkPipelineDepthStencilStateCreateInfo, depth,
             PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO);
   depth.depthTestEnable = depth.depthWriteEnable = VK_TRUE;
   depth.depthCompareOp = VK_COMPARE_OP_LESS;

   std::array<VkPipelineColorBlendAttachmentState, colour_target_count> targets{};
   std::array<VkFormat, colour_target_count> formats{};

   for (std::uint32_t i = 0; i < (output.dual_source ? 1 : colour_target_count); ++i) {
      formats[i] = output.channels[i] ? colour_format : VK_FORMAT_UNDEFINED;
      targets[i].colorWriteMask = output.channels[i];
      targets[i].blendEnable = output.dual_source;
      targets[i].srcColorBlendFactor = targets[i].srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE;
      targets[i].dstColorBlendFactor = targets[i].dstAlphaBlendFactor = VK_BLEND_FACTOR_SRC1_COLOR;
   }

   VK_STRUCT(VkPipelineColorBlendStateCreateInfo, blend, PIPELINE_COLOR_BLEND_STATE_CREATE_INFO);
   blend.attachmentCount = targets.size();
   blend.pAttachments = targets.data();

   VK_STRUCT(VkPipelineRenderingCreateInfo, rendering, PIPELINE_RENDERING_CREATE_INFO);
   rendering.pNext = robustness();
   rendering.colorAttachmentCount = formats.size();
   rendering.pColorAttachmentFormats = formats.data();
   rendering.depthAttachmentFormat = rendering.stencilAttachmentFormat = depth_format;

   VK_STRUCT(VkPipelineLibraryCreateInfoKHR, linked, PIPELINE_LIBRARY_CREATE_INFO_KHR);
   linked.pNext = &rendering;
   linked.libraryCount = libraries.size();
   linked.pLibraries = libraries.data();

   VK_STRUCT(VkGraphicsPipelineLibraryCreateInfoEXT, library,
             GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
   library.pNext = &linked;
   library.flags = parts;

   VK_STRUCT(VkGraphicsPipelineCreateInfo, info, GRAPHICS_PIPELINE_CREATE_INFO);
   info.pNext = &library;
   info.flags = libraries.empty() ? flags_ | VK_PIPELINE_CREATE_LIBRARY_BIT_KHR : 0;
   info.stageCount = shaders.size();
   info.pStages = shaders.data();
   info.pVertexInputState = &input;
   info.pInputAssemblyState = &assembly;
   info.pTessellationState = &tessellation;
   info.pViewportState = &viewport;
   info.pRasterizationState = &raster;
   info.pMultisampleState = &samples;
   info.pDepthStencilState = &depth;
   info.pColorBlendState = &blend;
   info.layout = layout;

   VkPipeline pipeline{};
   check(VK(device_, CreateGraphicsPipelines)(device_.handle, cache_, 1, &info, nullptr, &pipeline),
         "create the pipeline");
   return device_.own(pipeline, VK(device_, DestroyPipeline));
}

void
Pipeline::bind(VkCommandBuffer commands, const Targets &targets)
{
   if (!complete_) {
      const auto stages = parts_ & vertex_part ? std::vector<SpirvPipeline::Shader>{}
                                               : std::vector{empty_vertex_shader(source_.varyings)};
      complete_ = create_graphics(every_part & ~parts_, stages, {compiled_}, targets);
   }

   VK(device_, CmdBindPipeline)(
      commands, is_compute() ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS,
      complete_);
}

std::vector<Pipeline::Report>
Pipeline::reports() const
{
   VK_STRUCT(VkPipelineInfoKHR, whole, PIPELINE_INFO_KHR);
   VK_STRUCT(VkPipelineExecutablePropertiesKHR, blank, PIPELINE_EXECUTABLE_PROPERTIES_KHR);
   whole.pipeline = compiled_;

   std::uint32_t count = 8;
   std::vector properties(count, blank);
   VK(device_, GetPipelineExecutablePropertiesKHR)(device_.handle, &whole, &count,
                                                   properties.data());
   std::vector<Report> executables(count);

   for (std::uint32_t i = 0; i < executables.size(); ++i) {
      VK_STRUCT(VkPipelineExecutableInfoKHR, which, PIPELINE_EXECUTABLE_INFO_KHR);
      VK_STRUCT(VkPipelineExecutableStatisticKHR, empty, PIPELINE_EXECUTABLE_STATISTIC_KHR);
      which.pipeline = compiled_;
      which.executableIndex = i;

      std::vector statistics(count = 64, empty);
      VK(device_, GetPipelineExecutableStatisticsKHR)(device_.handle, &which, &count,
                                                      statistics.data());
      executables[i].stage = properties[i].stages;

      for (std::uint32_t s = 0; s < count; ++s)
         executables[i].statistics.emplace_back(statistics[s].name, statistics[s].value.u64);
   }

   return executables;
}
