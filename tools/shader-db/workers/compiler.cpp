/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "compiler.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <system_error>
#include <vector>

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "environment.h"
#include "wire.h"
#include "worker.h"

namespace {

std::vector<char *>
null_terminated(std::vector<std::string> &words)
{
   std::vector<char *> pointers(words.size() + 1);
   std::ranges::transform(words, pointers.begin(), [](auto &w) { return w.data(); });
   return pointers;
}

} // namespace

Compiler::Compiler(const Configuration &configuration, std::string isa_path)
    : configuration_(configuration), build_(configuration.build), isa_path_(std::move(isa_path))
{
}

void
Compiler::start(Worker &worker, bool vulkan)
{
   std::vector<std::string> environment = worker_environment(build_, configuration_.debug_flags);
   std::vector<std::string> words = {"/proc/" + std::to_string(getpid()) + "/exe",
                                     vulkan ? "--vulkan-worker" : "--worker", configuration_.build,
                                     isa_path_};

   std::array<int, 2> sockets{};
   if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()))
      throw std::system_error(errno, std::generic_category(), "cannot start a worker");

   posix_spawn_file_actions_t actions;
   posix_spawn_file_actions_init(&actions);
   posix_spawn_file_actions_adddup2(&actions, sockets[1], worker_socket);
   const int error =
      posix_spawn(&worker.process, words[0].c_str(), &actions, nullptr,
                  null_terminated(words).data(), null_terminated(environment).data());
   posix_spawn_file_actions_destroy(&actions);

   close(sockets[1]);
   worker.socket = sockets[0];

   if (error)
      throw std::system_error(error, std::generic_category(), "cannot start a worker");

   if (const Result greeting = receive(worker); greeting.status != Result::Status::Compiled)
      throw std::runtime_error("cannot use " + configuration_.build + ": " + greeting.cause);
}

Compiler::~Compiler()
{
   for (const Worker &worker : workers_) {
      if (worker.process) {
         close(worker.socket);
         waitpid(worker.process, nullptr, 0);
      }
   }
}

Result
Compiler::receive(const Worker &worker) const
{
   if (auto result = receive_result(worker.socket))
      return std::move(*result);

   throw std::runtime_error("the worker for " + configuration_.build + " died");
}

Result
Compiler::run(const Job &job)
{
   if (job.vulkan && build_.vulkan.empty())
      return {Result::Status::Skipped,
              "SPIR-V needs Mesa's Asahi Vulkan driver, which this build lacks"};

   Worker &worker = workers_[job.vulkan];
   if (!worker.process)
      start(worker, job.vulkan);

   send(worker.socket, job);
   return receive(worker);
}
