/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Structured control flow. Register r0l counts the levels at which the lane is switched off.

#include <algorithm>

#include "lane.h"
#include "numbers.h"

namespace checker {
namespace {

using Condition = bool (Lane::*)(const Instruction &, std::int64_t);

// The rule maps (depth, nest, lazily evaluated condition) to the new depth.
template <typename Rule>
Semantics
nesting(Condition condition, Rule rule)
{
   const auto execute = [=](Lane &lane, const Instruction &in) {
      const Operand counter{Operand::Kind::Register};

      const auto holds = [&] {
         const bool result = (lane.*condition)(in, in.field("cond"));
         lane.group.path = mix(lane.group.path, result);
         return result;
      };

      const auto depth = static_cast<std::int64_t>(lane.read(counter));
      const std::int64_t new_depth = rule(depth, in.field("nest"), holds);

      if (lane.tainted)
         throw Halt{Outcome::End::Poisoned, "branch on an undefined value"};

      lane.write(counter, new_depth);
      lane.active = new_depth == 0;
   };

   return {execute, true};
}

} // namespace

void
add_control_flow(SemanticsTable &table)
{
   using N = std::int64_t;
   const auto if_rule = [](N depth, N nest, auto holds) -> N {
      return depth ? depth + nest : !holds();
   };
   const auto else_rule = [](N depth, N nest, auto holds) -> N {
      return depth == 0 ? nest : depth == 1 ? !holds() : depth;
   };
   const auto while_rule = [](N depth, N nest, auto holds) -> N {
      return depth >= nest ? depth : holds() ? 0 : nest;
   };
   const auto pop_rule = [](N depth, N nest, auto) -> N { return std::max<N>(depth - nest, 0); };

   table.insert({
      {"if_icmp", nesting(&Lane::integer_condition, if_rule)},
      {"if_fcmp", nesting(&Lane::float_condition, if_rule)},
      {"else_icmp", nesting(&Lane::integer_condition, else_rule)},
      {"else_fcmp", nesting(&Lane::float_condition, else_rule)},
      {"while_icmp", nesting(&Lane::integer_condition, while_rule)},
      {"while_fcmp", nesting(&Lane::float_condition, while_rule)},
      {"pop_exec", nesting(&Lane::integer_condition, pop_rule)},
   });
}

} // namespace checker
