/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "verification.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "support/text.h"

namespace {

using checker::Verdict;

// A shader agrees if some input was judged and none differed. Also returns the differing input.
std::pair<Verdict, std::string>
judge(const std::string &stage, const Result &reference, const Result &candidate)
{
   if (reference.status != Result::Status::Compiled)
      return {{Verdict::Kind::Unjudged, "the reference does not compile"}, ""};
   if (!reference.draw_failure.empty())
      return {{Verdict::Kind::Unjudged, "the reference cannot be run: " + reference.draw_failure},
              ""};
   if (!candidate.draw_failure.empty())
      return {{Verdict::Kind::Differed, candidate.draw_failure}, "the draws"};

   const Execution &expected = reference.executions.at(stage),
                   &actual = candidate.executions.at(stage);

   if (expected.not_run != actual.not_run && !actual.not_run.empty() && !expected.trials.empty())
      return {{Verdict::Kind::Differed, actual.not_run}, "the draws"};
   if (!actual.not_run.empty() || !expected.not_run.empty())
      return {{Verdict::Kind::Unjudged, std::max(actual.not_run, expected.not_run)}, ""};

   Verdict overall{Verdict::Kind::Unjudged, ""};

   for (std::size_t i = 0; i < actual.trials.size(); ++i) {
      const Trial &trial = expected.trials.at(i);
      Verdict verdict = checker::compare(trial.outcome, actual.trials[i].outcome);

      if (verdict.kind == Verdict::Kind::Differed)
         return {verdict,
                 fmt::format("draw {}, {} {}", trial.draw,
                             stage == "compute shader" ? "workgroup" : "lane", trial.lane)};

      if (verdict.kind == Verdict::Kind::Agreed && stage == "compute shader" &&
          trial.outcome.outputs.empty())
         verdict = {Verdict::Kind::Unjudged, "it writes nothing on these inputs"};

      if (overall.kind != Verdict::Kind::Agreed)
         overall = verdict;
   }

   // Other inputs cannot vouch for code that the checker did not understand.
   return {actual.unknown.empty() ? overall : Verdict{Verdict::Kind::Unjudged, actual.unknown}, ""};
}

} // namespace

void
Verification::add(const Input &files, const Job &job, const Result &reference,
                  const Result &candidate)
{
   if (candidate.status != Result::Status::Compiled)
      return;

   for (const std::string &stage : job.stages()) {
      const std::string file = printable(stage == "fragment shader" ? files.back() : files.front());
      const auto [verdict, input] = judge(stage, reference, candidate);

      if (verdict.kind == Verdict::Kind::Agreed)
         ++agreed;
      else if (verdict.kind == Verdict::Kind::Differed)
         differences.push_back({file, stage, input, verdict.detail});
      else
         unjudged[verdict.detail].emplace_back(file).append(", " + stage);

      const auto found = candidate.executions.find(stage);
      if (found == candidate.executions.end())
         continue;

      const Execution &execution = found->second;
      unknown += !execution.unknown.empty();
      constants.sampled += execution.constants.sampled;
      constants.never_read += execution.constants.never_read;
      constants.noticed +=
         verdict.kind == Verdict::Kind::Unjudged ? 0 : execution.constants.noticed;
   }
}

void
Verification::sort()
{
   std::stable_sort(differences.begin(), differences.end(),
                    [](const Difference &a, const Difference &b) { return a.file < b.file; });

   for (auto &entry : unjudged)
      std::sort(entry.second.begin(), entry.second.end());
}

unsigned
Verification::unjudged_count() const
{
   unsigned count = 0;
   for (const auto &entry : unjudged)
      count += entry.second.size();
   return count;
}
