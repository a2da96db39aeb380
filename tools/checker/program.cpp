/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "program.h"

#include <algorithm>

#include <fmt/core.h>

#include "numbers.h"

namespace checker {
namespace {

const Semantics *
find_semantics(std::string_view name)
{
   static const SemanticsTable table = [] {
      SemanticsTable all;
      add_arithmetic(all);
      add_control_flow(all);
      add_input_output(all);
      return all;
   }();

   const auto found = table.find(name);
   return found == table.end() ? nullptr : &found->second;
}

} // namespace

Program::Program(const Isa &isa, Bytes code)
{
   for (std::size_t offset = 0; offset < code.size;) {
      auto instruction = isa.decode(code.data + offset, code.size - offset);
      if (!instruction || instruction->name == "trap")
         break;

      const Semantics *semantics = find_semantics(instruction->name);
      steps_.push_back({std::move(*instruction), offset, semantics, false});
      offset += steps_.back().instruction.length;
   }
}

std::size_t
Program::step_at(std::int64_t offset) const
{
   const auto target = static_cast<std::size_t>(offset);
   const auto found = std::partition_point(steps_.begin(), steps_.end(),
                                           [&](const Step &step) { return step.offset < target; });

   if (found != steps_.end() && found->offset != target)
      throw Halt{Outcome::End::Fault, "jump into the middle of an instruction"};

   return found - steps_.begin();
}

void
Program::run(Lane &lane, unsigned loop_limit)
{
   if (lane.outcome.end != Outcome::End::Finished)
      return;

   try {
      for (std::size_t next = 0; next < steps_.size(); ++steps_taken_) {
         Step &step = steps_[next++];
         const Instruction &in = step.instruction;

         if (step.semantics) {
            if (lane.active || step.semantics->when_inactive) {
               step.executed |= lane.active;
               lane.tainted = false;
               step.semantics->execute(lane, in);
            }
         } else if (in.name == "jmp_any" || in.name == "jmp_none") {
            if (lane.active != (in.name == "jmp_any"))
               continue;
            if (in.field("offset") <= 0 && loop_limit-- == 0)
               throw Halt{Outcome::End::LoopLimit, "step limit"};

            next = step_at(static_cast<std::int64_t>(step.offset) + in.field("offset"));
         } else if (lane.active || next == steps_.size()) {
            if (in.name == "stop")
               return;

            throw Halt{Outcome::End::Unknown, fmt::format("unknown instruction {}", in.name)};
         }
      }

      throw Halt{Outcome::End::Unknown, "bytes that the ISA description does not decode"};
   } catch (const Halt &halt) {
      lane.outcome.end = halt.end;
      lane.outcome.reason = halt.reason;
   }
}

Lane
start_preamble(const Launch &launch, const Memory &memory, std::uint64_t seed)
{
   return {memory, launch.uniforms, 256, seed};
}

Lane
start_main(const Launch &launch, const Lane &preamble, std::uint64_t seed)
{
   Lane lane{preamble.memory, preamble.uniforms, launch.registers, seed};
   lane.outcome = preamble.outcome;

   if (launch.vertex) {
      constexpr unsigned vertex_id = 10, instance_id = 12;
      lane.registers[vertex_id] = mix(seed, 0) % vertex_count;
      lane.registers[vertex_id + 1] = lane.registers[instance_id] = 0;
      lane.registers[instance_id + 1] = 0;
   }

   return lane;
}

} // namespace checker
