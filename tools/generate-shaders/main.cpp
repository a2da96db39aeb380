/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include <filesystem>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/os.h>
#include <nlohmann/json.hpp>
#include <spirv-tools/libspirv.hpp>

#include "programs/program.h"
#include "networks.h"
#include "procedural.h"
#include "timed.h"

namespace {

using Features = std::map<std::string, unsigned>;

void
write(const std::string &path, std::string_view contents)
{
   fmt::output_file(path).print("{}", contents);
}

void
write_program(const std::string &name, const Program &program, Features &features)
{
   std::vector<std::uint32_t> words;
   spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_2);
   std::string complaint;
   tools.SetMessageConsumer([&](spv_message_level_t, const char *, const spv_position_t &,
                                const char *message) { complaint = message; });

   if (!tools.Assemble(program.assembly, &words))
      throw std::runtime_error(name + ": " + complaint);

   nlohmann::json settings = nlohmann::json::object();
   nlohmann::json test = {{"buffers", {program.words, program.uniforms}}};

   for (const auto &[id, value] : program.specialization)
      settings["specialization"][std::to_string(id)] = value;

   if (program.exact)
      test["expected"] = {{"buffer", program.results}, {"exports", program.exports}};

   settings["test"] = test;
   write(fmt::format("{}.{}.spv", name, program.extension),
         {reinterpret_cast<const char *>(words.data()), 4 * words.size()});
   write(name + ".pipeline.json", settings.dump() + "\n");

   for (const std::string &feature : program.features)
      ++features[feature];
}

void
generate(const std::string &kind, const std::string &name, unsigned seed,
         const std::vector<unsigned> &layers, Features &features)
{
   if (kind == "procedural") {
      write(name + ".shader_test", procedural_shader(seed));
   } else if (kind == "networks") {
      for (const unsigned groups : layers) {
         write(fmt::format("{}-fp32-{}.frag", name, groups),
               fp32_layer(16 * seed + groups, groups));
         write(fmt::format("{}-fp16-{}.comp", name, groups),
               fp16_layer(16 * seed + groups, groups));
      }
   } else if (kind == "timed") {
      for (const auto &[suffix, glsl, given, expected] : timed_kernels(seed)) {
         nlohmann::json settings;
         settings["test"]["buffers"] = std::vector{std::vector<std::uint32_t>(1), given};
         settings["test"]["expected"]["buffer"] = expected;
         write(fmt::format("{}-{}.comp", name, suffix), glsl);
         write(fmt::format("{}-{}.pipeline.json", name, suffix), settings.dump() + "\n");
      }
   } else {
      const bool mixed = kind == "programs";
      const Theme theme = kind == "pressure" || (mixed && seed % 5 == 4) ? Theme::Pressure
                          : kind == "tables" || (mixed && seed % 5 < 2)  ? Theme::Tables
                                                                         : Theme::Arithmetic;
      write_program(name, random_program(seed, theme), features);
   }
}

} // namespace

int
main(int argc, char **argv)
try {
   CLI::App app("Writes shaders from seeds, and counts the programs that reach each feature.");
   std::string folder, kind = "procedural";
   unsigned first = 0, count = 40;
   std::vector<unsigned> layers = {3, 4, 6, 8};
   app.add_option("DIR", folder, "Where to write them")->required();
   app.add_option("--kind", kind,
                  "Programs are tables, arithmetic and pressure, with their results")
      ->check(CLI::IsMember(
         {"procedural", "networks", "timed", "programs", "tables", "arithmetic", "pressure"}))
      ->capture_default_str();
   app.add_option("--first-seed", first)->capture_default_str();
   app.add_option("--count", count)->capture_default_str();
   app.add_option("--groups", layers, "Groups of channels in each network layer")
      ->check(CLI::Range(1, 32))
      ->capture_default_str();
   CLI11_PARSE(app, argc, argv);

   std::filesystem::create_directories(folder);
   Features features;

   for (unsigned seed = first; seed - first < count; ++seed)
      generate(kind, fmt::format("{}/{}", folder, seed), seed, layers, features);

   for (const auto &[feature, programs] : features)
      fmt::print("{} of {} programs reached {}\n", programs, count, feature);
} catch (const std::exception &error) {
   std::fprintf(stderr, "%s\n", error.what());
   return 2;
}
