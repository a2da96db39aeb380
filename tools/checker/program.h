/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "isa.h"
#include "lane.h"

namespace checker {

// Decoded machine code
class Program {
 public:
   struct Step {
      Instruction instruction;
      std::size_t offset;
      const Semantics *semantics;
   };

   // Decodes up to the traps that end a binary, or to the first bytes that make no sense.
   Program(const Isa &isa, Bytes code);

   // The schedule is fixed: SIMD groups take turns from one barrier to the next, and within an
   // instruction the lanes go in order. Sets the group's outcome.
   void run(Workgroup &group, std::uint64_t step_limit) const;

   const std::vector<Step> &steps() const { return steps_; }

   // Names an instruction that the checker cannot run, if there is one.
   std::string unknown_instruction() const;

 private:
   static constexpr std::size_t stopped = -1;

   std::size_t step_at(std::int64_t offset) const;

   // Returns the step after the next barrier, or stopped.
   std::size_t run_to_barrier(SimdGroup simd, std::size_t next, std::uint64_t step_limit) const;

   std::vector<Step> steps_;
};

} // namespace checker
