/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "comparison.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

std::int64_t
ShaderPair::change(const std::string &name) const
{
   return before.count(name) && after.count(name) ? after.at(name) - before.at(name) : 0;
}

Comparison::Comparison(const Statistics &before, Statistics after)
{
   for (const auto &[id, counts] : before) {
      if (auto match = after.extract(id))
         shared.push_back({id, counts, std::move(match.mapped())});
      else
         lost.push_back(id);
   }

   for (const auto &entry : after)
      gained.push_back(entry.first);
}

std::vector<Total>
add_up(const std::vector<const ShaderPair *> &shaders)
{
   std::vector<Total> totals;

   for (const std::string name : {"instructions", "bytes", "registers", "uniforms", "threads",
                                  "constant halves", "constant moves", "constant moves in loops",
                                  "forced moves", "avoidable moves", "weighted avoidable moves"}) {
      Total total{name};
      bool reported = false;

      for (const ShaderPair *shader : shaders) {
         if (!shader->before.count(name) || !shader->after.count(name))
            continue;

         const std::int64_t before = shader->before.at(name), after = shader->after.at(name);
         reported = true;
         total.before += before;
         total.after += after;

         if (before != after) {
            total.affected_before += before;
            total.affected_after += after;
            ++((after > before) == (name == "threads") ? total.helped : total.hurt);
         }
      }

      if (reported)
         totals.push_back(total);
   }

   return totals;
}

std::vector<const ShaderPair *>
Comparison::all() const
{
   std::vector<const ShaderPair *> shaders(shared.size());
   std::transform(shared.begin(), shared.end(), shaders.begin(),
                  [](const ShaderPair &shader) { return &shader; });
   return shaders;
}

std::string
percent_change(double before, double after)
{
   if (before == 0)
      return after == 0 ? "0.00%" : "from none";

   return fmt::format("{:.2f}%", 100 * (after - before) / before);
}
