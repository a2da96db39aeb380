/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "vulkan.h"

#include <algorithm>
#include <cstring>
#include <optional>

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

#include "resources.h"

namespace {

// The driver compiles variants that it does not report, so the one it does is found by its size.
Observations::Shader
take_observed(std::uint64_t binary_size)
{
   auto &shaders = observed().shaders;
   const auto found = std::find_if(shaders.begin(), shaders.end(), [&](const auto &shader) {
      return shader.binary_size == binary_size;
   });
   return found == shaders.end() ? Observations::Shader{} : std::exchange(*found, {});
}

class Vulkan : public FrontEnd {
 public:
   explicit Vulkan(const MesaBuild &build) : device_(build.vulkan)
   {
      // Mesa goes on after this warning, and then usually aborts.
      device_.on_message = [this](const std::string &message) {
         const std::size_t start = message.find("SpvCapability");

         if (boost::contains(message, "Unsupported SPIR-V capability") &&
             start != std::string::npos) {
            const std::string name = message.substr(start + std::strlen("SpvCapability"));
            give_up({Result::Status::Skipped, "the driver lacks the capability " +
                                                 name.substr(0, name.find_first_of(" \n"))});
         }
      };
   }

   std::vector<Measurement> compile(const Job &job, std::vector<std::string> &unmeasured) override
   {
      for (const std::string &name : job.pipeline.unused_entry_points)
         unmeasured.push_back(
            fmt::format("entry point {}: only one compute shader, or one vertex and "
                        "one fragment shader, is compiled",
                        name));

      if (job.pipeline.stages.empty())
         throw Failure{Result::Status::Skipped, "it has no compute, vertex or fragment shader"};

      if (job.is_reference)
         observed().memory.map(observed().poison_address = 0xdead0000000, nullptr, 4);

      try {
         observed().shaders.clear();
         pipeline_.emplace(device_, job.pipeline);
      } catch (const std::runtime_error &error) {
         throw Failure{Result::Status::Rejected, error.what()};
      }

      std::vector<Measurement> measurements;

      for (const auto &[stage, statistics] : pipeline_->executables()) {
         Measurement &measurement = measurements.emplace_back();
         std::vector<std::string> items;

         for (const auto &[name, value] : statistics) {
            items.push_back(fmt::format("{} {}", value, boost::to_lower_copy(name)));

            if (boost::iequals(name, "code size"))
               measurement.observed = take_observed(value);
         }

         const char *abbreviation = stage == VK_SHADER_STAGE_VERTEX_BIT     ? "VS"
                                    : stage == VK_SHADER_STAGE_FRAGMENT_BIT ? "FS"
                                                                            : "CS";
         measurement.statistics =
            fmt::format("{} shader: {}", abbreviation, fmt::join(items, ", "));
      }

      return measurements;
   }

   void draw(const Job &job, unsigned seed) override
   {
      auto channels = observed().colour_channels;
      channels[1] = observed().dual_source ? 0 : channels[1];

      if (!resources_) {
         for (const Resources::Buffer &buffer :
              resources_.emplace(device_, job.pipeline, *pipeline_).buffers)
            observed().memory.name(buffer.data, buffer.size, buffer.name);
      }

      resources_->record(pipeline_->complete(channels, observed().dual_source), seed, 2, channels);
   }

 private:
   Device device_;
   std::optional<Pipeline> pipeline_;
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
