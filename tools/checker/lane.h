/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// The state of a running shader, and the table of what instructions do to it.

#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "isa.h"
#include "launch.h"
#include "outcome.h"

namespace checker {

constexpr unsigned simd_width = 32;

// Lanes read vertices below this index.
constexpr unsigned vertex_count = 64;

// Thrown to end a run early.
struct Halt {
   Outcome::End end;
   std::string reason;
};

// A byte of memory. Empty means poisoned.
using Byte = std::optional<std::uint8_t>;

// Addresses, with their sizes
using TableReads = std::set<std::pair<std::uint64_t, unsigned>>;

struct Workgroup;

struct Lane {
   Workgroup &group;
   unsigned index; // In the workgroup

   std::array<Half, 256> registers{};
   std::vector<Byte> stack{};
   bool active = true;

   // Has the current instruction read poison? If so, it writes poison.
   bool tainted = false;

   // Results on their way, by wait group. Until then, their registers are poisoned.
   std::array<std::vector<std::pair<Half *, Half>>, 2> arriving{};

   // Runs an instruction, with what its wait group and its discard hints mean.
   void execute(const Instruction &in,
                const std::function<void(Lane &, const Instruction &)> &action);
   void discard_sources(const Instruction &in);
   void wait(std::int64_t wait_group);

   std::uint64_t read(const Operand &source, unsigned component = 0);
   std::int64_t read_extended(const Operand &source, bool is_signed);
   float read_float(const Operand &source);
   void write(const Operand &dest, std::uint64_t bits, unsigned component = 0);
   void write_float(const Operand &dest, float value, unsigned component = 0);

   // Returns the source as an output would record it, without tainting the instruction.
   std::int64_t read_or_poison(const Operand &source, unsigned component = 0);

   // Compares the first two sources.
   bool integer_condition(const Instruction &instruction, std::int64_t condition);
   bool float_condition(const Instruction &instruction, std::int64_t condition);

   // Where the current instruction's writes go, if they come late
   std::vector<std::pair<Half *, Half>> *late = nullptr;

 private:
   Half &cell(const Operand &operand, unsigned component, unsigned half);
};

// The lanes that run together. A vertex or fragment shader, or a preamble, gets a single one.
struct Workgroup {
   // Everything but the launch's uniforms and the vertex number starts out poisoned.
   Workgroup(Launch launch, const Memory &memory, std::uint64_t seed, Triple id = {});
   Workgroup(const Workgroup &) = delete;
   Workgroup &operator=(const Workgroup &) = delete;

   Launch launch;
   const Memory &memory;
   std::uint64_t seed;
   Triple id;

   std::vector<Lane> lanes;
   std::vector<Byte> shared;
   std::unordered_map<std::uint64_t, std::array<Byte, 4>> written_words; // By address

   Outcome outcome;
   std::uint64_t path = 0;  // Hash of the branches taken
   std::uint64_t steps = 0; // Instructions, times the lanes that met them
   std::bitset<512> uniforms_read;
   TableReads table_reads;
};

// Up to 32 lanes with one program counter
struct SimdGroup {
   Lane *first, *last;

   Lane *begin() const { return first; }
   Lane *end() const { return last; }
};

// An instruction has one of the two functions.
struct Semantics {
   std::function<void(Lane &, const Instruction &)> execute;
   bool when_inactive = false;
   std::function<void(SimdGroup, const Instruction &)> execute_together = nullptr;
};

using SemanticsTable = std::map<std::string_view, Semantics>;

void add_arithmetic(SemanticsTable &table);
void add_control_flow(SemanticsTable &table);
void add_cross_lane(SemanticsTable &table);
void add_graphics(SemanticsTable &table);
void add_memory_access(SemanticsTable &table);

// Calls visit(channel, component): the enabled channels are packed into adjacent registers.
template <typename Visit>
void
for_each_channel(const Instruction &in, Visit visit)
{
   const std::int64_t mask = in.field("mask");

   for (unsigned channel = 0, component = 0; channel < 4; ++channel) {
      if (mask >> channel & 1)
         visit(channel, component++);
   }
}

// Adds what the lanes wrote to memory to the outputs.
void record_writes(Workgroup &group);

} // namespace checker
