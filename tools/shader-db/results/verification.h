/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <map>
#include <string>
#include <vector>

#include "frontends/job.h"
#include "inputs/find_files.h"

struct Verification {
   struct Difference {
      std::string file, stage, input, detail;
   };

   unsigned agreed = 0;
   std::vector<Difference> differences;
   std::map<std::string, std::vector<std::string>> unjudged; // Shaders, by reason
   unsigned unknown = 0; // Of the unjudged, those with code that the checker does not model
   ConstantCoverage constants;

   // Judges every shader that the candidate compiled.
   void add(const Input &input, const Job &job, const Result &reference, const Result &candidate);

   bool failed() const { return !differences.empty() || unknown; }

   // Makes the lists independent of the order in which files were added.
   void sort();

   unsigned unjudged_count() const;
};
