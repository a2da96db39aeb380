/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "verification.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "expected.h"

namespace {

using checker::Verdict;

// A shader agrees if some input was judged and none differed. Also returns the differing input.
std::pair<Verdict, std::string>
judge(Stage stage, const SpirvTest &test, const Result &reference, const Result &candidate)
{
   if (test.has_expected && candidate.draw_failure.empty() &&
       !candidate.executions.at(stage).trials.empty())
      return {compare_with_test(test, candidate.executions.at(stage).trials[0].outcome),
              "its test"};
   if (test.has_expected)
      return {{Verdict::Kind::Differed, "it cannot be run. " + candidate.draw_failure}, "its test"};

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
         return {verdict, fmt::format("draw {}, {} {}", trial.draw,
                                      stage == Stage::Compute ? "workgroup" : "lane", trial.lane)};

      if (verdict.kind == Verdict::Kind::Agreed && stage == Stage::Compute &&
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
Verification::add(const Namer &name, const Job &job, const Result &before, const Result &reference,
                  const Result &candidate)
{
   const std::set<Stage> stages = job.stages();
   const bool must_compile =
      before.status == Result::Status::Compiled || !job.pipeline.test.buffers.empty();

   if (candidate.status != Result::Status::Compiled) {
      if (must_compile && !stages.empty())
         differences.push_back(
            {name(*stages.begin()), "every stage", to_string(candidate.status), candidate.cause});
      return;
   }

   for (const Stage stage : stages) {
      const std::string file = name(stage), stage_name(names_of(stage).name);
      const auto [verdict, input] = judge(stage, job.pipeline.test, reference, candidate);

      if (verdict.kind == Verdict::Kind::Agreed) {
         ++agreed;
         expected += job.pipeline.test.has_expected;
      } else if (verdict.kind == Verdict::Kind::Differed) {
         differences.push_back({file, stage_name, input, verdict.detail});
      } else {
         unjudged[verdict.detail].emplace_back(file).append(", " + stage_name);
      }

      const auto found = candidate.executions.find(stage),
                 trusted = reference.executions.find(stage);
      if (found == candidate.executions.end())
         continue;

      const Execution &execution = found->second;
      const bool judged = verdict.kind != Verdict::Kind::Unjudged;
      unknown += !execution.unknown.empty() && (trusted == reference.executions.end() ||
                                                trusted->second.unknown != execution.unknown);
      constants.sampled += execution.constants.sampled;
      constants.never_read += execution.constants.never_read;
      constants.noticed += judged ? execution.constants.noticed : 0;
      tables.bytes += execution.tables.bytes;
      tables.read += judged ? execution.tables.read : 0;
   }
}

void
Verification::merge(const Verification &other)
{
   agreed += other.agreed;
   expected += other.expected;
   unknown += other.unknown;
   constants = {constants.sampled + other.constants.sampled,
                constants.noticed + other.constants.noticed,
                constants.never_read + other.constants.never_read};
   tables = {tables.bytes + other.tables.bytes, tables.read + other.tables.read};
   differences.insert(differences.end(), other.differences.begin(), other.differences.end());

   for (const auto &[reason, shaders] : other.unjudged)
      unjudged[reason].insert(unjudged[reason].end(), shaders.begin(), shaders.end());
}

unsigned
Verification::unjudged_count() const
{
   unsigned count = 0;
   for (const auto &entry : unjudged)
      count += entry.second.size();
   return count;
}
