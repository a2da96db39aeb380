/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Runs a pipeline on seeded buffers, and prints a digest of what they hold afterwards. On a real
// driver the GPU does the work. On the fake device, the checker does.

#include <chrono>
#include <cstring>
#include <fstream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "checker/numbers.h"
#include "checker/program.h"
#include "execution/launch.h"
#include "frontends/vulkan/pipeline.h"
#include "frontends/vulkan/resources.h"
#include "frontends/vulkan/shader_objects.h"
#include "inputs/spirv.h"
#include "table_launches.h"

namespace {

// Gives integers of every size
constexpr unsigned seed = 7;

struct Options {
   std::string driver, isa, cache;
   std::vector<std::string> modules;
   bool objects = false, time = false;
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
run_in_checker(const checker::Isa &isa)
{
   checker::TableReads ignored;
   const checker::Launch launch = observed_launch(isa, Stage::Compute, seed, ignored);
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

std::string
digest(const Resources &resources)
{
   std::uint64_t hash = 0;

   for (const Resources::Buffer &buffer : resources.buffers) {
      for (std::size_t i = 0; i < buffer.size; ++i)
         hash = checker::mix(hash, buffer.data[i]);
   }

   return fmt::format("{:016x}", hash);
}

// Grows the dispatch until it takes long enough to time, and gives the seconds for each workgroup.
std::string
time_workgroup(Device &device, Resources &resources, const SpirvTest &test)
{
   for (std::uint32_t side = 1;; side *= 2) {
      VkCommandBuffer commands = resources.record(seed, side);
      const auto start = std::chrono::steady_clock::now();
      run_on_device(device, commands);
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

      for (const Resources::Buffer &buffer : resources.buffers) {
         if (buffer.given == test.buffers.data() &&
             std::memcmp(buffer.data, test.buffer.data(),
                         std::min(buffer.size, 4 * test.buffer.size())) != 0)
            throw std::runtime_error("wrong results on " + device.description);
      }

      // The first run may include compiling.
      if (side > 1 && (elapsed.count() > 0.05 || side == 1 << 15))
         return fmt::format("{:.4g} {}", elapsed.count() / side / side, device.description);
   }
}

std::string
probe(const Options &options)
{
   const SpirvInput input = read_spirv(options.modules);
   if (input.pipelines.size() != 1)
      throw std::runtime_error("the modules do not make one pipeline");

   const SpirvPipeline &source = input.pipelines[0];
   if (options.time && !source.test.has_expected)
      throw std::runtime_error("only a pipeline with expected results is timed");

   const bool cached = std::filesystem::exists(options.cache);
   const std::string saved = cached ? read_input(options.cache) : "";

   VK_STRUCT(VkPipelineCacheCreateInfo, info, PIPELINE_CACHE_CREATE_INFO);
   info.initialDataSize = saved.size();
   info.pInitialData = saved.data();

   Device device(options.driver);
   VkPipelineCache cache = VK_MAKE(device, PipelineCache, info);
   const std::unique_ptr<Executable> executable =
      options.objects ? create_shader_objects(device, source)
                      : std::make_unique<Pipeline>(
                           device, source, cache,
                           cached ? VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT : 0);

   if (!cached && !options.cache.empty())
      save_cache(device, cache, options.cache);

   Resources resources(device, source, *executable);

   if (options.time)
      return time_workgroup(device, resources, source.test);

   VkCommandBuffer commands = resources.record(seed, 1);

   if (options.isa.empty())
      run_on_device(device, commands);
   else if (executable->is_compute())
      run_in_checker(checker::Isa(options.isa));
   else
      return check_table_launches(checker::Isa(options.isa));

   return digest(resources);
}

} // namespace

int
main(int argc, char **argv)
try {
   CLI::App app("Prints a digest of the buffers that a pipeline leaves.", "agx-probe");
   Options options;
   app.add_option("DRIVER", options.driver, "A Vulkan driver's library, or libvulkan.so.1")
      ->required();
   app.add_option("MODULES", options.modules, "The stages of a pipeline, as SPIR-V")->required();
   app.add_option(
      "--isa", options.isa,
      "Run in the checker, with this AGX2.xml. Of a draw, list the launches that bind a table.");
   app.add_flag("--objects", options.objects, "Use shader objects");
   app.add_flag("--time", options.time, "Check the results, and print the seconds for a workgroup");
   app.add_option("--cache", options.cache,
                  "Save the pipeline here or, if the file exists, load it and refuse to compile");
   CLI11_PARSE(app, argc, argv);

   fmt::print("{}\n", probe(options));
   return 0;
} catch (const checker::Halt &halt) {
   std::fprintf(stderr, "agx-probe: %s\n", halt.reason.c_str());
   return 2;
} catch (const std::exception &error) {
   std::fprintf(stderr, "agx-probe: %s\n", error.what());
   return 2;
}
