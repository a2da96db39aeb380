/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "job.h"

std::set<Stage>
Job::stages() const
{
   std::set<Stage> all;

   for (const ShaderTest::Section &section : test.sections) {
      if (const std::optional<Stage> stage = find_stage(section.name))
         all.insert(*stage);
   }

   for (const SpirvPipeline::Shader &shader : pipeline.shaders)
      all.insert(shader.stage);

   return all;
}

const char *
to_string(Result::Status status)
{
   constexpr const char *names[] = {"compiled", "skipped",    "rejected",  "aborted",
                                    "hung",     "unreadable", "unmeasured"};
   return names[static_cast<int>(status)];
}
