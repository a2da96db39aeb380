/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "job/job.h"
#include "inputs/find_files.h"

// Gives the file that a stage is from, as reports name it.
using Namer = std::function<std::string(Stage)>;

struct Verification {
   struct Difference {
      std::string file, stage, input, detail;
   };

   unsigned agreed = 0;
   unsigned expected = 0; // Of those, with the results in their tests rather than the reference's
   std::vector<Difference> differences;
   std::map<std::string, std::vector<std::string>> unjudged; // Shaders, by reason
   unsigned unknown = 0; // Of the unjudged, those where only the candidate has unknown code
   ConstantCoverage constants;
   TableCoverage tables;

   // Judges every shader that the candidate compiled, and faults it if only it did not.
   void add(const Namer &name, const Job &job, const Result &before, const Result &reference,
            const Result &candidate);
   void merge(const Verification &other);

   bool failed() const { return !differences.empty() || unknown; }
   unsigned unjudged_count() const;
};
