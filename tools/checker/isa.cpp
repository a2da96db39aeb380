/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "isa.h"

#include <algorithm>
#include <cstring>
#include <sstream>
#include <stdexcept>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "numbers.h"

namespace checker {
namespace {

using Definitions = std::map<std::string, pugi::xml_node>;

// Negative positions count back from the end of the instruction's long form.
Isa::Field
parse_field(pugi::xml_node node, const std::string &name, unsigned length)
{
   Isa::Field field{name,
                    {},
                    node.attribute("shift").as_uint(),
                    node.attribute("kind").value() == std::string("signed")};
   std::istringstream ranges(node.attribute("bit").value());

   for (std::string range; ranges >> range;) {
      const int first = std::stoi(range), last = std::stoi(range.substr(range.find(':') + 1));
      field.ranges.emplace_back(first < 0 ? first + 8 * length : first, last - first + 1);
   }

   return field;
}

// Digits fill the named bits from the highest down, however the ranges are listed.
void
require_bits(Isa::Pattern &pattern, pugi::xml_node node, std::string digits)
{
   Word mask = 0;
   for (const auto &[first, width] : parse_field(node, "", 0).ranges)
      mask |= ((Word{1} << width) - 1) << first;

   pattern.mask |= mask;

   for (Word bit = 1; bit && !digits.empty(); bit <<= 1) {
      if (mask & bit) {
         pattern.value |= digits.back() == '1' ? bit : 0;
         digits.pop_back();
      }
   }
}

// A group's member gives values to the placeholders in the group's exact bits.
void
add_children(Isa::Pattern &pattern, pugi::xml_node parent, pugi::xml_node member,
             const Definitions &definitions)
{
   for (pugi::xml_node node : parent.children()) {
      std::string tag = node.name(), name = node.attribute("name").value();

      if (const auto found = definitions.find(tag); found != definitions.end()) {
         node = found->second;
         name = tag;
         tag = node.first_attribute().name();
      }

      if (tag == "exact" || tag == "zero") {
         require_bits(pattern, node,
                      member.attribute(node.child_value()).as_string(node.child_value()));
      } else if (tag == "src" || tag == "dest") {
         (tag == "src" ? pattern.sources : pattern.dests)
            .push_back(parse_field(node, node.attribute("kind").value(), pattern.long_length));
      } else if (name == "length") {
         pattern.length_bit = node.attribute("bit").as_uint();
      } else if (tag == "immediate" || tag == "modifier") {
         pattern.fields.push_back(parse_field(node, name, pattern.long_length));
      } else if (tag == "property") {
         pattern.properties.emplace_back(name, node.text().as_uint(1));
      }
   }
}

int
count_bits(Word word)
{
   return __builtin_popcountll(static_cast<std::uint64_t>(word)) +
          __builtin_popcountll(static_cast<std::uint64_t>(word >> 64));
}

void
set_attribute(Operand &operand, std::string_view name, std::int64_t value)
{
   using Kind = Operand::Kind;
   static const std::map<std::string_view, Kind> kinds = {
      {"reg", Kind::Register},   {"uniform", Kind::Uniform}, {"imm", Kind::Immediate},
      {"fimm", Kind::Minifloat}, {"cf", Kind::Other},        {"ts", Kind::Other},
      {"ss", Kind::Other},
   };

   if (const auto kind = kinds.find(name); kind != kinds.end()) {
      operand.kind = kind->second;
      operand.number = value;
   } else if (name == "count") {
      operand.count = value ? value : 4;
   } else if (name == "hint") {
      operand.discard = value == 3;
   } else if (name == "mask") {
      operand.count = __builtin_popcountll(value);
   } else if (value) {
      operand.halves = std::max(operand.halves, name == "size64" ? 4U : name == "size32" ? 2U : 1U);
      operand.abs |= name == "abs";
      operand.neg |= name == "neg";
      operand.sign_extend |= name == "sx";
      operand.zero_extend |= name == "zx";
   }
}

} // namespace

std::int64_t
Isa::Field::extract(Word word) const
{
   std::uint64_t value = 0;
   unsigned bits = 0;

   for (const auto &[first, width] : ranges) {
      value |= static_cast<std::uint64_t>((word >> first) & ((Word{1} << width) - 1)) << bits;
      bits += width;
   }

   if (is_signed && bits && value >> (bits - 1))
      value |= ~std::uint64_t{0} << bits;

   return static_cast<std::int64_t>(value << shift);
}

std::int64_t
Instruction::field(std::string_view field_name) const
{
   for (const auto &[key, value] : fields) {
      if (key == field_name)
         return value;
   }

   return 0;
}

std::string
to_string(const Operand &operand)
{
   using Kind = Operand::Kind;
   std::string text = operand.kind == Kind::None ? "_" : fmt::format("#{:#x}", operand.number);

   if (operand.kind == Kind::Minifloat)
      text = fmt::format("#{:#}", minifloat_from_bits(operand.number));

   if (operand.kind == Kind::Register || operand.kind == Kind::Uniform) {
      const char *half = operand.number & 1 ? "h" : "l";
      text = fmt::format("{}{}{}", operand.kind == Kind::Register ? 'r' : 'u', operand.number / 2,
                         operand.halves == 1   ? half
                         : operand.halves == 4 ? "d"
                                               : "");
   }

   return text + (operand.count > 1 ? fmt::format("x{}", operand.count) : "") +
          (operand.abs ? ".abs" : "") + (operand.neg ? ".neg" : "") +
          (operand.sign_extend ? ".sx" : "");
}

Isa::Isa(const std::string &xml_path)
{
   pugi::xml_document document;
   if (const auto result = document.load_file(xml_path.c_str()); !result) {
      throw std::runtime_error(
         fmt::format("cannot read the ISA description {}: {}", xml_path, result.description()));
   }

   const pugi::xml_node root = document.child("isa");
   Definitions definitions;

   for (const pugi::xml_node node : root.children("define"))
      definitions[node.first_attribute().value()] = node;

   for (const pugi::xml_node node : root.children("encoding")) {
      Pattern common;
      add_children(common, node, {}, definitions);
      auto &cases = encodings_[node.attribute("name").value()];

      for (const pugi::xml_node alternative : node.children("case"))
         add_children(cases.emplace_back(common), alternative, {}, definitions);

      if (cases.empty())
         cases.push_back(common);
   }

   for (const pugi::xpath_node found : root.select_nodes("ins | group/ins")) {
      const pugi::xml_node member = found.node();
      const pugi::xml_node body = member.parent() == root ? member : member.parent();
      const std::string lengths = body.attribute("length").value();

      Pattern opcode;
      opcode.name = member.attribute("name").value();
      opcode.short_length = std::stoi(lengths);
      opcode.long_length = std::stoi(lengths.substr(lengths.find('/') + 1));
      add_children(opcode, body, member, definitions);

      // The other aliases are only shorthands for a more general instruction.
      if (!body.attribute("alias") || opcode.name == "pop_exec" || opcode.name == "uniform_store")
         opcodes_.push_back(opcode);
   }

   if (opcodes_.empty())
      throw std::runtime_error(xml_path + " describes no instructions");

   std::stable_sort(opcodes_.begin(), opcodes_.end(), [](const Pattern &a, const Pattern &b) {
      return count_bits(a.mask) > count_bits(b.mask);
   });
}

std::optional<Operand>
Isa::decode_operand(const Field &field, Word word) const
{
   const auto bits = static_cast<Word>(field.extract(word));

   for (const Pattern &pattern : encodings_.at(field.name)) {
      if ((bits & pattern.mask) != pattern.value)
         continue;

      Operand operand;
      operand.is_float = field.name == "float" || field.name == "half";

      for (const Field &part : pattern.fields)
         set_attribute(operand, part.name, part.extract(bits));
      for (const auto &[name, value] : pattern.properties)
         set_attribute(operand, name, value);

      return operand;
   }

   return std::nullopt;
}

std::optional<Instruction>
Isa::decode(const std::uint8_t *code, std::size_t size) const
{
   Word available = 0;
   std::memcpy(&available, code, std::min(size, sizeof(available)));

   for (const Pattern &opcode : opcodes_) {
      // Every instruction has its first two bytes, and they rule out most opcodes.
      if (static_cast<std::uint16_t>((available & opcode.mask) ^ opcode.value))
         continue;

      const bool is_long = (available >> opcode.length_bit) & 1;
      const unsigned length = is_long ? opcode.long_length : opcode.short_length;
      const Word word = available & ((Word{1} << (8 * length)) - 1);

      if (length > size || (word & opcode.mask) != opcode.value)
         continue;

      Instruction instruction{opcode.name, length, {}, {}, {}, {}};

      for (const Field &field : opcode.fields) {
         instruction.fields.emplace_back(field.name, field.extract(word));

         if (field.name == "waitgroup" || field.name == "group")
            instruction.wait_group = field.extract(word);
      }

      for (const Field &field : opcode.dests) {
         instruction.dest = decode_operand(field, word);
         if (!instruction.dest)
            return std::nullopt;
      }

      for (const Field &field : opcode.sources) {
         const auto source = decode_operand(field, word);
         if (!source)
            return std::nullopt;

         instruction.sources.push_back(*source);
      }

      return instruction;
   }

   return std::nullopt;
}

} // namespace checker
