/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "saved.h"

#include <filesystem>
#include <fstream>
#include <sstream>
#include <system_error>

#include <fmt/format.h>

#include "support/json.h"
#include "figures.h"
#include "statistics.h"

namespace {

std::string
lines_of_report(const nlohmann::json &report, const char *side)
{
   if (report.at("version") != 1)
      throw std::runtime_error("the report is from a newer version of this tool");

   std::string lines;

   for (const nlohmann::json &shader : report.at("shaders")) {
      const nlohmann::json &counts = shader.at(side);
      lines += fmt::format("{} - {} shader: {} inst", shader.at("file").get<std::string>(),
                           shader.at("stage").get<std::string>(),
                           counts.at(figure::instructions.name.data()).dump());

      for (const auto &item : counts.items()) {
         if (item.key() != figure::instructions.name && item.key() != figure::forced_moves.name)
            lines += fmt::format(", {} {}", item.value().dump(), item.key());
      }

      lines += "\n";
   }

   return lines;
}

} // namespace

std::string
read_saved_results(const std::string &path, const char *side)
{
   std::ifstream file(path, std::ios::binary);
   if (!file)
      throw std::system_error(errno, std::generic_category(), "cannot read " + path);

   std::ostringstream stream;
   stream << file.rdbuf();
   std::string text = stream.str();

   if (text.contains('\0'))
      throw std::runtime_error(path + " is binary or UTF-16; results must be UTF-8 text");

   try {
      if (std::filesystem::path(path).extension() == ".json")
         text = lines_of_report(parse_json(text), side);

      parse_saved_statistics(text);
      return text;
   } catch (const std::exception &error) {
      throw std::runtime_error(path + ", " + error.what());
   }
}
