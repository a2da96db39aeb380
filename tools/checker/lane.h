/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// The state of one lane, and the table of what instructions do to it.

#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "isa.h"
#include "launch.h"
#include "outcome.h"

namespace checker {

// Thrown to end a run early.
struct Halt {
   Outcome::End end;
   std::string reason;
};

struct Lane {
   const Memory &memory;
   UniformFile uniforms;
   unsigned register_limit;
   std::uint64_t seed;

   std::array<Half, 256> registers{};
   std::map<std::int64_t, Half> stack{};
   Outcome outcome{};
   bool active = true;
   std::uint64_t path = 0; // Hash of the branches taken

   // Has the current instruction read poison? If so, it writes poison.
   bool tainted = false;

   std::uint64_t read(const Operand &source, unsigned component = 0);
   std::int64_t read_extended(const Operand &source, bool is_signed);
   float read_float(const Operand &source);
   void write(const Operand &dest, std::uint64_t bits, unsigned component = 0);
   void write_float(const Operand &dest, float value, unsigned component = 0);

   // Compares the first two sources.
   bool integer_condition(const Instruction &instruction, std::int64_t condition);
   bool float_condition(const Instruction &instruction, std::int64_t condition);

 private:
   Half &cell(const Operand &operand, unsigned component, unsigned half);
};

struct Semantics {
   std::function<void(Lane &, const Instruction &)> execute;
   bool when_inactive = false;
};

using SemanticsTable = std::map<std::string_view, Semantics>;

void add_arithmetic(SemanticsTable &table);
void add_control_flow(SemanticsTable &table);
void add_input_output(SemanticsTable &table);

} // namespace checker
