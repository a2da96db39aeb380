/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// What a run found

#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "statistics.h"
#include "verification.h"

constexpr std::array<const char *, 2> side_names = {"before", "after"};

struct Problem {
   std::string file, side; // The side is "both" if they fail alike.
   Result::Status status;
   std::string cause;
};

struct Run {
   std::array<std::string, 2> origins; // Each side's build and commit, or its saved file
   std::size_t files = 0, files_measured = 0;

   std::array<std::string, 2> lines; // In shader-db's format
   std::vector<Problem> problems;
   std::optional<Verification> verification;
   std::array<std::map<std::string, double>, 2> seconds;

   struct Listing {
      std::string file, label;
      std::size_t side;
      std::string code;
   };

   std::vector<Listing> listings;
};
