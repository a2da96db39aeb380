/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "find_files.h"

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

} // namespace

bool
is_spirv(const fs::path &path)
{
   return boost::iequals(path.extension().string(), ".spv");
}

bool
is_shader(const fs::path &path)
{
   return is_spirv(path) || boost::iequals(path.extension().string(), ".shader_test");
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
      throw std::runtime_error("no .shader_test or .spv file found in " + boost::join(paths, ", "));

   std::vector<Input> inputs;

   for (const auto &[normal, file] : files) {
      const auto vertex = files.find(pipeline_name(normal) + ".vert.spv");
      const auto fragment = files.find(pipeline_name(normal) + ".frag.spv");
      const bool paired = vertex != files.end() && fragment != files.end();

      if (paired && normal == vertex->first)
         inputs.push_back({file, fragment->second});
      else if (!paired || normal != fragment->first)
         inputs.push_back({file});
   }

   return inputs;
}
