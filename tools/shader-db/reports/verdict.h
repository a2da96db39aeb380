/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "results/comparison.h"
#include "results/run.h"

// What decides a merge, as both reports begin with it
struct Verdict {
   enum class Level { Good, Doubtful, Bad };

   struct Finding {
      Level level;
      std::string summary;
      std::vector<std::string> items;
   };

   Level level = Level::Good;
   std::string headline;
   std::vector<std::string> facts;
   std::vector<Finding> findings; // The worst first
};

Verdict reach_verdict(const Run &run, const Comparison &comparison);
