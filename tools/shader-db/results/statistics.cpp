/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "statistics.h"

#include <charconv>
#include <stdexcept>
#include <tuple>
#include <vector>

#include <boost/algorithm/string.hpp>
#include <fmt/core.h>

#include "support/text.h"

namespace {

const std::map<std::string, std::string> synonyms = {
   {"inst", "instructions"},       {"instrs", "instructions"}, {"code size", "bytes"},
   {"halfregs", "registers"},      {"gprs", "registers"},      {"MESA_SHADER_VERTEX", "VS"},
   {"MESA_SHADER_FRAGMENT", "FS"},
};

std::string
canonical(const std::string &name)
{
   const auto found = synonyms.find(name);
   return found == synonyms.end() ? name : found->second;
}

std::vector<std::string>
split(std::string_view text, const char *separators)
{
   std::vector<std::string> parts;
   return boost::split(parts, text, boost::is_any_of(separators));
}

// Reads "12 inst", or several at once as in "0:0 spills:fills".
bool
parse_item(const std::string &item, Counts &counts)
{
   const std::size_t space = item.find(' ');
   if (space == std::string::npos)
      return false;

   const auto numbers = split(item.substr(0, space), ":");
   const auto names = split(item.substr(space + 1), ":");

   for (std::size_t i = 0; i < numbers.size() && i < names.size(); ++i) {
      const char *end = numbers[i].data() + numbers[i].size();
      std::int64_t value = 0;
      const auto parsed = std::from_chars(numbers[i].data(), end, value);

      // The bound keeps totals from overflowing.
      if (parsed.ec != std::errc() || parsed.ptr != end || value < 0 || value >> 40)
         return false;

      counts[canonical(names[i])] = value;
   }

   return numbers.size() == names.size();
}

} // namespace

bool
ShaderId::operator<(const ShaderId &other) const
{
   return std::tie(file, stage, repeat) < std::tie(other.file, other.stage, other.repeat);
}

Statistics
parse_statistics(std::string_view text)
{
   constexpr std::string_view before_stage = " - ", after_stage = " shader: ";
   Statistics statistics;
   std::map<ShaderId, unsigned> repeats;
   unsigned line_number = 0;

   for (const std::string_view line : split_lines(text)) {
      ++line_number;

      // From the right, because the path may contain anything.
      const std::size_t stage_end = line.rfind(after_stage);
      const std::size_t file_end = line.substr(0, stage_end).rfind(before_stage);

      if (stage_end == std::string_view::npos || file_end == std::string_view::npos)
         continue;

      ShaderId id{
         printable(line.substr(0, file_end)),
         canonical(printable(line.substr(0, stage_end).substr(file_end + before_stage.size())))};
      id.repeat = repeats[id]++;
      Counts &counts = statistics[id];

      for (const std::string &item : split(line.substr(stage_end + after_stage.size()), ",")) {
         if (!parse_item(boost::trim_copy(item), counts)) {
            throw std::runtime_error(fmt::format("line {}: \"{}\" is not a count and a name",
                                                 line_number, printable(item.substr(0, 80))));
         }
      }

      if (counts.count("constant moves") && counts.count("avoidable moves"))
         counts["forced moves"] = counts["constant moves"] - counts["avoidable moves"];
   }

   return statistics;
}
