/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Decodes AGX machine code by Mesa's ISA description, AGX2.xml. Nothing is shared with the packer.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace checker {

using Word = unsigned __int128;

struct Operand {
   enum class Kind { None, Register, Uniform, Immediate, Minifloat, Other };

   Kind kind = Kind::None;
   std::int64_t number = 0; // Registers and uniforms are numbered in halves.
   unsigned halves = 1;     // Of each component
   unsigned count = 1;
   bool abs = false, neg = false, sign_extend = false, zero_extend = false;
   bool discard = false;  // Is this its last use?
   bool is_float = false; // Does the instruction read it as one?
};

struct Instruction {
   std::string_view name;
   unsigned length = 0;
   std::optional<Operand> dest;
   std::vector<Operand> sources;
   std::vector<std::pair<std::string_view, std::int64_t>> fields;

   // The group that a wait must name before the result arrives, if it comes late
   std::optional<std::int64_t> wait_group;

   // 0 if the instruction has no such field
   std::int64_t field(std::string_view field_name) const;
};

std::string to_string(const Operand &operand);

class Isa {
 public:
   // Throws std::runtime_error if the description cannot be read.
   explicit Isa(const std::string &xml_path);

   std::optional<Instruction> decode(const std::uint8_t *code, std::size_t size) const;

   struct Field {
      std::string name;                                  // For an operand, the name of its encoding
      std::vector<std::pair<unsigned, unsigned>> ranges; // First bit and width, low part first
      unsigned shift = 0;
      bool is_signed = false;

      std::int64_t extract(Word word) const;
   };

   // One way to read some bits: an opcode, or one case of an operand's encoding.
   struct Pattern {
      std::string name;
      Word mask = 0, value = 0;
      std::vector<Field> fields, sources, dests;
      std::vector<std::pair<std::string, unsigned>> properties;
      unsigned short_length = 0, long_length = 0, length_bit = 15;
   };

 private:
   std::optional<Operand> decode_operand(const Field &field, Word word) const;

   std::vector<Pattern> opcodes_; // Most specific first
   std::map<std::string, std::vector<Pattern>> encodings_;
};

} // namespace checker
