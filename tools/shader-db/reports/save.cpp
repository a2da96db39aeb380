/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "save.h"

#include <csignal>
#include <fstream>
#include <system_error>

#include <unistd.h>

#include "inputs/find_files.h"

namespace fs = std::filesystem;

namespace {

fs::path
draft_of(const fs::path &path)
{
   return path.string() + ".part" + std::to_string(getpid());
}

} // namespace

void
prepare_to_save(const fs::path &path, const std::vector<std::string> &in_use)
{
   // With its own name forgotten, an option takes the first shader's.
   if (is_shader(path))
      throw std::runtime_error(path.string() +
                               " is named like a shader, so it will not be written");

   const fs::path place = fs::weakly_canonical(fs::absolute(path));

   for (const std::string &other : in_use) {
      std::error_code unknown;

      if (fs::equivalent(path, other, unknown) || place == fs::absolute(other).lexically_normal())
         throw std::runtime_error(path.string() + " would replace " + other +
                                  ", which this run uses");
   }
   const fs::path folder = fs::absolute(path).parent_path();
   std::error_code error;
   fs::create_directories(folder, error);

   if (error || access(folder.c_str(), W_OK))
      throw std::system_error(error ? error.value() : errno, std::generic_category(),
                              "cannot write to " + folder.string());

   // Renaming would replace a folder or a device, not write to it.
   if (fs::exists(path) && !fs::is_regular_file(path))
      throw std::runtime_error(path.string() + " is not a regular file");
}

void
save(const std::map<fs::path, std::string> &files)
{
   // An interrupt waits until the files belong together again.
   sigset_t all, previous;
   sigfillset(&all);
   sigprocmask(SIG_BLOCK, &all, &previous);

   for (const auto &[path, contents] : files) {
      if (!(std::ofstream(draft_of(path), std::ios::binary) << contents << std::flush)) {
         const int error = errno;

         for (const auto &file : files)
            fs::remove(draft_of(file.first));

         throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
      }
   }

   for (const auto &file : files)
      fs::rename(draft_of(file.first), file.first);

   sigprocmask(SIG_SETMASK, &previous, nullptr);
}

void
print(const std::string &text)
{
   if (std::fwrite(text.data(), 1, text.size(), stdout) < text.size() || std::fflush(stdout))
      throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}
