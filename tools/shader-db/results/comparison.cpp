/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "comparison.h"

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

namespace {

bool
is_worse(const Figure &figure, std::int64_t change)
{
   return figure.is(Figure::MoreIsBetter) ? change < 0 : change > 0;
}

} // namespace

std::int64_t
ShaderPair::change(const Figure &figure) const
{
   const auto old_count = before.find(figure.name), new_count = after.find(figure.name);
   return old_count == before.end() || new_count == after.end()
             ? 0
             : new_count->second - old_count->second;
}

bool
ShaderPair::hurt() const
{
   return std::ranges::any_of(figures, [&](const Figure &figure) {
      return figure.is(Figure::Gates) && is_worse(figure, change(figure));
   });
}

std::string
ShaderPair::describe_losses() const
{
   std::vector<std::string> parts;

   for (const auto &entry : before) {
      if (const Figure figure = find_figure(entry.first); is_worse(figure, change(figure)))
         parts.push_back(fmt::format("{:+} {}", change(figure), figure.name));
   }

   return fmt::to_string(fmt::join(parts, ", "));
}

std::string
ShaderPair::describe_change() const
{
   std::vector<std::string> parts;

   for (const Figure &figure : figures) {
      const bool always =
         figure.name == figure::instructions.name || figure.name == figure::threads.name;

      if (figure.is(Figure::Gates) && (always || change(figure)))
         parts.push_back(fmt::format("{:+} {}", change(figure), figure.name));
   }

   return fmt::to_string(fmt::join(parts, ", "));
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
   std::map<std::string, Total, std::less<>> by_name;

   for (const ShaderPair *shader : shaders) {
      for (const auto &[name, before] : shader->before) {
         const auto found = shader->after.find(name);
         if (found == shader->after.end())
            continue;

         const std::int64_t after = found->second;
         Total &total = by_name.try_emplace(name, Total{name}).first->second;
         total.before += before;
         total.after += after;

         if (before != after) {
            total.affected_before += before;
            total.affected_after += after;
            ++(is_worse(find_figure(name), after - before) ? total.hurt : total.helped);
         }
      }
   }

   std::vector<Total> totals;

   for (const Figure &figure : figures) {
      if (auto known = by_name.extract(std::string(figure.name)))
         totals.push_back(known.mapped());
   }

   for (const auto &unknown : by_name)
      totals.push_back(unknown.second);

   return totals;
}

std::vector<const ShaderPair *>
Comparison::all() const
{
   std::vector<const ShaderPair *> shaders(shared.size());
   std::ranges::transform(shared, shaders.begin(),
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

double
ShaderPair::instruction_percent() const
{
   const auto difference = static_cast<double>(change(figure::instructions));
   return difference == 0
             ? 0
             : 100 * difference /
                  std::max(static_cast<double>(before.find(figure::instructions.name)->second),
                           1.0);
}

std::vector<const ShaderPair *>
Comparison::most_changed(std::size_t count, bool longer) const
{
   std::vector<const ShaderPair *> shaders = all();
   const auto growth = [&](const ShaderPair *shader) {
      return shader->instruction_percent() * (longer ? 1 : -1);
   };

   std::ranges::stable_sort(shaders,
                            [&](const auto *a, const auto *b) { return growth(a) > growth(b); });
   shaders.erase(
      std::ranges::find_if(shaders, [&](const auto *shader) { return growth(shader) <= 0; }),
      shaders.end());
   shaders.resize(std::min(count, shaders.size()));
   return shaders;
}
