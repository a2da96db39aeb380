/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "job.h"

#include <set>

std::vector<std::string>
Job::stages() const
{
   std::set<std::string> names;

   for (const ShaderTest::Section &section : test.sections)
      names.insert(section.name);
   for (const SpirvPipeline::Stage &stage : pipeline.stages)
      names.insert(stage.name);

   return {names.begin(), names.end()};
}

const char *
to_string(Result::Status status)
{
   constexpr const char *names[] = {"compiled", "skipped",    "rejected",  "aborted",
                                    "hung",     "unreadable", "unmeasured"};
   return names[static_cast<int>(status)];
}
