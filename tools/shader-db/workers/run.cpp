/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "run.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include <fmt/format.h>
#include <unistd.h>

#include "results/poison.h"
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

// Entry points of stages that the driver lacks are added to the list.
std::vector<Job>
read_jobs(const Plan &plan, const Input &input, std::vector<std::string> &others)
{
   Job job;
   job.vulkan = is_spirv(input.front());
   job.time_limit = plan.time_limit;
   job.list_code = plan.show;
   job.measure_time = plan.measure_time;

   if (is_fossilize(input.front()))
      throw BadFile(
         "a Fossilize archive cannot be read. Replay it with MESA_SPIRV_DUMP_PATH set, and name that folder.");

   if (!job.vulkan) {
      job.test = parse_shader_test(read_input(input.front()));
      return {job};
   }

   SpirvInput spirv = read_spirv(input);
   std::vector<Job> jobs(spirv.pipelines.size(), job);
   others = spirv.others;

   for (std::size_t i = 0; i < jobs.size(); ++i)
      jobs[i].pipeline = std::move(spirv.pipelines[i]);

   return jobs;
}

// One thread's workers
class Workers {
 public:
   explicit Workers(const Plan &plan)
       : verify_(plan.verify), alike_(plan.sides[0] == plan.sides[1] && !plan.measure_time)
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

      const bool judged =
         verify_ && results[1].status == Status::Compiled && !job.pipeline.test.has_expected;
      job.execute = judged && !reference_;

      if (sides_[0])
         results[0] = alike_ ? results[1] : sides_[0]->run(job);

      if (!judged)
         return results;

      job.execute = true;
      job.list_code = job.measure_time = false;
      reference = reference_ ? reference_->run(job) : results[0];

      // Poisoning changes the code, so it only says which outputs are undefined.
      if ((job.poison = any_trial_differs(reference, results[1])))
         copy_poison((reference_ ? reference_ : sides_[0])->run(job), reference);

      return results;
   }

 private:
   bool verify_, alike_;
   std::array<std::optional<Compiler>, 2> sides_;
   std::optional<Compiler> reference_;
};

// Files finish in any order, so each has its own part of the run.
void
record(Run &part, const Namer &name, Stage first, const Results &results)
{
   const std::string file = name(first);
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
         const std::string source =
            name(find_stage(label.substr(0, label.find('/'))).value_or(first));
         part.lines[side] += fmt::format("{} - {}\n", source, statistics);

         if (!listing.empty())
            part.listings.push_back({source, label, side, listing});
      }

      for (const auto &[pass, seconds] : result.seconds)
         part.seconds[side][pass] += both_compiled ? seconds : 0;
   }
}

void
measure(const Plan &plan, const Input &input, Workers &workers, Run &part)
try {
   std::vector<std::string> others;
   const std::vector<Job> jobs = read_jobs(plan, input, others);

   for (const std::string &entry_point : others)
      part.problems.push_back(
         {printable(input.front()), "both", Status::Skipped,
          printable("the driver lacks the stage of entry point " + entry_point)});

   for (const Job &job : jobs) {
      // Where one file makes several pipelines, its shaders go by their entry points.
      const Namer name = [&](Stage stage) {
         const bool named = jobs.size() > input.size();
         return printable(file_of(input, stage) +
                          (named ? ":" + job.pipeline.shaders[0].entry_point : ""));
      };

      const std::set<Stage> stages = job.stages();
      Result reference;
      const Results results = workers.run(job, reference);
      record(part, name, stages.empty() ? Stage::Vertex : *stages.begin(), results);

      if (plan.verify)
         part.verification->add(name, job, results[0], reference, results[1]);
   }

   const auto fails = [](const Problem &problem) { return problem.status != Status::Unmeasured; };
   const bool any = !part.lines[0].empty() || !part.lines[1].empty();
   part.files_measured = any && std::ranges::none_of(part.problems, fails) ? input.size() : 0;
} catch (const BadFile &error) {
   part.problems.push_back(
      {printable(input.front()), "both", Status::Unreadable, printable(error.what())});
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
   whole.listings.insert(whole.listings.end(), part.listings.begin(), part.listings.end());
   whole.files += part.files;
   whole.files_measured += part.files_measured;

   if (whole.verification)
      whole.verification->merge(*part.verification);
}

} // namespace

Run
run(const Plan &plan)
{
   Run whole;
   whole.verification = plan.verify ? std::optional(Verification()) : std::nullopt;

   std::vector<Run> parts(plan.inputs.size(), whole);
   std::atomic<std::size_t> next = 0;
   std::mutex mutex;
   std::size_t done = 0;

   const auto work = [&] {
      Workers workers(plan);

      for (std::size_t i = next++; i < plan.inputs.size(); i = next++) {
         parts[i].files = plan.inputs[i].size();
         measure(plan, plan.inputs[i], workers, parts[i]);

         const std::lock_guard lock(mutex);
         show_progress(++done, plan.inputs.size());
      }
   };

   std::vector<std::future<void>> threads(std::min<std::size_t>(plan.threads, plan.inputs.size()));
   for (auto &thread : threads)
      thread = std::async(std::launch::async, work);
   for (auto &thread : threads)
      thread.get();

   for (const Run &part : parts)
      merge(whole, part);

   return whole;
}
