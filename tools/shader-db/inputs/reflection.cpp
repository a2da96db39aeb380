/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "reflection.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/format.h>
#include <spirv_cross/spirv_cross.hpp>

#include "checker/numbers.h"
#include "addresses.h"

struct Module::Compiler : spirv_cross::Compiler {
   explicit Compiler(const std::vector<std::uint32_t> &words)
       : spirv_cross::Compiler(words), addresses(find_addresses(words))
   {
   }

   // Before SPIR-V 1.4, an entry point does not say which are its own.
   std::vector<std::uint32_t> shared_variables() const
   {
      const auto &own = get_entry_point().interface_variables;
      std::vector<std::uint32_t> ids;

      ir.for_each_typed_id<spirv_cross::SPIRVariable>([&](std::uint32_t id, const auto &variable) {
         if (variable.storage == spv::StorageClassWorkgroup &&
             (ir.get_spirv_version() < 0x10400 ||
              std::ranges::contains(own, spirv_cross::VariableID(id))))
            ids.push_back(id);
      });

      return ids;
   }

   using spirv_cross::Compiler::evaluate_constant_u32;
   const Members addresses;
};

namespace {

using spirv_cross::SPIRType;
using Compiler = Module::Compiler;

// In the order of Stage
constexpr std::array models = {spv::ExecutionModelVertex,
                               spv::ExecutionModelTessellationControl,
                               spv::ExecutionModelTessellationEvaluation,
                               spv::ExecutionModelGeometry,
                               spv::ExecutionModelFragment,
                               spv::ExecutionModelGLCompute};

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

Scalar
interface_scalar(const SPIRType &type)
{
   return scalar_of(type) >= Scalar::Half  ? Scalar::Float
          : type.basetype == SPIRType::Int ? Scalar::SignedInteger
                                           : Scalar::Integer;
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
         const auto before = layout.fields.find(offset - 4);
         const bool is_address = member.pointer || module.addresses.contains({block.self, m});

         if (before == layout.fields.end() || before->second != Scalar::Address)
            layout.fields[offset] = is_address ? Scalar::Address : scalar_of(member);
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
                                  {kind},
                                  {}};

   if (type.basetype == SPIRType::Struct) {
      binding.layout = layout_of(module, module.get_type(resource.base_type_id));
   } else if (kind != VK_DESCRIPTOR_TYPE_SAMPLER) {
      binding.view_type = view_type_of(type.image);
      binding.multisampled = type.image.ms;
      binding.texel = interface_scalar(module.get_type(type.image.type));

      if (type.image.dim == spv::DimBuffer) {
         binding.types[0] = kind == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                               ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                               : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
      }
   }

   const auto same = std::ranges::find_if(bindings, [&](const auto &other) {
      return other.set == binding.set && other.number == binding.number;
   });

   // Several declarations may share a binding, as an image and its sampler do in HLSL.
   if (same == bindings.end()) {
      bindings.push_back(binding);
      return;
   }

   same->count = std::max(same->count, binding.count);
   const VkDescriptorType added = binding.types[0];
   std::vector<VkDescriptorType> &types = same->types;

   if (added == VK_DESCRIPTOR_TYPE_SAMPLER && types[0] == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE)
      types[0] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;

   const bool covered = types[0] == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER &&
                        added <= VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
   if (!covered && !std::ranges::contains(types, added))
      types.push_back(added);
}

std::uint64_t
packed_size(const Compiler &module, const SPIRType &type)
{
   std::uint64_t size =
      type.member_types.empty() ? std::max(type.width / 8, 1U) * type.vecsize * type.columns : 0;

   for (const auto member : type.member_types)
      size += packed_size(module, module.get_type(member));

   return size * element_count(module, type);
}

