/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "execute.h"

#include <set>
#include <stdexcept>

#include <fmt/core.h>

#include "checker/listing.h"
#include "checker/program.h"
#include "draw.h"
#include "frontends/observer.h"

namespace {

constexpr unsigned draw_count = 8, loop_limit = 1 << 15;

// Within a draw, more lanes are run for as long as they keep finding new paths, but briefly.
constexpr unsigned lanes_per_path = 32, max_lanes = 512, extra_lane_loop_limit = 64;
constexpr std::uint64_t extra_steps_per_draw = 400'000;

class StageRunner {
 public:
   StageRunner(const checker::Isa &isa, bool vertex) : isa_(isa), vertex_(vertex) {}

   void run_draw(unsigned draw_index)
   {
      const auto &pipeline = vertex_ ? observed().vertex : observed().fragment;

      if (!observed().vertex)
         throw std::runtime_error("this Mesa lacks the harness patches, or drew nothing");

      if (!pipeline) {
         execution_.outcomes["every draw"] = {
            checker::Outcome::End::Unknown, "the driver never launches the shader", {}};
         return;
      }

      launch_ =
         checker::read_usc_records(pipeline->records, pipeline->code_base, observed().memory);
      launch_.vertex = vertex_;
      constants_ = pipeline->constants;

      if (launch_.code.data != decoded_code_ || !main_) {
         decoded_code_ = launch_.code.data;
         main_.emplace(isa_, launch_.code);
      }

      checker::Lane preamble = checker::start_preamble(launch_, observed().memory, draw_index);
      if (launch_.preamble.size)
         checker::Program(isa_, launch_.preamble).run(preamble, loop_limit);

      run_lane(preamble, draw_index, 0);
      const std::uint64_t last_step = main_->steps_taken() + extra_steps_per_draw;

      for (unsigned lane = 1; lane < max_lanes && lane < lanes_per_path * (paths_.size() - 1) &&
                              main_->steps_taken() < last_step;
           ++lane)
         run_lane(preamble, draw_index, lane);
   }

   Execution finish(bool list_code)
   {
      if (!main_)
         return std::move(execution_);

      for (const checker::Program::Step &step : main_->steps()) {
         for (const checker::Operand &source : step.instruction.sources) {
            const bool is_constant = source.kind == checker::Operand::Kind::Uniform &&
                                     source.number >= constants_.base &&
                                     source.number < constants_.base + constants_.length;
            execution_.constant_reads += is_constant;
            execution_.exercised_reads += is_constant && step.executed;
         }
      }

      if (list_code)
         execution_.listing =
            checker::list(*main_, launch_.uniforms, constants_.base, constants_.length);

      return std::move(execution_);
   }

 private:
   void run_lane(const checker::Lane &preamble, unsigned draw_index, unsigned lane_index)
   {
      checker::Lane lane = checker::start_main(launch_, preamble, draw_index + 9 * lane_index);
      main_->run(lane, lane_index ? extra_lane_loop_limit : loop_limit);
      paths_.insert(lane.path);
      execution_.outcomes[fmt::format("draw {}, lane {}", draw_index, lane_index)] =
         std::move(lane.outcome);
   }

   const checker::Isa &isa_;
   bool vertex_;
   checker::Launch launch_;
   agx_slot_range constants_{};
   const std::uint8_t *decoded_code_ = nullptr;
   std::optional<checker::Program> main_;
   std::set<std::uint64_t> paths_;
   Execution execution_;
};

} // namespace

std::map<std::string, Execution>
execute(const Job &job, GLuint program, const checker::Isa &isa)
{
   std::map<std::string, StageRunner> runners;

   for (const ShaderTest::Section &section : job.test.sections) {
      if (section.name != "vertex shader" && section.name != "fragment shader")
         throw std::runtime_error("the checker does not run a " + section.name);

      runners.try_emplace(section.name, isa, section.name == "vertex shader");
   }

   // A channel that the shader never writes gets whatever some register last held.
   if (const unsigned written = observed().colour_channels)
      GL(ColorMask)(written & 1, written >> 1 & 1, written >> 2 & 1, written >> 3 & 1);

   for (unsigned draw_index = 0; draw_index < draw_count; ++draw_index) {
      draw(program, draw_index);

      for (auto &entry : runners)
         entry.second.run_draw(draw_index);
   }

   std::map<std::string, Execution> executions;
   for (auto &[stage, runner] : runners)
      executions[stage] = runner.finish(job.list_code);

   return executions;
}
