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

#include "inputs/mesa_build.h"
#include "wire.h"
#include "worker.h"

Compiler::Compiler(const Configuration &configuration, const std::string &isa_path)
    : build_(configuration.build)
{
   const MesaBuild build(build_);

   // The loader splits LD_PRELOAD at spaces, but not its search path.
   std::vector<std::string> words = {"env",
                                     "AGX_MESA_DEBUG=" + configuration.debug_flags,
                                     "LD_LIBRARY_PATH=" + build.drm_shim.parent_path().string(),
                                     "LD_PRELOAD=" + build.drm_shim.filename().string(),
                                     "/proc/" + std::to_string(getpid()) + "/exe",
                                     "--worker",
                                     build_,
                                     isa_path};

   std::vector<char *> arguments(words.size() + 1);
   std::transform(words.begin(), words.end(), arguments.begin(), [](auto &w) { return w.data(); });

   std::array<int, 2> sockets{};
   if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()))
      throw std::system_error(errno, std::generic_category(), "cannot start a worker");

   posix_spawn_file_actions_t actions;
   posix_spawn_file_actions_init(&actions);
   posix_spawn_file_actions_adddup2(&actions, sockets[1], worker_socket);
   const int error = posix_spawnp(&worker_, "env", &actions, nullptr, arguments.data(), environ);
   posix_spawn_file_actions_destroy(&actions);

   close(sockets[1]);
   socket_ = sockets[0];

   if (error)
      throw std::system_error(error, std::generic_category(), "cannot start a worker");
}

Compiler::~Compiler()
{
   close(socket_);
   waitpid(worker_, nullptr, 0);
}

Result
Compiler::receive()
{
   if (auto result = receive_result(socket_))
      return std::move(*result);

   throw std::runtime_error("the worker for " + build_ + " died");
}

Result
Compiler::run(const Job &job)
{
   if (!loaded_) {
      if (const Result greeting = receive(); greeting.status != Result::Status::Compiled)
         throw std::runtime_error("cannot use " + build_ + ": " + greeting.cause);

      loaded_ = true;
   }

   send(socket_, job);
   return receive();
}
