/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// The totals are in the form that Mesa's commit messages use.

#include <fmt/ranges.h>

#include "reports.h"
#include "verdict.h"

namespace {

std::string
paragraph(const std::string &lines)
{
   return lines.empty() ? "" : lines + "\n";
}

std::string
describe_listings(const Run &run)
{
   std::string text;

   for (const auto &[file, label, side, code] : run.listings) {
      const std::optional<Stage> stage = find_stage(label);
      text += fmt::format("{}, {}, {}:\n{}\n", file, stage ? names_of(*stage).name : label,
                          side_names[side], code);
   }

   return text;
}

std::string
describe_total(const Total &total)
{
   const auto change = [](std::int64_t before, std::int64_t after) {
      return fmt::format("{} -> {} ({})", before, after,
                         percent_change(static_cast<double>(before), static_cast<double>(after)));
   };

   return fmt::format("total {0} in shared programs: {1}\n{0} in affected programs: {2}\n"
                      "helped: {3}\nHURT: {4}\n\n",
                      total.name, change(total.before, total.after),
                      change(total.affected_before, total.affected_after), total.helped,
                      total.hurt);
}

std::string
describe_time(const Run &run)
{
   std::string text;

   for (std::size_t side = 0; side < 2; ++side) {
      for (const auto &[part, seconds] : run.seconds[side]) {
         if (part == "compile" || part == "backend" || part.contains("_constants"))
            text +=
               fmt::format("time {} in {}: {:.2f} ms\n", side_names[side], part, 1e3 * seconds);
      }
   }

   return paragraph(text);
}

} // namespace

std::string
text_report(const Run &run, const Comparison &comparison)
{
   const Verdict verdict = reach_verdict(run, comparison);
   std::string text = fmt::format("{}\n{}\n\n", verdict.headline, fmt::join(verdict.facts, "\n"));
   std::vector<std::string> unchanged;

   for (const Verdict::Finding &finding : verdict.findings)
      text += fmt::format("{}\n\n", fmt::join(finding.items, "\n"));

   for (const Total &total : add_up(comparison.all())) {
      if (total.helped || total.hurt)
         text += describe_total(total);
      else
         unchanged.push_back(total.name);
   }

   if (!unchanged.empty())
      text += fmt::format("unchanged: {}\n\n", fmt::join(unchanged, ", "));

   text += describe_time(run) + describe_listings(run);
   return text +
          fmt::format("LOST:   {}\nGAINED: {}\n", comparison.lost.size(), comparison.gained.size());
}
