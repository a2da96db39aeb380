/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Module's branches, loops and calls

#include <utility>

#include <fmt/format.h>

#include "module.h"

using Jump = Machine::Jump;

namespace {

Effect
sequence(std::vector<Effect> effects)
{
   return [effects = std::move(effects)](Machine &m) {
      for (auto effect = effects.begin(); effect != effects.end() && m.jump == Jump::None; ++effect)
         (*effect)(m);
   };
}

} // namespace

std::string
Module::new_label()
{
   return fmt::format("%b{}", labels_++);
}

void
Module::start_block(const std::string &label)
{
   emit((function_.label = label) + " = OpLabel");
}

Effect
Module::region(const std::string &label, const Body &body, const std::string &target)
{
   std::vector<Effect> outer = std::exchange(function_.effects, {});
   start_block(label);

   if (body)
      body();

   emit("OpBranch " + target);
   return sequence(std::exchange(function_.effects, std::move(outer)));
}

void
Module::branch(const Value &condition, const Body &yes, const Body &no)
{
   const std::string first = new_label(), second = new_label(), merge = new_label();
   emit(fmt::format("OpSelectionMerge {} None\nOpBranchConditional {} {} {}", merge, condition.id(),
                    first, second));

   const Effect if_so = region(first, yes, merge), if_not = region(second, no, merge);
   start_block(merge);
   emit("", [=](Machine &m) { (m[condition][0] ? if_so : if_not)(m); });
}

Value
Module::phi(const Value &condition, const std::function<Value()> &yes,
            const std::function<Value()> &no)
{
   std::vector<Value> values;
   std::string operands;

   const auto arm = [&](const std::function<Value()> &body) {
      values.push_back(body());
      operands += fmt::format(" {} {}", values.back().id(), function_.label);
   };

   branch(condition, [&] { arm(yes); }, [&] { arm(no); });
   return emit(values[0].type, "OpPhi", operands,
               [=](Machine &m) { return m[values[!m[condition][0]]]; });
}

void
Module::choose(const Value &selector, const std::vector<Body> &cases)
{
   const std::string merge = new_label();
   std::vector<std::string> labels(cases.size());
   std::vector<Effect> effects(cases.size());
   std::string targets;

   for (std::size_t i = 0; i < cases.size(); ++i) {
      labels[i] = new_label();
      targets += i + 1 < cases.size() ? fmt::format(" {} {}", i, labels[i]) : "";
   }

   emit(fmt::format("OpSelectionMerge {} None\nOpSwitch {} {}{}", merge, selector.id(),
                    labels.back(), targets));

   for (std::size_t i = 0; i < cases.size(); ++i)
      effects[i] = region(labels[i], cases[i], merge);

   start_block(merge);
   emit("", [=](Machine &m) { effects[std::min(m[selector][0], effects.size() - 1)](m); });
}

void
Module::loop(const Body &body, const Body &next)
{
   const std::string header = new_label(), first = new_label();
   const auto [merge, latch] = std::pair(loops_.emplace_back(header + "end", header + "next"));

   emit("OpBranch " + header);
   start_block(header);
   emit(fmt::format("OpLoopMerge {} {} None\nOpBranch {}", merge, latch, first));

   const Effect trip = region(first, body, latch), between = region(latch, next, header);
   loops_.pop_back();
   start_block(merge);

   emit("", [=](Machine &m) {
      for (trip(m); std::exchange(m.jump, Jump::None) != Jump::Break; trip(m))
         between(m);
   });
}

void
Module::jump_if(const Value &condition, Jump jump, const Body &before)
{
   const std::string taken = new_label(), merge = new_label();
   emit(fmt::format("OpSelectionMerge {0} None\nOpBranchConditional {1} {2} {0}", merge,
                    condition.id(), taken));

   const auto [end, latch] = loops_.back();
   const Effect effect = region(taken, before, jump == Jump::Break ? end : latch);
   start_block(merge);

   emit("", [=](Machine &m) {
      if (m[condition][0]) {
         effect(m);
         m.jump = m.jump == Jump::None ? jump : m.jump;
      }
   });
}

Value
Module::call(const std::vector<Value> &arguments,
             const std::function<Value(const std::vector<Value> &)> &body)
{
   const Type *returned = scalar(Type::Unsigned);
   const std::string name = new_label(), start = new_label();
   std::string signature = "OpTypeFunction " + returned->id, header, operands = name;
   std::vector<Value> parameters;

   for (const Value &argument : arguments) {
      const std::string type =
         argument.storage.empty() ? argument.type->id : pointer_to(argument.type, argument.storage);

      parameters.push_back(fresh(argument.type, argument.storage));
      header += fmt::format("{} = OpFunctionParameter {}\n", parameters.back().id(), type);
      signature += " " + type;
      operands += " " + argument.id();
   }

   Function caller = std::exchange(function_, {"", "", start, {}});
   const Value result = body(parameters);
   const Function callee = std::exchange(function_, std::move(caller));

   functions_ += fmt::format("{} = OpFunction {} None {}\n{}{} = OpLabel\n{}{}OpReturnValue {}\n"
                             "OpFunctionEnd\n",
                             name, returned->id, declare(signature), header, start,
                             callee.variables, callee.code, result.id());

   return emit(returned, "OpFunctionCall", operands,
               [=, run = sequence(callee.effects)](Machine &m) {
                  for (std::size_t i = 0; i < arguments.size(); ++i)
                     m[parameters[i]] = m[arguments[i]];

                  run(m);
                  return m[result];
               });
}
