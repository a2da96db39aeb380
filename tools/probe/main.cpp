/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Runs one workgroup of a compute shader on seeded buffers, and prints a digest of what they hold
// afterwards. On a real driver the GPU does the work. On the fake device, the checker does.

#include <fstream>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "checker/numbers.h"
#include "checker/program.h"
#include "frontends/execute.h"
#include "frontends/vulkan/resources.h"

namespace {

// Gives integers of every size
constexpr unsigned seed = 7;

struct Options {
   std::string driver, module, isa, cache;
};

void
run_on_device(Device &device, VkCommandBuffer commands)
{
   VkQueue queue{};
   VK(device, GetDeviceQueue)(device.handle, 0, 0, &queue);

   VK_STRUCT(VkSubmitInfo, submit, SUBMIT_INFO);
   submit.commandBufferCount = 1;
   submit.pCommandBuffers = &commands;
   check(VK(device, QueueSubmit)(queue, 1, &submit, VK_NULL_HANDLE), "submit");
   check(VK(device, QueueWaitIdle)(queue), "finish");
}

void
run_in_checker(const std::string &isa_path)
{
   const checker::Isa isa(isa_path);
   const checker::Launch launch = observed_launch(isa, "CS", seed);
   checker::Workgroup group(launch, observed().memory, seed);
   checker::Program(isa, launch.code).run(group, 100'000'000);

   if (group.outcome.end != checker::Outcome::End::Finished)
      throw std::runtime_error(group.outcome.reason);

   for (const auto &[address, bytes] : group.written_words) {
      auto *data = const_cast<std::uint8_t *>(observed().memory.at(address).data);

      for (const checker::Byte &byte : bytes)
         *data++ = byte.value();
   }
}

void
save_cache(Device &device, VkPipelineCache cache, const std::string &path)
{
   std::size_t size = 0;
   check(VK(device, GetPipelineCacheData)(device.handle, cache, &size, nullptr), "read the cache");
   std::string data(size, '\0');
   check(VK(device, GetPipelineCacheData)(device.handle, cache, &size, data.data()),
         "read the cache");

   if (!(std::ofstream(path, std::ios::binary) << data << std::flush))
      throw std::runtime_error("cannot write " + path);
}

std::uint64_t
probe(const Options &options)
{
   const SpirvPipeline source = read_spirv({options.module});
   if (source.stages.empty() || source.stages[0].kind != VK_SHADER_STAGE_COMPUTE_BIT)
      throw std::runtime_error(options.module + " has no compute shader");

   const bool cached = std::filesystem::exists(options.cache);
   const std::string saved = cached ? read_input(options.cache) : "";

   VK_STRUCT(VkPipelineCacheCreateInfo, info, PIPELINE_CACHE_CREATE_INFO);
   info.initialDataSize = saved.size();
   info.pInitialData = saved.data();

   Device device(options.driver);
   VkPipelineCache cache = VK_MAKE(device, PipelineCache, info);
   Pipeline pipeline(device, source, cache,
                     cached ? VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT : 0);

   if (!cached && !options.cache.empty())
      save_cache(device, cache, options.cache);

   Resources resources(device, source, pipeline);
   VkCommandBuffer commands = resources.record(pipeline.complete({}, false), seed, 1);
   options.isa.empty() ? run_on_device(device, commands) : run_in_checker(options.isa);

   std::uint64_t digest = 0;

   for (const Resources::Buffer &buffer : resources.buffers) {
      for (std::size_t i = 0; i < buffer.size; ++i)
         digest = checker::mix(digest, buffer.data[i]);
   }

   return digest;
}

} // namespace

int
main(int argc, char **argv)
try {
   CLI::App app("Prints a digest of the buffers that a compute shader leaves.", "agx-probe");
   Options options;
   app.add_option("DRIVER", options.driver, "A Vulkan driver's library")->required();
   app.add_option("MODULE", options.module, "A compute shader, as SPIR-V")->required();
   app.add_option("--isa", options.isa, "Run in the checker, with this AGX2.xml");
   app.add_option("--cache", options.cache,
                  "Save the pipeline here or, if the file exists, load it and refuse to compile");
   CLI11_PARSE(app, argc, argv);

   fmt::print("{:016x}\n", probe(options));
   return 0;
} catch (const checker::Halt &halt) {
   std::fprintf(stderr, "agx-probe: %s\n", halt.reason.c_str());
   return 2;
} catch (const std::exception &error) {
   std::fprintf(stderr, "agx-probe: %s\n", error.what());
   return 2;
}
