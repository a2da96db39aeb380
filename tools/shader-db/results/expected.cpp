/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "expected.h"

#include <algorithm>

#include <fmt/format.h>

using checker::Outcome;
using checker::Verdict;

namespace {

// Varyings and pixels are numbered, and a longer number is a later one.
std::vector<std::int64_t>
exports_in_order(const Outcome &outcome)
{
   std::map<std::pair<std::size_t, std::string>, std::int64_t> sorted;

   for (const auto &[name, value] : outcome.outputs) {
      if (name.starts_with("varying ") || name.starts_with("pixel "))
         sorted[{name.size(), name}] = value;
   }

   std::vector<std::int64_t> values(sorted.size());
   std::ranges::transform(sorted, values.begin(), [](const auto &entry) { return entry.second; });
   return values;
}

} // namespace

Verdict
compare_with_test(const SpirvTest &test, const Outcome &outcome)
{
   Outcome expected, actual{outcome.end, outcome.reason, {}};
   const SpirvTest::Words &given = test.buffers[0];

   for (std::size_t i = 0; i < test.buffer.size(); ++i) {
      const std::string name = fmt::format("set 0 binding 0 byte {}", 4 * i);
      expected.outputs[name] = test.buffer[i];
      actual.outputs[name] = i < given.size() ? given[i] : 0;
   }

   for (const auto &[name, value] : outcome.outputs) {
      if (name.starts_with("set "))
         actual.outputs[name] = value;
   }

   // The driver may export more, such as a point's size.
   const std::vector<std::int64_t> exports = exports_in_order(outcome);
   auto next = exports.begin();

   for (std::size_t i = 0; i < test.exports.size() && outcome.end == Outcome::End::Finished;
        ++i, ++next) {
      if ((next = std::find(next, exports.end(), test.exports[i])) == exports.end())
         return {Verdict::Kind::Differed,
                 fmt::format("export {} is not {:#x}", i, test.exports[i])};
   }

   return compare(expected, actual);
}
