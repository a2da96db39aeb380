/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <map>
#include <string>
#include <vector>

#include "frontends/job.h"

struct Verification {
   struct Difference {
      std::string file, stage, input, detail;
   };

   unsigned agreed = 0;
   std::vector<Difference> differences;
   std::map<std::string, std::vector<std::string>> unjudged; // Shaders, by reason
   unsigned constant_reads = 0, exercised_reads = 0;

   // Judges every shader that the candidate compiled.
   void add(const std::string &file, const Job &job, const Result &reference,
            const Result &candidate);

   // Makes the lists independent of the order in which files were added.
   void sort();

   unsigned unjudged_count() const;
};
