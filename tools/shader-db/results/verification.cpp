/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "verification.h"

#include <algorithm>
#include <set>
#include <utility>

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

   const auto &actual = candidate.executions.at(stage).outcomes;
   Verdict overall{Verdict::Kind::Unjudged, ""};

   for (const auto &[input, expected] : reference.executions.at(stage).outcomes) {
      if (!actual.count(input))
         continue;

      const Verdict verdict = checker::compare(expected, actual.at(input));

      if (verdict.kind == Verdict::Kind::Differed)
         return {verdict, input};

      // Other inputs cannot vouch for code that the checker did not understand.
      if (actual.at(input).end == checker::Outcome::End::Unknown)
         return {{Verdict::Kind::Unjudged, actual.at(input).reason}, ""};

      if (overall.kind != Verdict::Kind::Agreed)
         overall = verdict;
   }

   return {overall, ""};
}

} // namespace

void
Verification::add(const std::string &file, const Job &job, const Result &reference,
                  const Result &candidate)
{
   if (candidate.status != Result::Status::Compiled)
      return;

   std::set<std::string> stages;
   for (const ShaderTest::Section &section : job.test.sections)
      stages.insert(section.name);

   for (const std::string &stage : stages) {
      const auto [verdict, input] = judge(stage, reference, candidate);

      if (verdict.kind == Verdict::Kind::Agreed)
         ++agreed;
      else if (verdict.kind == Verdict::Kind::Differed)
         differences.push_back({file, stage, input, verdict.detail});
      else
         unjudged[verdict.detail].emplace_back(file).append(", " + stage);

      if (const auto found = candidate.executions.find(stage);
          found != candidate.executions.end()) {
         constant_reads += found->second.constant_reads;
         exercised_reads +=
            verdict.kind == Verdict::Kind::Unjudged ? 0 : found->second.exercised_reads;
      }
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
