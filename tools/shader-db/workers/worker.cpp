/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "worker.h"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "checker/listing.h"
#include "execution/search.h"
#include "frontends/gl/gl.h"
#include "frontends/vulkan/vulkan.h"
#include "support/text.h"
#include "wire.h"

namespace {

// A few lines of GLSL can inline into more than any machine has.
constexpr rlim_t memory_limit = rlim_t{2} << 30;

// The limit is on CPU time, so that a busy machine changes no verdict. Only a process that is
// blocked for good meets the one on the clock.
void
start_timer(double seconds)
{
   const auto microseconds = static_cast<long>(seconds * 1e6);
   const itimerval timer = {{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
   setitimer(ITIMER_PROF, &timer, nullptr);
   alarm(static_cast<unsigned>(600 + 100 * seconds));
}

// The best of a few compiles, since a fresh process spends its first on page faults.
std::map<std::string, double>
measure_time(const Job &job, FrontEnd &front_end)
{
   std::map<std::string, double> best;

   for (int repeat = 0; repeat < 5; ++repeat) {
      std::vector<std::string> ignored;
      observed().seconds.clear();
      start_timer(job.time_limit);

      const auto start = std::chrono::steady_clock::now();
      front_end.compile(job, ignored);
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

      observed().seconds["compile"] = elapsed.count();
      observed().seconds["backend"] -= observed().seconds["harness"];

      for (const auto &[part, seconds] : observed().seconds)
         best[part] = repeat ? std::min(best[part], seconds) : seconds;
   }

   return best;
}

std::string
list_code(const checker::Isa &isa, const Observations::Shader &shader)
{
   if (shader.code.empty())
      return observed().has_harness ? "cannot be shown: the driver did not report its code\n"
                                    : "cannot be shown: this Mesa lacks the harness patches\n";

   checker::UniformFile uniforms;
   std::ranges::copy(shader.constant_data, uniforms.begin() + shader.constants.base);
   return checker::list({isa, {shader.code.data(), shader.code.size()}}, uniforms,
                        shader.constants.base, shader.constants.length);
}

// Sends a result after each step, so that a crash loses only the step that crashed.
void
do_job(const Job &job, FrontEnd &front_end, const std::optional<checker::Isa> &isa, int results)
{
   Result result;
   start_timer(job.time_limit);
   observed().poisoning = job.poison;

   front_end.give_up = [&](const Failure &failure) {
      send(results, Result{failure.status, failure.cause});
      _exit(0);
   };

   try {
      for (const auto &[statistics, shader] : front_end.compile(job, result.unmeasured))
         result.shaders.push_back(
            {statistics + shader.figures(), job.list_code ? list_code(*isa, shader) : ""});
   } catch (const Failure &failure) {
      front_end.give_up(failure);
   }

   if (job.measure_time)
      result.seconds = measure_time(job, front_end);

   send(results, result);

   if (!job.execute)
      return;

   try {
      start_timer(job.time_limit);
      result.executions = execute(job, front_end, *isa);
   } catch (const std::runtime_error &error) {
      result.draw_failure = error.what();
   }

   send(results, result);
}

// Mesa explains an abort on standard error, usually in its last line.
std::string
describe_death(int status, const rusage &usage, int log)
{
   // Mesa does not survive a failed allocation. Not all that it allocates is resident.
   if (static_cast<rlim_t>(usage.ru_maxrss) << 10 > memory_limit / 2)
      return fmt::format("over the memory limit of {} GiB", memory_limit >> 30);

   std::string text(std::min<off_t>(lseek(log, 0, SEEK_END), 16 << 20), '\0');
   text.resize(std::max<ssize_t>(pread(log, text.data(), text.size(), 0), 0));
   std::vector<std::string_view> lines = split_lines(text);

   const auto blank = [](std::string_view line) {
      return line.find_first_not_of(" \t") == line.npos;
   };
   std::erase_if(lines, blank);

   if (!lines.empty() && lines.back().contains("Assertion"))
      return std::string(
         lines.back().substr(lines.back().rfind('/', lines.back().find(".c:")) + 1));

   // A validator gives its reason first, and the shader after it.
   const auto reason = std::ranges::find_if(lines, [](std::string_view line) {
      return line.contains("FAILED") || boost::icontains(line, "validation fail") ||
             line.starts_with("Invalid ") || line.contains("ERROR: ");
   });

   if (reason != lines.end())
      lines.erase(reason + 1, lines.end());

   return (WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                               : fmt::format("exit status {}", WEXITSTATUS(status))) +
          (lines.empty() ? "" : fmt::format(" after \"{}\"", lines.back()));
}

Result
do_job_in_child(const Job &job, FrontEnd &front_end, const std::optional<checker::Isa> &isa)
{
   const int results = memfd_create("results", 0), log = memfd_create("log", 0);
   const pid_t parent = getpid(), child = fork();

   if (results < 0 || log < 0 || child < 0)
      throw std::system_error(errno, std::generic_category(), "cannot start a process");

   if (child == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      dup2(log, STDERR_FILENO);

      if (getppid() == parent)
         do_job(job, front_end, isa, results);

      std::fflush(stdout);
      _exit(0);
   }

   int status = 0;
   rusage usage{};
   wait4(child, &status, 0, &usage);
   lseek(results, 0, SEEK_SET);

   std::optional<Result> result = receive_result(results);
   if (auto later = receive_result(results))
      result = std::move(later);

   if (status != 0 || !result) {
      const bool hung =
         WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM);
      const std::string cause = hung ? fmt::format("over the time limit of {} s", job.time_limit)
                                     : describe_death(status, usage, log);
      if (result)
         result->draw_failure = cause;
      else
         result = {hung ? Result::Status::Hung : Result::Status::Aborted, cause};
   }

   close(results);
   close(log);
   return *result;
}

} // namespace

int
run_worker(const std::string &build_folder, const std::string &isa_path, bool vulkan)
{
   const rlimit no_core_dumps = {0, 0}, memory = {memory_limit, memory_limit};
   setrlimit(RLIMIT_DATA, &memory);
   setrlimit(RLIMIT_CORE, &no_core_dumps);
   prctl(PR_SET_PDEATHSIG, SIGTERM);

   // Mesa greets us on standard error, and dumps shaders on standard output.
   dup2(STDERR_FILENO, STDOUT_FILENO);
   dup2(memfd_create("greeting", 0), STDERR_FILENO);

   try {
      std::optional<checker::Isa> isa;
      if (!isa_path.empty())
         isa.emplace(isa_path);

      const auto front_end = (vulkan ? open_vulkan : open_gl)(MesaBuild(build_folder));
      send(worker_socket, Result{});

      while (const auto job = receive_job(worker_socket))
         send(worker_socket, do_job_in_child(*job, *front_end, isa));

      // Mesa's exit handlers expect a context that has been torn down.
      _exit(0);
   } catch (const std::exception &error) {
      send(worker_socket, Result{Result::Status::Aborted, error.what()});
   }

   _exit(0);
}
