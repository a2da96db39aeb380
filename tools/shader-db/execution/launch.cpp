/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "launch.h"

#include <utility>

#include "checker/program.h"

checker::Launch
observed_launch(const checker::Isa &isa, Stage stage, unsigned seed, checker::TableReads &reads)
{
   const Observations::Pipeline &pipeline = observed().pipelines.at(stage);
   checker::Launch launch =
      checker::read_usc_records(pipeline.records, pipeline.code_base, observed().memory);

   if (launch.preamble.size) {
      const unsigned main_registers = std::exchange(launch.registers, 256);
      checker::Workgroup group(launch, observed().memory, seed);
      checker::Program(isa, launch.preamble).run(group, 2'000'000);

      if (group.outcome.end != checker::Outcome::End::Finished)
         throw checker::Halt{group.outcome.end, group.outcome.reason};

      reads.merge(group.table_reads);
      launch = group.launch;
      launch.registers = main_registers;
   }

   launch.varyings = pipeline.varyings;
   launch.workgroup_size = pipeline.workgroup_size;
   launch.stage = stage == Stage::Vertex     ? checker::Stage::Vertex
                  : stage == Stage::Fragment ? checker::Stage::Fragment
                                             : checker::Stage::Compute;
   return launch;
}
