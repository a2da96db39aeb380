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
#include "launch.h"
#include "outcome.h"

namespace checker {

// Decoded machine code that remembers which of its instructions have run.
class Program {
 public:
   struct Step {
      Instruction instruction;
      std::size_t offset;
      const Semantics *semantics;
      bool executed;
   };

   // Decodes up to the traps that end a binary, or to the first bytes that make no sense.
   Program(const Isa &isa, Bytes code);

   // Gives up after the given number of backward jumps. That count, unlike the number of
   // instructions, is the same for two correct compilations of one shader.
   void run(Lane &lane, unsigned loop_limit);

   const std::vector<Step> &steps() const { return steps_; }
   std::uint64_t steps_taken() const { return steps_taken_; }

 private:
   std::size_t step_at(std::int64_t offset) const;

   std::vector<Step> steps_;
   std::uint64_t steps_taken_ = 0;
};

// A lane as the hardware starts the preamble: everything but the pushed uniforms is poisoned.
Lane start_preamble(const Launch &launch, const Memory &memory, std::uint64_t seed);

// A lane as the hardware starts the main shader, keeping the preamble's uniforms and outputs.
Lane start_main(const Launch &launch, const Lane &preamble, std::uint64_t seed);

// Lanes read vertices below this index.
constexpr unsigned vertex_count = 64;

} // namespace checker
