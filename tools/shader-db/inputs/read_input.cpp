/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "read_input.h"

#include <fstream>

#include <fmt/format.h>

std::string
read_input(const std::filesystem::path &path)
{
   constexpr std::size_t max_size = 16 << 20;
   std::error_code error;
   const std::uintmax_t size = std::filesystem::file_size(path, error);

   if (error == std::errc::not_supported)
      throw BadFile("cannot read the file: it is not a regular file");
   if (error)
      throw BadFile("cannot read the file: " + error.message());
   if (size > max_size)
      throw BadFile(fmt::format("the file is over the limit of {} MiB", max_size >> 20));

   std::string bytes(size, '\0');
   if (!std::ifstream(path, std::ios::binary)
           .read(bytes.data(), static_cast<std::streamsize>(size)))
      throw BadFile("cannot read the file: " + std::generic_category().message(errno));

   return bytes;
}
