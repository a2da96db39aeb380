/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "vulkan.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

#include <boost/algorithm/string.hpp>
#include <fmt/ranges.h>

#include "pipeline.h"
#include "resources.h"
#include "shader_objects.h"

namespace {

// Reports do not come in the order of compiling, so a variant's code is found by its size.
Observations::Shader
take_observed(std::uint64_t binary_size)
{
   auto &shaders = observed().shaders;
   const auto found = std::ranges::find_if(
      shaders, [&](const auto &shader) { return shader.binary_size == binary_size; });
   return found == shaders.end() ? Observations::Shader{} : std::exchange(*found, {});
}

std::vector<Measurement>
measure(const Pipeline &pipeline)
{
   std::vector<Measurement> measurements;

   for (const auto &[bit, statistics] : pipeline.reports()) {
      Measurement &measurement = measurements.emplace_back();
      std::vector<std::string> items;

      for (const auto &[name, value] : statistics) {
         items.push_back(fmt::format("{} {}", value, boost::to_lower_copy(name)));

         if (boost::iequals(name, "code size"))
            measurement.observed = take_observed(value);
      }

      const auto stage = static_cast<Stage>(std::countr_zero(bit));
      measurement.statistics =
         fmt::format("{} shader: {}", names_of(stage).abbreviation, fmt::join(items, ", "));
   }

   return measurements;
}

class Vulkan : public FrontEnd {
 public:
   explicit Vulkan(const MesaBuild &build) : device_(build.vulkan)
   {
      // Mesa goes on after this warning, and then usually aborts.
      device_.on_message = [this](const std::string &message) {
         const std::size_t start = message.find("SpvCapability");

         if (message.contains("Unsupported SPIR-V capability") && start != std::string::npos) {
            const std::string name = message.substr(start + std::strlen("SpvCapability"));
            give_up({Result::Status::Skipped, "the driver lacks the capability " +
                                                 name.substr(0, name.find_first_of(" \n"))});
         }
      };
   }

   std::vector<Measurement> compile(const Job &job, std::vector<std::string> &unmeasured) override
   {
      const SpirvPipeline &source = job.pipeline;
      const Stage first = source.shaders[0].stage;
      const bool lone = first > Stage::Vertex && first < Stage::Fragment;
      std::vector<Measurement> measurements;

      try {
         observed().shaders.clear();
         observed().variants.clear();

         if (lone) {
            executable_ = create_shader_objects(device_, source);
         } else {
            auto pipeline = std::make_unique<Pipeline>(device_, source);
            measurements = measure(*pipeline);
            executable_ = std::move(pipeline);
         }
      } catch (const std::runtime_error &error) {
         throw Failure{Result::Status::Rejected, error.what()};
      }

      // The API tells of a stage's first variant, and only in a pipeline.
      for (const auto &[stage, index, name, statistics, size] : observed().variants) {
         const std::string suffix = index ? "/" + boost::to_lower_copy(name) : "";

         if (index || lone)
            measurements.push_back({fmt::format("{}{}{}", names_of(stage).abbreviation, suffix,
                                                boost::trim_right_copy(statistics)),
                                    take_observed(size)});
      }

      if (!observed().has_harness &&
          (lone || source.has(Stage::TessControl) || source.has(Stage::Geometry)))
         unmeasured.emplace_back(
            "geometry and tessellation variants: this Mesa lacks the harness patches");

      return measurements;
   }

   void draw(const Job &job, unsigned seed) override
   {
      Targets targets{observed().colour_channels, observed().dual_source};
      targets.channels[1] = targets.dual_source ? 0 : targets.channels[1];

      if (!observed().has_harness)
         return;

      if (!resources_) {
         for (const Resources::Buffer &buffer :
              resources_.emplace(device_, job.pipeline, *executable_).buffers)
            observed().memory.name(buffer.data, buffer.size, buffer.name);
      }

      resources_->record(seed, 2, targets);
   }

 private:
   Device device_;
   std::unique_ptr<Executable> executable_;
   std::optional<Resources> resources_;
};

} // namespace

std::unique_ptr<FrontEnd>
open_vulkan(const MesaBuild &build)
{
   // Or compiling again, to time it, would do nothing
   setenv("VK_ENABLE_PIPELINE_CACHE", "false", true);
   return std::make_unique<Vulkan>(build);
}
