/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "poison.h"

using checker::Outcome;

namespace {

// Visits the two outcomes of each trial that both results have.
template <typename Reference, typename Visit>
void
for_each_trial(Reference &reference, const Result &other, Visit visit)
{
   for (auto &[stage, execution] : reference.executions) {
      const auto found = other.executions.find(stage);
      if (found == other.executions.end())
         continue;

      for (std::size_t i = 0; i < std::min(execution.trials.size(), found->second.trials.size());
           ++i)
         visit(execution.trials[i].outcome, found->second.trials[i].outcome);
   }
}

} // namespace

bool
any_trial_differs(const Result &reference, const Result &candidate)
{
   bool any = false;

   for_each_trial(reference, candidate, [&](const Outcome &expected, const Outcome &actual) {
      any = any || compare(expected, actual).kind == checker::Verdict::Kind::Differed;
   });

   return any;
}

void
copy_poison(const Result &poisoned, Result &reference)
{
   for_each_trial(reference, poisoned, [](Outcome &expected, const Outcome &marked) {
      if (marked.end == Outcome::End::Poisoned)
         expected = marked;

      for (const auto &[name, value] : marked.outputs) {
         if (value == Outcome::poison)
            expected.outputs[name] = value;
      }
   });
}
