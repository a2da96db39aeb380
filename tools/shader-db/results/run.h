/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Takes every file through both sides, in parallel.

#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "workers/compiler.h"
#include "verification.h"

constexpr std::array<const char *, 2> side_names = {"before", "after"};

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

struct Problem {
   std::string file, side; // The side is "both" if they fail alike.
   Result::Status status;
   std::string cause;
};

struct Run {
   std::array<std::string, 2> lines; // In shader-db's format
   std::vector<Problem> problems;
   std::optional<Verification> verification;
   std::array<std::map<std::string, double>, 2> seconds;
   std::string listings;
};

Run run(const Plan &plan);
