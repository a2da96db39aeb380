/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "find_files.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <stdexcept>

#include <boost/algorithm/string.hpp>

namespace fs = std::filesystem;

namespace {

// Follows links, so it remembers the folders it has seen. One that cannot be listed is returned
// like a file, to be reported with its cause.
void
walk(const fs::path &folder, std::set<fs::path> &seen, std::set<std::string> &files)
{
   std::error_code error;
   if (!seen.insert(fs::canonical(folder, error)).second)
      return;

   const std::set<fs::path> entries(fs::directory_iterator(folder, error), {});
   if (error)
      files.insert(folder / "*");

   for (const fs::path &entry : entries) {
      if (fs::is_directory(entry, error))
         walk(entry, seen, files);
      else if (boost::iequals(entry.extension().string(), ".shader_test"))
         files.insert(entry);
   }
}

} // namespace

std::vector<std::string>
find_shader_tests(const std::vector<std::string> &paths)
{
   std::set<fs::path> seen;
   std::set<std::string> files;

   for (const std::string &path : paths) {
      if (!fs::exists(path))
         throw std::runtime_error(path + " does not exist");

      if (fs::is_directory(path))
         walk(path, seen, files);
      else
         files.insert(path);
   }

   if (files.empty())
      throw std::runtime_error("no .shader_test file found in " + boost::join(paths, ", "));

   return {files.begin(), files.end()};
}
