/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "program.h"

#include <algorithm>

#include <fmt/format.h>

namespace checker {
namespace {

const Semantics *
find_semantics(std::string_view name)
{
   static const SemanticsTable table = [] {
      SemanticsTable all;
      add_arithmetic(all);
      add_control_flow(all);
      add_cross_lane(all);
      add_graphics(all);
      add_memory_access(all);

      // The program itself carries these out.
      for (const char *name : {"jmp_any", "jmp_none", "barrier", "stop"})
         all[name] = {};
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
      steps_.push_back({std::move(*instruction), offset, semantics});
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

std::string
Program::unknown_instruction() const
{
   for (const Step &step : steps_) {
      if (!step.semantics)
         return fmt::format("unknown instruction {}", step.instruction.name);
   }

   const bool whole = !steps_.empty() && steps_.back().instruction.name == "stop";
   return whole ? "" : "bytes that the ISA description does not decode";
}

std::size_t
Program::run_to_barrier(SimdGroup simd, std::size_t next, std::uint64_t step_limit) const
{
   Workgroup &group = simd.first->group;
   const auto any_active = [&] {
      return std::any_of(simd.first, simd.last, [](const Lane &lane) { return lane.active; });
   };

   while (next < steps_.size()) {
      const auto &[in, offset, semantics] = steps_[next++];

      if ((group.steps += simd.last - simd.first) > step_limit)
         throw Halt{Outcome::End::StepLimit, "step limit"};

      if (!semantics)
         break;

      if (semantics->execute) {
         for (Lane &lane : simd) {
            if (lane.active || semantics->when_inactive)
               lane.execute(in, semantics->execute);
         }
      } else if (semantics->execute_together) {
         semantics->execute_together(simd, in);

         for (Lane &lane : simd) {
            if (lane.active)
               lane.discard_sources(in);
         }
      } else if (in.name == "barrier") {
         return next;
      } else if (in.name == "stop") {
         if (any_active() || next == steps_.size())
            return stopped;
      } else if (any_active() == (in.name == "jmp_any")) {
         next = step_at(static_cast<std::int64_t>(offset) + in.field("offset"));
      }
   }

   if (const std::string unknown = unknown_instruction(); !unknown.empty())
      throw Halt{Outcome::End::Unknown, unknown};

   throw Halt{Outcome::End::Fault, "jump past the end"};
}

void
Program::run(Workgroup &group, std::uint64_t step_limit) const
{
   const std::size_t count = group.lanes.size();
   std::vector<std::size_t> next((count + simd_width - 1) / simd_width);

   try {
      while (*std::min_element(next.begin(), next.end()) != stopped) {
         for (std::size_t i = 0; i < next.size(); ++i) {
            Lane *first = &group.lanes[i * simd_width];
            Lane *last = first + std::min<std::size_t>(simd_width, count - i * simd_width);

            if (next[i] != stopped)
               next[i] = run_to_barrier({first, last}, next[i], step_limit);
         }
      }

      record_writes(group);
   } catch (const Halt &halt) {
      group.outcome = {halt.end, halt.reason, {}};
   }
}

} // namespace checker
