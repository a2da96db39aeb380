/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <array>
#include <string>

#include <sys/types.h>

#include "job/job.h"
#include "inputs/mesa_build.h"

// A Mesa build, with the AGX_MESA_DEBUG flags to run it under.
struct Configuration {
   std::string build, debug_flags;

   bool operator==(const Configuration &other) const
   {
      return build == other.build && debug_flags == other.debug_flags;
   }
};

// The main process's end of the workers for one build, which start when they are first needed.
// Throws std::runtime_error if one fails.
class Compiler {
 public:
   Compiler(const Configuration &configuration, std::string isa_path);
   ~Compiler();
   Compiler(const Compiler &) = delete;
   Compiler &operator=(const Compiler &) = delete;

   Result run(const Job &job);

 private:
   struct Worker {
      pid_t process = 0;
      int socket = -1;
   };

   void start(Worker &worker, bool vulkan);
   Result receive(const Worker &worker) const;

   Configuration configuration_;
   MesaBuild build_;
   std::string isa_path_;
   std::array<Worker, 2> workers_; // For OpenGL and Vulkan
};
