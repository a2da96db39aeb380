/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include <nlohmann/json.hpp>

#include "reports.h"
#include "verdict.h"

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ShaderId, file, stage)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Total, name, before, after, affected_before, affected_after,
                                   helped, hurt)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Verification::Difference, file, stage, input, detail)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ConstantCoverage, sampled, noticed, never_read)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TableCoverage, bytes, read)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Verification, agreed, expected, differences, unjudged, constants,
                                   tables)

std::string
json_report(const Run &run, const Comparison &comparison)
{
   using nlohmann::json;
   json report = {
      {"version", 1},
      {"verdict", reach_verdict(run, comparison).headline},
      {"totals", add_up(comparison.all())},
      {"shaders", json::array()},
      {"lost", comparison.lost},
      {"gained", comparison.gained},
      {"problems", json::array()},
   };

   for (const auto &[id, before, after] : comparison.shared) {
      report["shaders"].push_back(
         {{"file", id.file}, {"stage", id.stage}, {"before", before}, {"after", after}});
   }

   for (const auto &[file, side, status, cause] : run.problems) {
      report["problems"].push_back(
         {{"file", file}, {"side", side}, {"status", to_string(status)}, {"cause", cause}});
   }

   if (run.verification)
      report["verification"] = *run.verification;
   if (!run.seconds[1].empty())
      report["seconds"] = {{"before", run.seconds[0]}, {"after", run.seconds[1]}};

   return report.dump(1, ' ', false, json::error_handler_t::replace) + "\n";
}
