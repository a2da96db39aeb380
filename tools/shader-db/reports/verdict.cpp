/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "verdict.h"

#include <fmt/ranges.h>

#include "support/text.h"

using Level = Verdict::Level;

Verdict
reach_verdict(const Run &run, const Comparison &comparison)
{
   std::vector<std::string> different, lost, hurt, unjudged, unmeasured, gained;
   Verdict verdict;

   for (std::size_t side = 0; side < 2; ++side)
      verdict.facts.push_back(
         fmt::format("{}: {}", side_names[side], printable(run.origins[side])));

   if (run.files)
      verdict.facts.push_back(fmt::format("files: {} given, {} measured, {} not measured",
                                          run.files, run.files_measured,
                                          run.files - run.files_measured));

   verdict.facts.push_back(fmt::format("shared programs: {}", comparison.shared.size()));

   if (const auto &verification = run.verification) {
      for (const auto &[file, stage, input, detail] : verification->differences)
         different.push_back(
            fmt::format("DIFFERENT: {}, {}, {}: {}", file, stage, input, printable(detail)));

      for (const auto &[reason, shaders] : verification->unjudged) {
         for (const std::string &shader : shaders)
            unjudged.push_back(fmt::format("unjudged: {} ({})", printable(reason), shader));
      }

      verdict.facts.push_back(fmt::format("verified shaders: {} agreed, {} differed, {} unjudged",
                                          verification->agreed, different.size(), unjudged.size()));

      if (verification->expected)
         verdict.facts.push_back(
            fmt::format("agreed with their own tests: {}; with the reference: {}",
                        verification->expected, verification->agreed - verification->expected));

      const auto &[sampled, noticed, never_read] = verification->constants;
      verdict.facts.push_back(
         fmt::format("promoted constants whose change is noticed: {} of {} sampled ({} never read)",
                     noticed, sampled, never_read));
      verdict.facts.push_back(fmt::format("table bytes read: {} of {}", verification->tables.read,
                                          verification->tables.bytes));
   }

   for (const ShaderId &id : comparison.lost)
      lost.push_back(fmt::format("LOST:   {} {}", id.file, id.stage));
   for (const ShaderId &id : comparison.gained)
      gained.push_back(fmt::format("GAINED: {} {}", id.file, id.stage));

   for (const ShaderPair &shader : comparison.shared) {
      if (shader.hurt())
         hurt.push_back(fmt::format("HURT:   {} {}: {}", shader.id.file, shader.id.stage,
                                    shader.describe_change()));
   }

   for (const auto &[file, side, status, cause] : run.problems)
      unmeasured.push_back(fmt::format("{}{}: {}: {}", to_string(status),
                                       side == "both" ? "" : " " + side, file, cause));

   const Level unknown_level =
      run.verification && run.verification->unknown ? Level::Bad : Level::Doubtful;
   std::vector<std::string> summaries;

   for (Verdict::Finding finding :
        std::initializer_list<Verdict::Finding>{{Level::Bad, "differed", different},
                                                {Level::Bad, "lost", lost},
                                                {Level::Doubtful, "got worse", hurt},
                                                {unknown_level, "unjudged", unjudged},
                                                {Level::Doubtful, "not measured", unmeasured},
                                                {Level::Good, "gained", gained}}) {
      if (finding.items.empty())
         continue;

      finding.summary =
         summaries.emplace_back(fmt::format("{} {}", finding.items.size(), finding.summary));
      verdict.level = std::max(verdict.level, finding.level);
      verdict.findings.push_back(std::move(finding));
   }

   if (verdict.level == Level::Good)
      summaries.emplace_back("nothing got worse");
   if (!run.verification)
      summaries.emplace_back("results not verified");

   verdict.headline = fmt::format(
      "{}: {}", std::array{"PASS", "LOOK", "FAIL"}.at(static_cast<std::size_t>(verdict.level)),
      fmt::join(summaries, ", "));
   return verdict;
}
