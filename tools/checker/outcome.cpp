/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "outcome.h"

#include <fmt/format.h>

namespace checker {
namespace {

std::string
describe(const Outcome &outcome, const std::string &output)
{
   const auto found = outcome.outputs.find(output);

   if (found == outcome.outputs.end())
      return "not written";

   return found->second == Outcome::poison ? "undefined" : fmt::format("{:#x}", found->second);
}

} // namespace

Verdict
compare(const Outcome &reference, const Outcome &candidate)
{
   using End = Outcome::End;
   using Kind = Verdict::Kind;

   if (reference.end != End::Finished)
      return {Kind::Unjudged, reference.reason};
   if (candidate.end != End::Finished)
      return {candidate.end == End::Unknown ? Kind::Unjudged : Kind::Differed, candidate.reason};

   const auto differ = [&](const std::string &output) -> Verdict {
      return {Kind::Differed,
              fmt::format("{} is {}, expected {}", output, describe(candidate, output),
                          describe(reference, output))};
   };

   bool any_defined = reference.outputs.empty();

   for (const auto &[output, expected] : reference.outputs) {
      const auto actual = candidate.outputs.find(output);

      if (expected == Outcome::poison)
         continue;
      if (actual == candidate.outputs.end() || actual->second != expected)
         return differ(output);

      any_defined = true;
   }

   for (const auto &entry : candidate.outputs) {
      if (!reference.outputs.count(entry.first))
         return differ(entry.first);
   }

   return any_defined ? Verdict{Kind::Agreed, ""} : Verdict{Kind::Unjudged, "no defined output"};
}

} // namespace checker
