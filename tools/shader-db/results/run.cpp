/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "run.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include <fmt/core.h>
#include <unistd.h>

#include "inputs/stages.h"
#include "support/text.h"

namespace {

using Status = Result::Status;
using Results = std::array<Result, 2>;

void
show_progress(std::size_t done, std::size_t total)
{
   constexpr std::size_t width = 40;

   if (!isatty(STDERR_FILENO))
      return;

   if (done == total)
      fmt::print(stderr, "\r\033[K");
   else
      fmt::print(stderr, "\r[{:<{}}] {}/{} files", std::string(width * done / total, '#'), width,
                 done, total);
}

Job
read_job(const Plan &plan, const Input &input)
{
   Job job;
   job.vulkan = is_spirv(input.front());
   job.time_limit = plan.time_limit;
   job.list_code = plan.show;
   job.measure_time = plan.measure_time;

   if (job.vulkan)
      job.pipeline = read_spirv(input);
   else
      job.test = parse_shader_test(read_input(input.front()));

   return job;
}

// One thread's workers
class Workers {
 public:
   explicit Workers(const Plan &plan) : verify_(plan.verify)
   {
      const std::string isa_path = plan.verify || plan.show ? plan.isa_path : "";

      for (std::size_t side = 0; side < 2; ++side) {
         if (!plan.sides[side].build.empty())
            sides_[side].emplace(plan.sides[side], isa_path);
      }

      if (plan.verify && !(plan.reference == plan.sides[0]))
         reference_.emplace(plan.reference, isa_path);
   }

   // The "after" side chooses the trials, and the reference repeats them.
   Results run(Job job, Result &reference)
   {
      Results results;
      job.execute = verify_;

      if (sides_[1])
         results[1] = sides_[1]->run(job);

      for (const auto &[stage, execution] : results[1].executions) {
         for (const Trial &trial : execution.trials)
            job.trials[stage].push_back({trial.draw, trial.lane, trial.step_limit, {}});
      }

      const bool judged = verify_ && results[1].status == Status::Compiled;
      job.execute = judged && !reference_;

      if (sides_[0])
         results[0] = sides_[0]->run(job);

      job.execute = job.is_reference = true;
      job.list_code = job.measure_time = false;

      if (judged)
         reference = reference_ ? reference_->run(job) : results[0];

      return results;
   }

 private:
   bool verify_;
   std::array<std::optional<Compiler>, 2> sides_;
   std::optional<Compiler> reference_;
};

// Files finish in any order, so each has its own part of the run.
void
record(Run &part, const Input &input, const Results &results, bool show)
{
   const std::string file = printable(input.front());
   const bool alike =
      results[0].status == results[1].status && results[0].cause == results[1].cause;
   const bool both_compiled = alike && results[0].status == Status::Compiled;

   for (std::size_t side = 0; side < 2; ++side) {
      const Result &result = results[side];

      if (result.status != Status::Compiled && (!alike || side == 0))
         part.problems.push_back(
            {file, alike ? "both" : side_names[side], result.status, printable(result.cause)});

      const bool same_gaps = results[0].unmeasured == results[1].unmeasured;

      for (const std::string &stage : result.unmeasured) {
         if (!same_gaps || side == 0)
            part.problems.push_back(
               {file, same_gaps ? "both" : side_names[side], Status::Unmeasured, printable(stage)});
      }

      for (const auto &[statistics, listing] : result.shaders) {
         const std::string label = statistics.substr(0, statistics.find(' '));
         const StageNames stage = find_stage(label);
         const std::string source = stage.abbreviation == "FS" ? printable(input.back()) : file;
         part.lines[side] += fmt::format("{} - {}\n", source, statistics);

         if (show)
            part.listings +=
               fmt::format("{}, {}, {}:\n{}\n", source, stage.name, side_names[side], listing);
      }

      if (both_compiled)
         part.seconds[side] = result.seconds;
   }
}

void
merge(Run &whole, const Run &part)
{
   for (std::size_t side = 0; side < 2; ++side) {
      whole.lines[side] += part.lines[side];

      for (const auto &[name, seconds] : part.seconds[side])
         whole.seconds[side][name] += seconds;
   }

   whole.problems.insert(whole.problems.end(), part.problems.begin(), part.problems.end());
   whole.listings += part.listings;
}

} // namespace

Run
run(const Plan &plan)
{
   std::vector<Run> parts(plan.inputs.size());
   std::atomic<std::size_t> next = 0;
   std::mutex mutex;
   std::size_t done = 0;
   Verification verification;

   const auto work = [&] {
      Workers workers(plan);

      for (std::size_t i = next++; i < plan.inputs.size(); i = next++) {
         const Input &input = plan.inputs[i];
         const std::string file = printable(input.front());

         try {
            const Job job = read_job(plan, input);
            Result reference;
            const Results results = workers.run(job, reference);
            record(parts[i], input, results, plan.show);

            const std::lock_guard lock(mutex);

            if (plan.verify && results[0].status == Status::Compiled &&
                results[1].status != Status::Compiled)
               verification.differences.push_back(
                  {file, "every stage", to_string(results[1].status), results[1].cause});
            else if (plan.verify)
               verification.add(input, job, reference, results[1]);
         } catch (const BadFile &error) {
            parts[i].problems.push_back(
               {file, "both", Status::Unreadable, printable(error.what())});
         }

         const std::lock_guard lock(mutex);
         show_progress(++done, plan.inputs.size());
      }
   };

   std::vector<std::future<void>> threads(std::min<std::size_t>(plan.threads, plan.inputs.size()));
   for (auto &thread : threads)
      thread = std::async(std::launch::async, work);
   for (auto &thread : threads)
      thread.get();

   Run whole;
   for (const Run &part : parts)
      merge(whole, part);

   if (plan.verify) {
      verification.sort();
      whole.verification = std::move(verification);
   }

   return whole;
}
