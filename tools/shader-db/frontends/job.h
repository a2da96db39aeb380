/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// What the main process asks of a worker, and what it gets back.

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "checker/outcome.h"
#include "inputs/shader_test.h"

struct Job {
   ShaderTest test;
   double time_limit = 0; // In seconds, for compiling and again for running
   bool execute = false, list_code = false, measure_time = false;
};

// One shader stage as the checker saw it, after real draws.
struct Execution {
   std::map<std::string, checker::Outcome> outcomes; // By input
   unsigned constant_reads = 0, exercised_reads = 0;
   std::string listing;
};

struct Result {
   enum class Status { Compiled, Skipped, Rejected, Aborted, Hung, Unreadable };

   Status status = Status::Compiled;
   std::string cause;
   std::vector<std::string> statistics; // Such as "FS shader: 10 instrs, ..."

   std::map<std::string, Execution> executions; // By stage
   std::string draw_failure;

   std::map<std::string, double> seconds; // By part of the compiler
};

inline const char *
to_string(Result::Status status)
{
   constexpr const char *names[] = {"compiled", "skipped", "rejected",
                                    "aborted",  "hung",    "unreadable"};
   return names[static_cast<int>(status)];
}
