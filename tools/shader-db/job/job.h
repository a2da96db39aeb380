/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// What the main process asks of a worker, and what it gets back.

#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "checker/outcome.h"
#include "inputs/shader_test.h"
#include "inputs/spirv.h"

// One run of a vertex, a pixel or a workgroup
struct Trial {
   unsigned draw = 0, lane = 0;
   std::uint64_t step_limit = 0;
   checker::Outcome outcome;
};

struct Job {
   bool vulkan = false;
   ShaderTest test;
   SpirvPipeline pipeline;

   double time_limit = 0; // In seconds, for compiling and again for running
   bool execute = false, list_code = false, measure_time = false;
   bool poison = false; // Should what is undefined be made poison? That changes the code.

   // By stage. Without any, the worker looks for trials that tell the most.
   std::map<Stage, std::vector<Trial>> trials;

   std::set<Stage> stages() const;
};

// Of the promoted constants that were sampled, how many a changed value would have shown up
struct ConstantCoverage {
   unsigned sampled = 0, noticed = 0, never_read = 0;
};

// Of the bytes of table data, how many some trial loaded
struct TableCoverage {
   std::uint64_t bytes = 0, read = 0;
};

// One shader stage as the checker saw it, after real draws.
struct Execution {
   std::vector<Trial> trials;
   std::string not_run; // The reason, if there are no trials
   std::string unknown; // What the checker does not model, if the code has any
   ConstantCoverage constants;
   TableCoverage tables;
};

struct Result {
   enum class Status { Compiled, Skipped, Rejected, Aborted, Hung, Unreadable, Unmeasured };

   struct Shader {
      std::string statistics; // Such as "FS shader: 10 instrs, ..."
      std::string listing;
   };

   Status status = Status::Compiled;
   std::string cause{};
   std::vector<Shader> shaders{};
   std::vector<std::string> unmeasured{}; // Stages, each with its reason

   std::map<Stage, Execution> executions{};
   std::string draw_failure{};

   std::map<std::string, double> seconds{}; // By part of the compiler
};

const char *to_string(Result::Status status);
