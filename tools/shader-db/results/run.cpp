/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "run.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <tuple>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/core.h>
#include <unistd.h>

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

// One thread's workers
class Workers {
 public:
   explicit Workers(const Plan &plan) : plan_(plan)
   {
      const std::string isa_path = plan.verify || plan.show ? plan.isa_path : "";

      for (std::size_t side = 0; side < 2; ++side) {
         if (!plan.sides[side].build.empty())
            sides_[side].emplace(plan.sides[side], isa_path);
      }

      // Whatever promotion "before" does is under suspicion too.
      if (plan.verify && !boost::contains(plan.sides[0].debug_flags, "nopromote"))
         reference_.emplace(
            Configuration{plan.sides[0].build, plan.sides[0].debug_flags + ",nopromote"}, isa_path);
   }

   Results run_sides(Job job)
   {
      Results results;

      for (std::size_t side = 0; side < 2; ++side) {
         job.execute = plan_.show || (plan_.verify && (side == 1 || !reference_));

         if (sides_[side])
            results[side] = sides_[side]->run(job);
      }

      return results;
   }

   Result run_reference(Job job, const Result &before)
   {
      job.execute = true;
      return reference_ ? reference_->run(job) : before;
   }

 private:
   const Plan &plan_;
   std::array<std::optional<Compiler>, 2> sides_;
   std::optional<Compiler> reference_;
};

// Files finish in any order, so each has its own part of the run.
void
record(Run &part, const std::string &file, const Results &results, bool show)
{
   const bool alike =
      results[0].status == results[1].status && results[0].cause == results[1].cause;
   const bool both_compiled = alike && results[0].status == Status::Compiled;

   for (std::size_t side = 0; side < 2; ++side) {
      const Result &result = results[side];

      if (result.status != Status::Compiled && (!alike || side == 0))
         part.problems.push_back(
            {file, alike ? "both" : side_names[side], result.status, printable(result.cause)});

      for (const std::string &line : result.statistics)
         part.lines[side] += fmt::format("{} - {}\n", file, line);

      if (both_compiled)
         part.seconds[side] = result.seconds;

      if (show && !result.draw_failure.empty())
         part.listings += fmt::format("{}, {}: cannot be shown: {}\n\n", file, side_names[side],
                                      printable(result.draw_failure));

      for (const auto &[stage, execution] : result.executions) {
         if (show)
            part.listings +=
               fmt::format("{}, {}, {}:\n{}\n", file, stage, side_names[side], execution.listing);
      }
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
   std::vector<Run> parts(plan.files.size());
   std::atomic<std::size_t> next = 0;
   std::mutex mutex;
   std::size_t done = 0;
   Verification verification;

   const auto work = [&] {
      Workers workers(plan);

      for (std::size_t i = next++; i < plan.files.size(); i = next++) {
         const std::string file = printable(plan.files[i]);

         try {
            const Job job{read_shader_test(plan.files[i]), plan.time_limit, false, plan.show,
                          plan.measure_time};
            const Results results = workers.run_sides(job);
            record(parts[i], file, results, plan.show);

            if (plan.verify) {
               const Result reference = workers.run_reference(job, results[0]);
               const std::lock_guard lock(mutex);
               verification.add(file, job, reference, results[1]);
            }
         } catch (const BadFile &error) {
            parts[i].problems.push_back(
               {file, "both", Status::Unreadable, printable(error.what())});
         }

         const std::lock_guard lock(mutex);
         show_progress(++done, plan.files.size());
      }
   };

   std::vector<std::future<void>> threads(std::min<std::size_t>(plan.threads, plan.files.size()));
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
