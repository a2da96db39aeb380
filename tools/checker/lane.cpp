/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "lane.h"

#include <cmath>
#include <utility>

#include "numbers.h"

namespace checker {

using Kind = Operand::Kind;

Workgroup::Workgroup(Launch launch_, const Memory &memory, std::uint64_t seed, Triple id)
    : launch(std::move(launch_)), memory(memory), seed(seed), id(id),
      shared(launch.stage == Stage::Compute ? launch.shared_bytes : 0)
{
   const Triple &size = launch.workgroup_size;
   const unsigned count = size[0] * size[1] * size[2];
   lanes.reserve(count);

   for (unsigned index = 0; index < count; ++index)
      lanes.push_back({*this, index});

   if (launch.stage == Stage::Vertex) {
      constexpr unsigned vertex_id = 10, instance_id = 12;
      auto &registers = lanes[0].registers;
      registers[vertex_id] =
         launch.swept && seed % 2 ? *launch.swept & 255 : mix(seed, 0) % vertex_count;
      registers[vertex_id + 1] = registers[instance_id] = registers[instance_id + 1] = 0;
   }
}

Half &
Lane::cell(const Operand &operand, unsigned component, unsigned half)
{
   // Hardware ignores the low bit of a wide operand's number.
   const std::size_t first = operand.halves > 1 ? operand.number & ~1 : operand.number;
   const std::size_t index = first + std::size_t{component} * operand.halves + half;
   const bool uniform = operand.kind == Kind::Uniform;

   if (index >= (uniform ? group.launch.uniforms.size() : group.launch.registers))
      throw Halt{Outcome::End::Fault, to_string(operand) + " is out of range"};

   if (!uniform)
      return registers[index];

   group.uniforms_read[index] = true;
   return group.launch.uniforms[index];
}

std::uint64_t
Lane::read(const Operand &source, unsigned component)
{
   if (source.kind != Kind::Register && source.kind != Kind::Uniform)
      return source.number;

   std::uint64_t bits = 0;

   for (unsigned half = 0; half < source.halves; ++half) {
      const Half value = cell(source, component, half);
      tainted |= !value;
      bits |= std::uint64_t{value.value_or(0)} << (16 * half);
   }

   return bits;
}

std::int64_t
Lane::read_or_poison(const Operand &source, unsigned component)
{
   const bool tainted_before = std::exchange(tainted, false);
   const auto bits = static_cast<std::int64_t>(read(source, component));
   return std::exchange(tainted, tainted_before) ? Outcome::poison : bits;
}

std::int64_t
Lane::read_extended(const Operand &source, bool is_signed)
{
   const unsigned spare = is_signed ? 64 - 16 * source.halves : 0;
   return static_cast<std::int64_t>(read(source) << spare) >> spare;
}

float
Lane::read_float(const Operand &source)
{
   const std::uint64_t bits = read(source);
   float value = source.kind == Kind::Minifloat ? minifloat_from_bits(bits)
                 : source.halves == 1           ? half_from_bits(bits)
                                                : float_from_bits(bits);

   value = source.abs ? std::fabs(value) : value;
   return source.neg ? -value : value;
}

void
Lane::write(const Operand &dest, std::uint64_t bits, unsigned component)
{
   for (unsigned half = 0; half < dest.halves; ++half) {
      Half &target = cell(dest, component, half);
      target = tainted ? std::nullopt : Half(bits >> (16 * half));

      if (late && dest.kind == Kind::Register)
         late->emplace_back(&target, std::exchange(target, std::nullopt));
   }
}

void
Lane::execute(const Instruction &in, const std::function<void(Lane &, const Instruction &)> &action)
{
   const bool was_active = active;
   tainted = false;
   late = in.wait_group ? &arriving.at(*in.wait_group) : nullptr;
   action(*this, in);
   late = nullptr;

   if (was_active)
      discard_sources(in);
}

void
Lane::discard_sources(const Instruction &in)
{
   const bool writes = in.dest && in.dest->kind == Kind::Register;
   const std::int64_t first = writes ? in.dest->number : 0;
   const std::int64_t end = writes ? first + in.dest->halves * in.dest->count : 0;

   for (const Operand &source : in.sources) {
      if (!source.discard || source.kind != Kind::Register)
         continue;

      for (std::int64_t half = source.number; half < source.number + source.halves; ++half) {
         if (half < first || half >= end)
            registers.at(half).reset();
      }
   }
}

void
Lane::wait(std::int64_t wait_group)
{
   for (const auto &[target, value] : arriving.at(wait_group))
      *target = value;

   arriving.at(wait_group).clear();
}

void
Lane::write_float(const Operand &dest, float value, unsigned component)
{
   write(dest, dest.halves == 1 ? half_to_bits(value) : float_to_bits(value), component);
}

bool
Lane::integer_condition(const Instruction &instruction, std::int64_t condition)
{
   const bool is_signed = condition & 4, inverted = condition & 8;
   const std::int64_t a = read_extended(instruction.sources[0], is_signed);
   const std::int64_t b = read_extended(instruction.sources[1], is_signed);

   if ((condition & 3) == 3)
      throw Halt{Outcome::End::Unknown, "unknown integer condition"};

   return std::array{a == b, a < b, b < a}[condition & 3] != inverted;
}

bool
Lane::float_condition(const Instruction &instruction, std::int64_t condition)
{
   const float a = read_float(instruction.sources[0]), b = read_float(instruction.sources[1]);
   const bool nan_loses = std::isnan(b) && !std::isnan(a), inverted = condition & 8;

   if ((condition & 7) == 4)
      throw Halt{Outcome::End::Unknown, "unknown float condition"};

   const std::array results = {a == b, a < b,  b < a,  a < b || nan_loses,
                               false,  b <= a, a <= b, b < a || nan_loses};
   return results[condition & 7] != inverted;
}

} // namespace checker
