/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "table_launches.h"

#include <stdexcept>

#include "checker/program.h"
#include "frontends/observer.h"

namespace {

bool
reads_address(const checker::Program &program, const checker::UniformFile &uniforms,
              std::uint64_t address)
{
   for (const checker::Program::Step &step : program.steps()) {
      for (const checker::Operand &source : step.instruction.sources) {
         bool found = source.kind == checker::Operand::Kind::Uniform && source.number % 4 == 0;

         for (unsigned half = 0; half < 4 && found; ++half)
            found = uniforms.at(source.number + half) ==
                    static_cast<std::uint16_t>(address >> (16 * half));

         if (found)
            return true;
      }
   }

   return false;
}

} // namespace

std::string
check_table_launches(const checker::Isa &isa)
{
   std::string stages;

   for (const auto &[stage, records, code_base, table] : observed().table_launches) {
      const checker::Launch launch =
         checker::read_usc_records(records, code_base, observed().memory);

      if (!reads_address({isa, launch.code}, launch.uniforms, table) &&
          !reads_address({isa, launch.preamble}, launch.uniforms, table))
         throw std::runtime_error("a launch of the " + std::string(names_of(stage).name) +
                                  " does not bind its table");

      stages.append(stages.empty() ? "" : " ").append(names_of(stage).abbreviation);
   }

   return stages;
}
