/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "reflection.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/core.h>
#include <spirv_cross/spirv_cross.hpp>

#include "checker/numbers.h"

namespace {

using spirv_cross::SPIRType;

struct Compiler : spirv_cross::Compiler {
   using spirv_cross::Compiler::Compiler;
   using spirv_cross::Compiler::evaluate_constant_u32;
};

// Stands in for the length of an array of descriptors that has none
constexpr std::uint32_t unbounded_count = 16;

// Past this many fields, the last type is used for the rest of the buffer.
constexpr std::size_t most_fields = 4096;

Scalar
scalar_of(const SPIRType &type)
{
   switch (type.basetype) {
   case SPIRType::Half:
      return Scalar::Half;
   case SPIRType::Float:
      return Scalar::Float;
   case SPIRType::Double:
      return Scalar::Double;
   default:
      return type.width == 8    ? Scalar::Integer8
             : type.width == 16 ? Scalar::Integer16
             : type.width == 64 ? Scalar::Integer64
                                : Scalar::Integer;
   }
}

// Over every dimension. 0 if the array has no fixed length.
std::uint32_t
element_count(const Compiler &module, const SPIRType &type)
{
   std::uint32_t count = 1;
   for (std::size_t i = 0; i < type.array.size(); ++i)
      count *=
         type.array_size_literal[i] ? type.array[i] : module.evaluate_constant_u32(type.array[i]);
   return count;
}

void
add_fields(const Compiler &module, const SPIRType &block, std::uint32_t start, Layout &layout)
{
   for (std::uint32_t m = 0; m < block.member_types.size() && layout.fields.size() < most_fields;
        ++m) {
      const SPIRType &member = module.get_type(block.member_types[m]);
      const std::uint32_t offset = start + module.type_struct_member_offset(block, m);

      if (member.pointer || member.basetype != SPIRType::Struct) {
         layout.fields[offset] = member.pointer ? Scalar::Address : scalar_of(member);
         continue;
      }

      const bool repeats = member.array.size() == 1;
      const std::uint32_t count = repeats ? std::max(element_count(module, member), 1U) : 1;
      const std::uint32_t stride = repeats ? module.type_struct_member_array_stride(block, m) : 0;

      for (std::uint32_t i = 0; i < count && layout.fields.size() < most_fields; ++i)
         add_fields(module, module.get_type(member.self), offset + i * stride, layout);
   }
}

Layout
layout_of(const Compiler &module, const SPIRType &block)
{
   Layout layout;
   if (block.member_types.empty())
      return layout;

   add_fields(module, block, 0, layout);
   layout.size = module.get_declared_struct_size_runtime_array(block, 1);
   layout.stride = layout.size - module.get_declared_struct_size(block);
   return layout;
}

VkImageViewType
view_type_of(const SPIRType::ImageType &image)
{
   switch (image.dim) {
   case spv::Dim1D:
      return image.arrayed ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
   case spv::Dim3D:
      return VK_IMAGE_VIEW_TYPE_3D;
   case spv::DimCube:
      return image.arrayed ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
   default:
      return image.arrayed ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
   }
}

void
add_binding(const Compiler &module, const spirv_cross::Resource &resource, VkDescriptorType kind,
            std::vector<SpirvPipeline::Binding> &bindings)
{
   const SPIRType &type = module.get_type(resource.type_id);
   const std::uint32_t count = element_count(module, type);
   SpirvPipeline::Binding binding{module.get_decoration(resource.id, spv::DecorationDescriptorSet),
                                  module.get_decoration(resource.id, spv::DecorationBinding),
                                  count ? count : unbounded_count,
                                  kind,
                                  {}};

   if (type.basetype == SPIRType::Struct) {
      binding.layout = layout_of(module, module.get_type(resource.base_type_id));
   } else if (kind != VK_DESCRIPTOR_TYPE_SAMPLER) {
      binding.view_type = view_type_of(type.image);
      binding.multisampled = type.image.ms;
      binding.integer = scalar_of(module.get_type(type.image.type)) < Scalar::Half;

      if (type.image.dim == spv::DimBuffer) {
         binding.type = kind == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                           ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                           : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
      }
   }

   const auto same = std::find_if(bindings.begin(), bindings.end(), [&](const auto &other) {
      return other.set == binding.set && other.number == binding.number;
   });

   // Several declarations may share a binding, as an image and its sampler do in HLSL.
   if (same == bindings.end()) {
      bindings.push_back(binding);
      return;
   }

   same->count = std::max(same->count, binding.count);
   if (same->type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE && kind == VK_DESCRIPTOR_TYPE_SAMPLER)
      same->type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

void
add_resources(const Compiler &module, bool is_vertex, SpirvPipeline &pipeline)
{
   const spirv_cross::ShaderResources all = module.get_shader_resources();

   for (const auto &[resources, kind] :
        {std::pair{&all.uniform_buffers, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
         {&all.storage_buffers, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
         {&all.sampled_images, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
         {&all.separate_images, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
         {&all.separate_samplers, VK_DESCRIPTOR_TYPE_SAMPLER},
         {&all.storage_images, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE},
         {&all.subpass_inputs, VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT}}) {
      for (const spirv_cross::Resource &resource : *resources)
         add_binding(module, resource, kind, pipeline.bindings);
   }

   for (const spirv_cross::Resource &resource : all.push_constant_buffers) {
      Layout layout = layout_of(module, module.get_type(resource.base_type_id));
      pipeline.push_constants.fields.merge(layout.fields);
      pipeline.push_constants.size = std::max(pipeline.push_constants.size, layout.size);
   }

   for (const spirv_cross::Resource &input : all.stage_inputs) {
      const SPIRType &type = module.get_type(input.type_id);
      const std::uint32_t first = module.get_decoration(input.id, spv::DecorationLocation);

      for (std::uint32_t i = 0; is_vertex && i < type.columns * element_count(module, type); ++i)
         pipeline.attributes[first + i] =
            scalar_of(type) < Scalar::Half ? Scalar::Integer : Scalar::Float;
   }
}

// Also sets the constants in the module, since the lengths of arrays may depend on them.
std::map<std::uint32_t, std::string>
specialize(Compiler &module, const Specialization &values)
{
   std::map<std::uint32_t, std::string> encoded;

   for (const auto &[id, number] : module.get_specialization_constants()) {
      const auto found = values.find(number);
      if (found == values.end())
         continue;

      spirv_cross::SPIRConstant &constant = module.get_constant(id);
      const SPIRType &type = module.get_type(constant.constant_type);
      const int width = type.basetype == SPIRType::Boolean ? 32 : static_cast<int>(type.width);
      const double value = found->second, limit = std::ldexp(1, std::min(width, 53));
      std::uint64_t &bits = constant.m.c[0].r[0].u64;

      if (type.basetype == SPIRType::Double)
         std::memcpy(&bits, &value, sizeof(bits));
      else if (type.basetype == SPIRType::Float)
         bits = checker::float_to_bits(static_cast<float>(value));
      else if (type.basetype == SPIRType::Half)
         bits = checker::half_to_bits(value);
      else if (value == std::trunc(value) && value >= -limit / 2 && value < limit)
         bits = static_cast<std::int64_t>(value);
      else
         throw BadFile(fmt::format("constant {} is a {}-bit integer, so it cannot be {}", number,
                                   width, value));

      encoded[number].assign(reinterpret_cast<const char *>(&bits), width / 8);
   }

   return encoded;
}

} // namespace

void
reflect(const std::string &code, std::vector<std::uint32_t> words, const Specialization &values,
        SpirvPipeline &pipeline)
{
   static const std::map<spv::ExecutionModel, std::pair<VkShaderStageFlagBits, const char *>>
      kinds = {
         {spv::ExecutionModelVertex, {VK_SHADER_STAGE_VERTEX_BIT, "vertex shader"}},
         {spv::ExecutionModelFragment, {VK_SHADER_STAGE_FRAGMENT_BIT, "fragment shader"}},
         {spv::ExecutionModelGLCompute, {VK_SHADER_STAGE_COMPUTE_BIT, "compute shader"}},
      };

   Compiler module(std::move(words));
   const auto specialization = specialize(module, values);
   auto &stages = pipeline.stages;

   for (const auto &[name, model] : module.get_entry_points_and_stages()) {
      const auto kind = kinds.find(model);

      // A pipeline is one compute shader, or at most one of each other stage.
      const auto clashes = [&](const SpirvPipeline::Stage &other) {
         return other.kind == kind->second.first ||
                (other.kind | kind->second.first) & VK_SHADER_STAGE_COMPUTE_BIT;
      };

      if (kind == kinds.end() || std::any_of(stages.begin(), stages.end(), clashes)) {
         pipeline.unused_entry_points.push_back(name);
         continue;
      }

      stages.push_back({kind->second.first, kind->second.second, name, code, specialization});
      module.set_entry_point(name, model);
      add_resources(module, model == spv::ExecutionModelVertex, pipeline);
   }
}
