/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <string>

#include <sys/types.h>

#include "frontends/job.h"

// A Mesa build, with the AGX_MESA_DEBUG flags to run it under.
struct Configuration {
   std::string build, debug_flags;
};

// The main process's end of a worker. Throws std::runtime_error if the worker fails.
class Compiler {
 public:
   Compiler(const Configuration &configuration, const std::string &isa_path);
   ~Compiler();
   Compiler(const Compiler &) = delete;
   Compiler &operator=(const Compiler &) = delete;

   Result run(const Job &job);

 private:
   Result receive();

   std::string build_;
   pid_t worker_ = 0;
   int socket_ = -1;
   bool loaded_ = false;
};
