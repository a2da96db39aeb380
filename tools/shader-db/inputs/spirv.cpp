/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "spirv.h"

#include <cstring>

#include <boost/algorithm/string.hpp>
#include <nlohmann/json.hpp>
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
   spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);
   tools.SetMessageConsumer(
      [&](spv_message_level_t, const char *, const spv_position_t &, const char *message) {
         complaint = complaint.empty() ? message : complaint;
      });

   if (!tools.Validate(words.data(), words.size(), options))
      throw BadFile("invalid SPIR-V: " + complaint.substr(0, complaint.find('\n')));

   return words;
}

Specialization
read_settings(const fs::path &path, SpirvPipeline &pipeline)
try {
   Specialization values;

   if (!fs::exists(fs::symlink_status(path)))
      return values;

   using Object = std::map<std::string, nlohmann::json>;
   const auto settings = nlohmann::json::parse(read_input(path), nullptr, true, true).get<Object>();

   for (const auto &[key, setting] : settings) {
      if (key == "robustness") {
         pipeline.robust = setting.get<bool>();
      } else if (key == "specialization") {
         for (const auto &[id, value] : setting.get<Object>()) {
            if (id.empty() || id.size() > 9 || !boost::all(id, boost::is_digit()))
               throw BadFile("\"" + id + "\" is not the number of a constant");

            values[std::stoul(id)] = value.is_boolean() ? value.get<bool>() : value.get<double>();
         }
      } else {
         throw BadFile("unknown setting \"" + key + "\"");
      }
   }

   return values;
} catch (const std::exception &error) {
   throw BadFile(path.filename().string() + ": " + error.what());
}

} // namespace

std::string
pipeline_name(const fs::path &module)
{
   fs::path name = fs::path(module).replace_extension();
   const std::string stage = boost::to_lower_copy(name.extension().string());
   return stage == ".comp" || stage == ".vert" || stage == ".frag" ? name.replace_extension()
                                                                   : name;
}

fs::path
settings_path(const fs::path &module)
{
   return pipeline_name(module) + ".pipeline.json";
}

SpirvPipeline
read_spirv(const std::vector<std::string> &modules)
{
   SpirvPipeline pipeline;
   const Specialization values = read_settings(settings_path(modules.front()), pipeline);

   for (const std::string &path : modules) {
      try {
         const std::string code = read_input(path);
         reflect(code, validate(code), values, pipeline);
      } catch (const std::runtime_error &error) {
         const std::string which = fs::path(path).filename();
         throw BadFile((modules.size() > 1 ? which + ": " : "") + error.what());
      }
   }

   return pipeline;
}
