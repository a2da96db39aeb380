/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// The totals are in the form that Mesa's commit messages use.

#include <fmt/core.h>

#include "reports.h"
#include "support/text.h"

namespace {

std::string
paragraph(const std::string &lines)
{
   return lines.empty() ? "" : lines + "\n";
}

std::string
describe_files(const Run &run, const Comparison &comparison)
{
   std::string problems, changes;

   for (const Problem &problem : run.problems) {
      problems +=
         fmt::format("{}{}: {}: {}\n", to_string(problem.status),
                     problem.side == "both" ? "" : " " + problem.side, problem.file, problem.cause);
   }

   for (const ShaderPair &shader : comparison.shared) {
      if (shader.hurt())
         changes += fmt::format("HURT:   {} {}: {}\n", shader.id.file, shader.id.stage,
                                shader.describe_change());
   }

   for (const ShaderId &id : comparison.lost)
      changes += fmt::format("LOST:   {} {}\n", id.file, id.stage);
   for (const ShaderId &id : comparison.gained)
      changes += fmt::format("GAINED: {} {}\n", id.file, id.stage);

   return paragraph(problems) + paragraph(changes);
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
         if (part == "compile" || part == "backend" || part.find("_constants") != std::string::npos)
            text +=
               fmt::format("time {} in {}: {:.2f} ms\n", side_names[side], part, 1e3 * seconds);
      }
   }

   return paragraph(text);
}

std::string
describe_verification(const Verification &verification)
{
   std::string text = "\n";

   for (const auto &[reason, shaders] : verification.unjudged) {
      text +=
         fmt::format("unjudged: {} ({}{})\n", printable(reason), shaders.front(),
                     shaders.size() > 1 ? fmt::format(", and {} more", shaders.size() - 1) : "");
   }

   for (const auto &[file, stage, input, detail] : verification.differences)
      text += fmt::format("DIFFERENT: {}, {}, {}: {}\n", file, stage, input, printable(detail));

   return text +
          fmt::format(
             "verified shaders: {} agreed, {} differed, {} unjudged\n"
             "promoted constants whose change is noticed: {} of {} sampled ({} never read)\n",
             verification.agreed, verification.differences.size(), verification.unjudged_count(),
             verification.constants.noticed, verification.constants.sampled,
             verification.constants.never_read);
}

} // namespace

std::string
text_report(const Run &run, const Comparison &comparison)
{
   std::string text = run.listings + describe_files(run, comparison);

   for (const Total &total : add_up(comparison.all()))
      text += describe_total(total);

   text += describe_time(run);
   text += fmt::format("shared programs: {}\nLOST:   {}\nGAINED: {}\n", comparison.shared.size(),
                       comparison.lost.size(), comparison.gained.size());

   return run.verification ? text + describe_verification(*run.verification) : text;
}
