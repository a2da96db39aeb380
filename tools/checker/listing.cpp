/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "listing.h"

#include <fmt/ranges.h>

#include "numbers.h"

namespace checker {
namespace {

std::string
describe_constant(const UniformFile &uniforms, const Instruction &in, const Operand &source)
{
   std::uint64_t bits = 0;
   for (unsigned half = 0; half < source.halves && source.number + half < 512; ++half)
      bits |= std::uint64_t{uniforms.at(source.number + half).value_or(0)} << (16 * half);

   const unsigned spare = 64 - 16 * source.halves;
   const bool is_float = source.is_float || in.name == "fcsel" || in.name.substr(0, 5) == "f_to_";
   const std::string value =
      is_float ? fmt::to_string(source.halves == 1 ? half_from_bits(bits) : float_from_bits(bits))
      : source.sign_extend || source.halves > 1 || (in.field("cond") | in.field("condition")) & 4
         ? fmt::to_string(static_cast<std::int64_t>(bits << spare) >> spare)
         : fmt::to_string(bits);

   return fmt::format("  ; {} = {:#x} ({})", to_string({source.kind, source.number, source.halves}),
                      bits, value);
}

} // namespace

std::string
list(const Program &program, const UniformFile &uniforms, unsigned first_constant,
     unsigned constant_count)
{
   std::string text;

   for (const Program::Step &step : program.steps()) {
      const Instruction &in = step.instruction;
      std::vector<std::string> parts;
      std::string notes;

      if (in.dest)
         parts.push_back(to_string(*in.dest));

      for (const Operand &source : in.sources) {
         parts.push_back(to_string(source));

         if (source.kind == Operand::Kind::Uniform && source.number >= first_constant &&
             source.number < first_constant + constant_count) {
            const std::string note = describe_constant(uniforms, in, source);
            notes += notes.find(note) == std::string::npos ? note : "";
         }
      }

      for (const auto &[name, value] : in.fields) {
         if (value || name == "imm")
            parts.push_back(fmt::format("{}={:#x}", name, value));
      }

      text += fmt::format("{:5x}: {} {}{}\n", step.offset, in.name, fmt::join(parts, ", "), notes);
   }

   return text;
}

} // namespace checker