void
add_workgroup(const Compiler &module, SpirvPipeline &pipeline)
{
   std::array<spirv_cross::SpecializationConstant, 3> ids{};
   const auto whole = module.get_work_group_size_specialization_constants(ids[0], ids[1], ids[2]);

   for (unsigned axis = 0; axis < 3; ++axis) {
      pipeline.workgroup_size[axis] =
         ids[axis].id ? module.evaluate_constant_u32(ids[axis].id)
         : whole      ? module.get_constant(whole).scalar(0, axis)
                      : module.get_execution_mode_argument(spv::ExecutionModeLocalSize, axis);
   }

   for (const auto id : module.shared_variables()) {
      // Blocks share their memory.
      const SPIRType &type = module.get_type_from_variable(id);
      const std::uint64_t size = packed_size(module, type);
      pipeline.shared_bytes = module.has_decoration(type.self, spv::DecorationBlock)
                                 ? std::max(pipeline.shared_bytes, size)
                                 : pipeline.shared_bytes + size;
   }
}

// Stages come in order, so the last one to say what is drawn decides, short of tessellation.
void
choose_topology(Compiler &module, Stage stage, SpirvPipeline &pipeline)
{
   module.update_active_builtins();

   // Points make their size an output.
   if (stage == Stage::Vertex &&
       module.has_active_builtin(spv::BuiltInPointSize, spv::StorageClassOutput))
      pipeline.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST;

   for (const auto &[mode, topology] :
        {std::pair{spv::ExecutionModeInputPoints, VK_PRIMITIVE_TOPOLOGY_POINT_LIST},
         {spv::ExecutionModeInputLines, VK_PRIMITIVE_TOPOLOGY_LINE_LIST},
         {spv::ExecutionModeInputLinesAdjacency, VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY},
         {spv::ExecutionModeTriangles, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
         {spv::ExecutionModeInputTrianglesAdjacency,
          VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY}}) {
      if (module.get_execution_mode_bitset().get(mode))
         pipeline.topology = topology;
   }

   if (pipeline.has(Stage::TessControl))
      pipeline.topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
}

void
add_resources(const Compiler &module, Stage stage, SpirvPipeline &pipeline)
{
   const spirv_cross::ShaderResources all = module.get_shader_resources();

   for (const auto &[resources, kind] :
        {std::pair{&all.storage_buffers, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
         {&all.uniform_buffers, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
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

      if (stage != Stage::Vertex && stage != Stage::Fragment)
         break;

      // The bound is past any device's limit.
      for (std::uint32_t i = 0; i < std::min(type.columns * element_count(module, type), 1024U);
           ++i)
         (stage == Stage::Vertex ? pipeline.attributes : pipeline.varyings)[first + i] =
            interface_scalar(type);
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
         bits = std::bit_cast<std::uint64_t>(value);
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

Module::Module(std::string code, const std::vector<std::uint32_t> &words,
               const Specialization &values)
    : code_(std::move(code)), compiler_(std::make_unique<Compiler>(words)),
      specialization_(specialize(*compiler_, values))
{
}

Module::~Module() = default;

void
Module::list_entry_points(std::vector<EntryPoint> &entry_points, std::vector<std::string> &others)
{
   for (const auto &[name, model] : compiler_->get_entry_points_and_stages()) {
      const auto *found = std::ranges::find(models, model);

      if (found == models.end())
         others.push_back(name);
      else
         entry_points.push_back({this, name, static_cast<Stage>(found - models.begin())});
   }
}

void
Module::reflect(const EntryPoint &entry, SpirvPipeline &pipeline)
try {
   pipeline.shaders.push_back({entry.stage, entry.name, code_, specialization_});
   compiler_->set_entry_point(entry.name, models.at(static_cast<std::size_t>(entry.stage)));
   add_resources(*compiler_, entry.stage, pipeline);

   if (entry.stage == Stage::Compute)
      add_workgroup(*compiler_, pipeline);
   else if (entry.stage != Stage::Fragment)
      choose_topology(*compiler_, entry.stage, pipeline);
} catch (const std::runtime_error &error) {
   throw BadFile(error.what());
}
