/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "find_files.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <stdexcept>

#include <boost/algorithm/string.hpp>

#include "spirv.h"

namespace fs = std::filesystem;

namespace {

// As the user spelled them, by their normal form
using Files = std::map<std::string, std::string>;

void
add(Files &files, const fs::path &path)
{
   files.try_emplace(path.lexically_normal(), path);
}
// Follows links, so it remembers the folders it has seen. One that cannot be listed is returned
// like a file, to be reported with its cause.
void
walk(const fs::path &folder, std::set<fs::path> &seen, Files &files)
{
   std::error_code error;
   if (!seen.insert(fs::canonical(folder, error)).second)
      return;

   const std::set<fs::path> entries(fs::directory_iterator(folder, error), {});
   if (error)
      add(files, folder / "*");

   for (const fs::path &entry : entries) {
      if (fs::is_directory(entry, error))
         walk(entry, seen, files);
      else if (is_shader(entry))
         add(files, entry);
   }
}

// The graphics stage in NAME.STAGE.spv
std::optional<Stage>
stage_of_file(const fs::path &path)
{
   const std::optional<Stage> stage = find_stage(path.stem().extension().string());
   return path.extension() == ".spv" && stage != Stage::Compute ? stage : std::nullopt;
}

} // namespace

bool
is_spirv(const fs::path &path)
{
   std::uint32_t magic = 0;

   if (std::error_code ignored; fs::is_regular_file(path, ignored))
      std::ifstream(path, std::ios::binary).read(reinterpret_cast<char *>(&magic), sizeof(magic));

   return magic == 0x07230203 || boost::iequals(path.extension().string(), ".spv");
}

bool
is_fossilize(const fs::path &path)
{
   return boost::iequals(path.extension().string(), ".foz");
}

bool
is_shader(const fs::path &path)
{
   return boost::iequals(path.extension().string(), ".shader_test") || is_fossilize(path) ||
          is_spirv(path);
}

std::vector<Input>
find_inputs(const std::vector<std::string> &paths)
{
   std::set<fs::path> seen;
   Files files;

   for (const std::string &path : paths) {
      if (!fs::exists(path))
         throw std::runtime_error(path + " does not exist");

      if (fs::is_directory(path))
         walk(path, seen, files);
      else
         add(files, path);
   }

   if (files.empty())
      throw std::runtime_error("no .shader_test file or SPIR-V module found in " +
                               boost::join(paths, ", "));

   std::vector<Input> inputs;
   std::map<std::string, std::size_t> pipelines; // Places in the list, by name

   for (const auto &[normal, file] : files) {
      const std::optional<Stage> stage = stage_of_file(normal);
      const auto place = pipelines.find(pipeline_name(normal));

      if (stage && place != pipelines.end()) {
         inputs[place->second].push_back(file);
         continue;
      }

      if (stage)
         pipelines[pipeline_name(normal)] = inputs.size();

      inputs.push_back({file});
   }

   for (Input &input : inputs) {
      std::ranges::sort(
         input, [](const auto &a, const auto &b) { return stage_of_file(a) < stage_of_file(b); });
   }

   return inputs;
}

const std::string &
file_of(const Input &input, Stage stage)
{
   const auto found = std::ranges::find_if(
      input, [&](const std::string &file) { return stage_of_file(file) == stage; });
   return found == input.end() ? input.front() : *found;
}
