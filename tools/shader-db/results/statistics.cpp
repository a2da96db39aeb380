/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "statistics.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <vector>

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

#include "inputs/stage.h"
#include "support/text.h"
#include "figures.h"

namespace {

struct Line {
   unsigned number;
   ShaderId id;
   Counts counts;
   bool ends_well = false;
};

[[noreturn]] void
refuse(unsigned line_number, const std::string &cause)
{
   throw std::runtime_error(fmt::format("line {}: {}", line_number, cause));
}

std::vector<std::string>
split(std::string_view text, const char *separators)
{
   std::vector<std::string> parts;
   return boost::split(parts, text, boost::is_any_of(separators));
}

// Reads "12 inst", or several at once as in "0:0 spills:fills".
bool
parse_item(const std::string &item, Line &line)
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
      if (parsed.ec != std::errc() || parsed.ptr != end || value < 0 || value >> 40 ||
          names[i].empty())
         return false;

      const Figure figure = find_figure(names[i]);
      line.counts[printable(figure.name)] = value;
      line.ends_well = figure.is(Figure::EndsLine);
   }

   return numbers.size() == names.size();
}

// Statistics start with the count of instructions. A warning may look like them up to there.
bool
starts_statistics(std::string_view text)
{
   Line line{};
   const std::string item = boost::trim_copy(std::string(text.substr(0, text.find(", "))));
   return parse_item(boost::erase_all_copy(boost::erase_all_copy(item, ","), "."), line) &&
          line.counts.contains(figure::instructions.name);
}

std::optional<Line>
parse_line(std::string_view text, unsigned number)
{
   constexpr std::string_view before_stage = " - ", after_stage = " shader: ";

   // From the right, because the path may contain anything.
   const std::size_t stage_end = text.rfind(after_stage);
   const std::size_t file_end = text.substr(0, stage_end).rfind(before_stage);

   if (stage_end == std::string_view::npos || file_end == std::string_view::npos ||
       !starts_statistics(text.substr(stage_end + after_stage.size())))
      return std::nullopt;

   const std::string_view file = text.substr(0, file_end);
   Line line{number,
             shader_id(file, text.substr(0, stage_end).substr(file_end + before_stage.size())),
             {}};

   if (const std::size_t inner = file.find(after_stage);
       inner != std::string_view::npos &&
       starts_statistics(file.substr(inner + after_stage.size())))
      refuse(number, "the line was cut, and another follows on from it");

   for (const std::string &item : split(text.substr(stage_end + after_stage.size()), ",")) {
      if (!parse_item(boost::trim_copy(item), line))
         refuse(number, fmt::format("\"{}\" is not a count and a name; was the line cut?",
                                    printable(item.substr(0, 80))));
   }

   return line;
}

bool
looks_like_statistics(std::string_view text)
{
   const std::vector<std::string> items = split(text, ",");
   Line ignored{};

   return std::ranges::count_if(items, [&](const std::string &item) {
             ignored.counts.clear();
             return parse_item(boost::to_lower_copy(boost::trim_copy(item)), ignored) &&
                    is_known_figure(ignored.counts.begin()->first);
          }) >= 2;
}

std::vector<Line>
parse_lines(const std::vector<std::string_view> &texts)
{
   std::vector<Line> lines;

   for (std::size_t i = 0; i < texts.size(); ++i) {
      std::optional<Line> line = parse_line(texts[i], i + 1);

      if (line && !looks_like_statistics(line->id.file))
         lines.push_back(std::move(*line));
      else if (looks_like_statistics(texts[i]))
         refuse(
            i + 1,
            "the line is damaged: it has counts, but does not start with \"PATH - STAGE shader: N inst\"");
   }

   return lines;
}

Statistics
gather(std::vector<Line> lines)
{
   Statistics statistics;
   std::map<ShaderId, unsigned> repeats;

   for (Line &line : lines) {
      Counts &counts = line.counts;
      const auto all = counts.find(figure::constant_moves.name);
      const auto avoidable = counts.find(figure::avoidable_moves.name);

      // Some saved results count avoidable moves before pairing.
      if (all != counts.end() && avoidable != counts.end()) {
         avoidable->second = std::min(avoidable->second, all->second);
         counts.emplace(figure::forced_moves.name, all->second - avoidable->second);
      }

      const unsigned repeat = repeats[line.id]++;
      statistics[{line.id.file, line.id.stage, repeat}] = std::move(counts);
   }

   return statistics;
}

// Within one run, Mesa gives every shader the same figures.
void
check_none_cut(const std::vector<Line> &lines)
{
   const auto fewer = [](const Line &a, const Line &b) {
      return a.counts.size() < b.counts.size();
   };
   const Line &fullest = *std::ranges::max_element(lines, fewer);

   for (const Line &line : lines) {
      // The driver compiles nothing for an empty shader, so our own counts are missing.
      if (line.ends_well && line.counts.find(figure::instructions.name)->second == 0)
         continue;

      for (const auto &entry : fullest.counts) {
         if (!line.counts.contains(entry.first))
            refuse(line.number, fmt::format("there is no count of {}, as line {} has; the line was "
                                            "cut, or is from another run",
                                            entry.first, fullest.number));
      }
   }
}

// A file may compile a stage more than once, but only a second run repeats all of its stages.
void
check_one_run(const std::vector<Line> &lines)
{
   std::map<std::string, std::map<std::string, std::vector<std::size_t>>> files;

   for (std::size_t i = 0; i < lines.size(); ++i)
      files[lines[i].id.file][lines[i].id.stage].push_back(i);

   for (const auto &[file, stages] : files) {
      const std::vector<std::size_t> &places = stages.begin()->second;
      const bool all_repeat =
         std::ranges::all_of(stages, [](const auto &stage) { return stage.second.size() > 1; });

      if (all_repeat &&
          (stages.size() > 1 || files.size() == 1 || places.back() - places[0] >= places.size()))
         refuse(lines[places[1]].number, file + " appears again; a second run was appended");
   }
}

} // namespace

ShaderId
shader_id(std::string_view file, std::string_view stage)
{
   const std::optional<Stage> known = find_stage(stage);
   return {printable(std::filesystem::path(file).lexically_normal().string()),
           printable(known ? names_of(*known).abbreviation : stage)};
}

bool
ShaderId::operator<(const ShaderId &other) const
{
   return std::tie(file, stage, repeat) < std::tie(other.file, other.stage, other.repeat);
}

Statistics
parse_statistics(std::string_view text)
{
   return gather(parse_lines(split_lines(text)));
}

Statistics
parse_saved_statistics(std::string_view text)
{
   const std::vector<std::string_view> texts = split_lines(text);
   std::vector<Line> lines = parse_lines(texts);

   // Editors may drop the last newline, but only from a whole line.
   if (!texts.empty() && text.back() != '\n' && text.back() != '\r' &&
       texts.back().find_first_not_of(" \t") != std::string_view::npos &&
       (lines.empty() || lines.back().number != texts.size() || !lines.back().ends_well))
      refuse(texts.size(), "the file was cut in mid-line");

   if (lines.empty())
      throw std::runtime_error("no line has the form \"PATH - STAGE shader: ...\"");

   check_none_cut(lines);
   check_one_run(lines);
   return gather(std::move(lines));
}
