/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "spirv.h"

#include <algorithm>
#include <cstring>
#include <list>
#include <set>

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>
#include <spirv-tools/libspirv.hpp>

#include "reflection.h"

namespace fs = std::filesystem;

namespace {

std::vector<std::uint32_t>
validate(const std::string &code)
{
   if (code.empty())
      throw BadFile("the file is empty");
   if (code.size() % 4)
      throw BadFile("the module is cut or is not SPIR-V: its size is not a multiple of 4");

   std::vector<std::uint32_t> words(code.size() / 4);
   std::memcpy(words.data(), code.data(), code.size());

   // The driver has these features.
   spvtools::ValidatorOptions options;
   options.SetScalarBlockLayout(true);
   options.SetWorkgroupScalarBlockLayout(true);
   options.SetAllowLocalSizeId(true);
   options.SetFriendlyNames(false);

   std::string complaint;
   spv_target_env newest{};
   spvtools::SpirvTools tools(spvParseTargetEnv("vulkan1.4", &newest) ? newest
                                                                      : SPV_ENV_VULKAN_1_3);
   tools.SetMessageConsumer(
      [&](spv_message_level_t, const char *, const spv_position_t &, const char *message) {
         complaint = complaint.empty() ? message : complaint;
      });

   if (!tools.Validate(words.data(), words.size(), options))
      throw BadFile("invalid SPIR-V: " + complaint.substr(0, complaint.find('\n')));

   return words;
}

// Graphics stages go together unless one comes twice. Anything else is a pipeline of its own.
std::vector<std::vector<EntryPoint>>
group(const std::vector<EntryPoint> &entry_points)
{
   std::vector<std::vector<EntryPoint>> groups(1);
   std::multiset<Stage> stages;

   for (const EntryPoint &entry : entry_points)
      stages.insert(entry.stage);

   const bool repeats = std::ranges::any_of(
      stages, [&](Stage stage) { return stage != Stage::Compute && stages.count(stage) > 1; });

   // Stages before the rasteriser make a pipeline only with a vertex shader, and with both kinds of
   // tessellation shader or neither.
   const bool whole = stages.contains(Stage::Vertex) &&
                      stages.count(Stage::TessControl) == stages.count(Stage::TessEvaluation);

   for (const EntryPoint &entry : entry_points)
      (entry.stage == Stage::Compute || repeats || !whole ? groups.emplace_back() : groups[0])
         .push_back(entry);

   if (groups[0].empty())
      groups.erase(groups.begin());

   return groups;
}

} // namespace

std::string
pipeline_name(const fs::path &module)
{
   fs::path name = module;

   if (boost::iequals(name.extension().string(), ".spv"))
      name.replace_extension();

   return find_stage(boost::to_lower_copy(name.extension().string())) ? name.replace_extension()
                                                                      : name;
}

fs::path
settings_path(const fs::path &module)
{
   return pipeline_name(module) + ".pipeline.json";
}

SpirvInput
read_spirv(const std::vector<std::string> &paths)
{
   const fs::path settings_file = settings_path(paths.front());
   const Settings settings = read_settings(settings_file);
   Specialization unused = settings.specialization;
   std::list<Module> modules;
   std::vector<EntryPoint> entry_points;
   SpirvInput input;

   for (const std::string &path : paths) {
      try {
         const std::string code = read_input(path);
         Module &module = modules.emplace_back(code, validate(code), settings.specialization);
         module.list_entry_points(entry_points, input.others);

         for (const auto &constant : module.specialization())
            unused.erase(constant.first);
      } catch (const std::runtime_error &error) {
         const std::string which = fs::path(path).filename();
         throw BadFile((paths.size() > 1 ? which + ": " : "") + error.what());
      }
   }

   if (!unused.empty())
      throw BadFile(fmt::format("{}: the module has no specialisation constant {}",
                                settings_file.filename().string(), unused.begin()->first));

   std::ranges::stable_sort(
      entry_points, [](const EntryPoint &a, const EntryPoint &b) { return a.stage < b.stage; });

   for (const std::vector<EntryPoint> &members : group(entry_points)) {
      SpirvPipeline &pipeline = input.pipelines.emplace_back();
      pipeline.robust = settings.robust;
      pipeline.test = settings.test;

      for (const EntryPoint &entry : members)
         entry.module->reflect(entry, pipeline);
   }

   return input;
}
