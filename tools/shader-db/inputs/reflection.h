/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <memory>

#include "read_input.h"
#include "settings.h"

class Module;

struct EntryPoint {
   Module *module;
   std::string name;
   Stage stage;
};

// A valid module, with its specialisation constants set
class Module {
 public:
   // Throws std::runtime_error.
   Module(std::string code, const std::vector<std::uint32_t> &words, const Specialization &values);
   ~Module();

   // The others are of stages that the driver lacks.
   void list_entry_points(std::vector<EntryPoint> &entry_points, std::vector<std::string> &others);

   // Adds a shader, and what it reads, to a pipeline. Throws BadFile.
   void reflect(const EntryPoint &entry, SpirvPipeline &pipeline);

   const std::map<std::uint32_t, std::string> &specialization() const { return specialization_; }

   struct Compiler;

 private:
   std::string code_;
   std::unique_ptr<Compiler> compiler_;
   std::map<std::uint32_t, std::string> specialization_;
};
