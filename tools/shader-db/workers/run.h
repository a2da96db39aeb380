/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Takes every file through both sides, in parallel.

#pragma once

#include "results/run.h"
#include "compiler.h"

struct Plan {
   // A side with no build has its results already.
   std::array<Configuration, 2> sides;
   Configuration reference;
   std::vector<Input> inputs;
   std::string isa_path;
   unsigned threads = 1;
   double time_limit = 60;
   bool verify = false, show = false, measure_time = false;
};

Run run(const Plan &plan);
