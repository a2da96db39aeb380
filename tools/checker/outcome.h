/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace checker {

// What one lane did on one input.
struct Outcome {
   enum class End {
      Finished,
      StepLimit,
      Unknown,  // Met an instruction that the checker does not model
      Poisoned, // Branched on a value that nothing wrote
      Fault,    // Did what hardware forbids
   };

   static constexpr std::int64_t poison = -1;

   End end = End::Finished;
   std::string reason;
   std::map<std::string, std::int64_t> outputs;

   // Named by place rather than by order, which a scheduler is free to change. Each further write
   // to a place gets one more prime, up to a limit past which the last counts.
   void add(std::string name, std::int64_t value)
   {
      while (outputs.count(name) && name.size() < 256)
         name += "'";

      outputs[name] = value;
   }
};

struct Verdict {
   enum class Kind { Agreed, Differed, Unjudged };

   Kind kind;
   std::string detail;
};

// Where the reference is undefined, the candidate may do anything.
Verdict compare(const Outcome &reference, const Outcome &candidate);

} // namespace checker
