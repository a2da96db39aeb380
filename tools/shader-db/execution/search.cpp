/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "search.h"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

#include "checker/numbers.h"
#include "checker/program.h"
#include "frontends/seeding.h"
#include "launch.h"

namespace {

using checker::Outcome;

// Every shader gets the first draws. More follow while some constant has gone unnoticed, or while
// they still reach new entries of a table.
constexpr unsigned usual_draws = 8, most_draws = 1 << 15;

// A draw may read one entry, at a useful index one time in four. Of N entries, the last is then
// missed by this many draws for each with a chance of e^-8.
constexpr unsigned draws_per_entry = 32, most_entries = 256;

// Filling large buffers can cost more than running the shader.
constexpr std::uint64_t most_seeded_bytes = std::uint64_t{2} << 30;

// Steps are instructions, times the lanes that meet them.
struct Limits {
   unsigned draws, lanes;
   std::uint64_t first_trial, other_trials, exploring, mutating;
};

constexpr Limits graphics_limits = {256, 512, 2'000'000, 100'000, 8'000'000, 8'000'000};
constexpr Limits compute_limits = {48, 2, 6'000'000, 3'000'000, 16'000'000, 8'000'000};

// A compilation may take this many times the steps of another that is just as right.
constexpr std::uint64_t step_tolerance = 16;

constexpr std::uint64_t test_steps = 200'000'000;

constexpr unsigned lanes_per_path = 32, lanes_in_first_draws = 4, lanes_in_later_draws = 2;
constexpr unsigned mutations_per_first_draw = 10, mutations_per_constant = 512;

class StageRunner {
 public:
   StageRunner(const checker::Isa &isa, Stage stage, const SpirvTest &test)
       : isa_(isa), stage_(stage), test_(test),
         limits_(stage_ == Stage::Compute ? compute_limits : graphics_limits)
   {
   }

   bool wants_draw(unsigned draw) const
   {
      const bool unsatisfied =
         !any_output_ ||
         std::ranges::any_of(constants_, [](const auto &entry) { return entry.second.is_open(); });

      const std::size_t patience =
         draws_per_entry * std::clamp<std::size_t>(table_reads_.size(), 1, most_entries);
      const bool growing = execution.tables.read < execution.tables.bytes &&
                           (draw < sweep_end || draw - last_growth_ < patience);
      const std::optional<int> swept = swept_value(draw);
      const bool sweeping = swept && static_cast<std::size_t>(*swept) < table_reads_.size();

      if (!execution.not_run.empty() || !test_.buffers.empty())
         return execution.not_run.empty() && draw == 0;

      if (draw >= usual_draws && observed().seeded_bytes > most_seeded_bytes)
         return false;

      return draw < usual_draws ||
             (((unsatisfied && draw < limits_.draws) || sweeping) &&
              explored_ < limits_.exploring) ||
             (growing && explored_ < 2 * limits_.exploring);
   }

   // Keeps the trials that take a new path, or that show up a change to a new constant.
   void explore(unsigned draw)
   {
      if (!prepare(draw))
         return;

      if (!test_.buffers.empty()) {
         Trial &trial = execution.trials.emplace_back(Trial{draw, 0, test_steps, {}});
         const auto group = run(launch_, trial);
         note_reads(group->table_reads, draw);
         trial.outcome = std::move(group->outcome);
         return;
      }

      const bool usual = draw < usual_draws;

      for (unsigned lane = 0; lane < limits_.lanes; ++lane) {
         const std::size_t lanes =
            usual
               ? std::max<std::size_t>(lanes_per_path * (paths_.size() - 1), lanes_in_first_draws)
            : index_varies_ ? lanes_per_path
                            : lanes_in_later_draws;
         if (lane &&
             (lane >= lanes || explored_ > limits_.exploring * (draw + 1) / (2ULL * usual_draws) ||
              explored_ > limits_.exploring))
            break;

         const bool first = usual && lane == 0;
         Trial trial{draw, lane, first ? limits_.first_trial : patience(), {}};
         const auto group = run(launch_, trial);
         const bool finished = group->outcome.end == Outcome::End::Finished;
         const bool new_path = paths_.insert(group->path).second;
         const bool new_output = !any_output_ && finished && !group->outcome.outputs.empty();
         const bool new_step = steps_along_table(*group, lane);
         const bool new_entry =
            finished && !group->outcome.outputs.empty() && note_reads(group->table_reads, draw);

         explored_ += finished || !first ? group->steps : 0;
         any_output_ |= new_output;
         index_varies_ |= new_entry && lane > 1;
         longest_ = std::max(longest_, finished ? group->steps : 0);

         if ((finished && mutate(*group, trial)) || usual || new_path || new_output || new_entry ||
             new_step) {
            trial.outcome = std::move(group->outcome);
            trial.step_limit = trial.outcome.end == Outcome::End::StepLimit
                                  ? trial.step_limit / step_tolerance
                                  : trial.step_limit * step_tolerance;
            execution.trials.push_back(std::move(trial));
         }
      }
   }

   void replay(unsigned draw, const std::vector<Trial> &trials)
   {
      if (!prepare(draw))
         return;

      for (Trial trial : trials) {
         if (trial.draw == draw) {
            trial.outcome = std::move(run(launch_, trial)->outcome);
            execution.trials.push_back(std::move(trial));
         }
      }
   }

   Execution finish()
   {
      for (const auto &entry : constants_) {
         const Constant &constant = entry.second;
         execution.constants.sampled += constant.mutations || !constant.read;
         execution.constants.noticed += constant.noticed;
         execution.constants.never_read += !constant.read;
      }

      return std::move(execution);
   }

   Execution execution;

 private:
   struct Constant {
      unsigned mutations = 0;
      bool read = false, noticed = false;

      bool is_open() const { return !noticed && mutations < mutations_per_constant; }
   };

   struct Slot {
      unsigned number, halves;
      std::uint64_t value;
      Constant *constant;
   };

   // Inputs on which a loop never ends must not use up the time for those on which it does.
   std::uint64_t patience() const
   {
      return any_output_ && stage_ != Stage::Compute
                ? std::min(limits_.other_trials, step_tolerance * longest_)
                : limits_.other_trials;
   }

   // An index out of range reads the last entry too, but proves nothing about it. A sweep gets
   // there in range first.
   bool steps_along_table(const checker::Workgroup &group, unsigned lane)
   {
      if (!launch_.swept || lane >= swept_reads_.size())
         return false;

      checker::TableReads reads = group.table_reads;
      reads.insert(preamble_reads_.begin(), preamble_reads_.end());
      return std::exchange(swept_reads_[lane], reads) != reads;
   }

   // Was any entry new? What the preamble read counts for each lane.
   bool note_reads(checker::TableReads &reads, unsigned draw)
   {
      const std::size_t known = table_reads_.size();
      table_reads_.merge(reads);
      table_reads_.merge(preamble_reads_);

      if (table_reads_.size() == known)
         return false;

      std::uint64_t end = execution.tables.read = 0;

      for (const auto &[address, size] : table_reads_) {
         const std::uint64_t start = std::max(address, end);
         end = std::max(end, address + size);
         execution.tables.read += end - start;
      }

      last_growth_ = draw;
      return true;
   }

   // Draws may use different variants of a shader, so a constant is known by its value.
   void find_constants(agx_slot_range range)
   {
      std::set<std::pair<unsigned, unsigned>> places;
      slots_.clear();

      for (const checker::Program::Step &step : program_->steps()) {
         for (const checker::Operand &source : step.instruction.sources) {
            const auto number = static_cast<unsigned>(source.number);

            if (source.kind != checker::Operand::Kind::Uniform ||
                number - range.base >= range.length ||
                !places.emplace(number, source.halves).second)
               continue;

            std::uint64_t value = 0;
            for (unsigned half = 0; half < source.halves; ++half)
               value |= std::uint64_t{launch_.uniforms.at(number + half).value_or(0)}
                        << (16 * half);

            slots_.push_back({number, source.halves, value, &constants_[{value, source.halves}]});
         }
      }
   }

   bool prepare(unsigned draw)
   {
      const auto pipeline = observed().pipelines.find(stage_);

      if (pipeline == observed().pipelines.end()) {
         execution.not_run = "the driver never launches the shader";
         return false;
      }

      const std::uint8_t *decoded = launch_.code.data;
      preamble_failure_.reset();

      try {
         preamble_reads_.clear();
         launch_ = observed_launch(isa_, stage_, draw, preamble_reads_);
         launch_.texel = test_.texel.empty() ? std::nullopt : std::optional(test_.texel[0]);
         launch_.swept = swept_value(draw);
         execution.tables.bytes = observed().table_bytes[stage_];
      } catch (const checker::Halt &halt) {
         preamble_failure_ = {halt.end, halt.reason + " in the preamble", {}};
         return true;
      }

      if (launch_.code.data != decoded || !program_) {
         program_.emplace(isa_, launch_.code);

         // A test's one run changes no constant.
         if (test_.buffers.empty())
            find_constants(pipeline->second.constants);

         if (execution.unknown.empty())
            execution.unknown = program_->unknown_instruction();
      }

      return true;
   }

   std::unique_ptr<checker::Workgroup> run(const checker::Launch &launch, const Trial &trial)
   {
      const unsigned x = (trial.lane & 1) * (launch.swept.value_or(1) & 255);
      const checker::Triple id = {x, trial.lane & trial.draw & 1, 0};
      auto group = std::make_unique<checker::Workgroup>(launch, observed().memory,
                                                        trial.draw + 257 * trial.lane, id);
      if (preamble_failure_)
         group->outcome = *preamble_failure_;
      else
         program_->run(*group, trial.step_limit);

      if (group->outcome.end == Outcome::End::Unknown)
         execution.unknown = group->outcome.reason;

      return group;
   }

   // Runs the trial again with each open constant that it read changed. Was any noticed?
   bool mutate(const checker::Workgroup &original, Trial trial)
   {
      trial.step_limit = 2 * original.steps;
      bool any = false;

      for (const auto &[number, halves, value, constant] : slots_) {
         constant->read |= original.uniforms_read[number];

         // Second tries must leave time for every constant's first.
         const std::uint64_t budget = limits_.mutating / (constant->mutations ? 2 : 1);

         // What hides a constant in one lane often does so in the whole draw.
         if (!original.uniforms_read[number] || !constant->is_open() || mutated_ > budget ||
             constant->mutations > 2 * trial.draw + mutations_per_first_draw ||
             original.outcome.outputs.empty())
            continue;

         const std::uint64_t top = std::uint64_t{1} << (16 * halves - 1);
         const std::array changes = {~value, value ? 0 : top, value ^ top >> 9, value ^ top >> 1,
                                     checker::mix(value, constant->mutations)};
         const std::uint64_t changed = changes[constant->mutations++ % changes.size()];

         checker::Launch launch = launch_;
         for (unsigned half = 0; half < halves; ++half)
            launch.uniforms[number + half] = changed >> (16 * half);

         const auto mutant = run(launch, trial);
         mutated_ += mutant->steps;
         constant->noticed =
            compare(original.outcome, mutant->outcome).kind == checker::Verdict::Kind::Differed;
         any |= constant->noticed;
      }

      return any;
   }

   const checker::Isa &isa_;
   Stage stage_;
   const SpirvTest &test_;
   Limits limits_;

   checker::Launch launch_;
   std::optional<Outcome> preamble_failure_;
   std::optional<checker::Program> program_;
   std::vector<Slot> slots_;

   std::map<std::pair<std::uint64_t, unsigned>, Constant> constants_;
   std::set<std::uint64_t> paths_;
   std::uint64_t explored_ = 0, mutated_ = 0, longest_ = 0;
   bool any_output_ = false;

   checker::TableReads table_reads_, preamble_reads_;
   std::array<checker::TableReads, lanes_in_later_draws> swept_reads_;
   unsigned last_growth_ = 0;

   // Lanes are cheaper than draws, but help only if they read different entries.
   bool index_varies_ = false;
};

// Says why the checker cannot run one of a job's stages, if it cannot.
std::string
obstacle(const std::set<Stage> &stages, Stage stage)
{
   const bool emulated = stages.contains(Stage::TessControl) ||
                         stages.contains(Stage::TessEvaluation) || stages.contains(Stage::Geometry);

   if (stage > Stage::Compute)
      return "the checker does not run ARB programs";
   if (emulated && stage != Stage::Fragment)
      return "the checker does not run geometry or tessellation, or a stage before them";

   return "";
}

} // namespace

std::map<Stage, Execution>
execute(const Job &job, FrontEnd &front_end, const checker::Isa &isa)
{
   const std::set<Stage> stages = job.stages();
   std::map<Stage, StageRunner> runners;
   std::set<std::pair<unsigned, Stage>> to_replay;

   for (const Stage stage : stages)
      runners.try_emplace(stage, isa, stage, job.pipeline.test).first->second.execution.not_run =
         obstacle(stages, stage);

   for (const auto &[stage, trials] : job.trials) {
      for (const Trial &trial : trials)
         to_replay.emplace(trial.draw, stage);
   }

   bool drawn = true;

   for (unsigned draw = 0;
        draw < most_draws &&
        (drawn || draw < sweep_end || to_replay.lower_bound({draw, {}}) != to_replay.end());
        ++draw) {
      drawn = false;

      for (auto &[stage, runner] : runners) {
         const auto given = job.trials.find(stage);
         const bool replaying = given != job.trials.end();

         if (replaying ? !to_replay.contains({draw, stage}) : !runner.wants_draw(draw))
            continue;

         if (!std::exchange(drawn, true))
            front_end.draw(job, draw);
         if (observed().pipelines.empty())
            throw std::runtime_error(observed().has_harness
                                        ? "the driver drew nothing"
                                        : "this Mesa lacks the harness patches");

         replaying ? runner.replay(draw, given->second) : runner.explore(draw);
      }
   }

   std::map<Stage, Execution> executions;
   for (auto &[stage, runner] : runners)
      executions[stage] = runner.finish();

   return executions;
}
