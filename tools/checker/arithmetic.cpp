/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Instructions whose result depends on their operands alone.

#include <algorithm>
#include <cmath>

#include "lane.h"
#include "numbers.h"

namespace checker {
namespace {

using U = std::uint32_t;
using Wide = __int128;

template <typename Operation>
Semantics
integer(Operation operation)
{
   return {[=](Lane &lane, const Instruction &in) {
      std::array<U, 3> sources{};
      for (std::size_t i = 0; i < in.sources.size(); ++i)
         sources.at(i) = lane.read(in.sources[i]);

      const std::int64_t width = in.field("bitmask");
      const Word mask = (Word{1} << (width ? width : 32)) - 1;
      lane.write(*in.dest, operation(sources[0], sources[1], sources[2] & 0x7f, mask));
   }};
}

template <typename Operation>
Semantics
bitwise(Operation operation)
{
   return integer([=](U a, U b, U, Word) -> U { return operation(a, b); });
}

// Sources and result are floats, or doubles for the fp16 opcodes, which round only once.
template <typename Real, typename Operation>
Semantics
floating(Operation operation)
{
   return {[=](Lane &lane, const Instruction &in) {
      std::array<Real, 3> sources{};
      for (std::size_t i = 0; i < in.sources.size(); ++i)
         sources.at(i) = lane.read_float(in.sources[i]);

      Real result = operation(sources[0], sources[1], sources[2]);

      if (in.field("saturate"))
         result = result > 0 ? std::min<Real>(result, 1) : 0;

      lane.write(*in.dest, in.dest->halves == 1 ? half_to_bits(result) : float_to_bits(result));
   }};
}

template <typename Operation>
Semantics
unary(Operation operation)
{
   return floating<float>([=](float a, float, float) -> float { return operation(a); });
}

// The last source is the addend. Any before it are multiplied.
Semantics
add(bool subtract)
{
   return {[=](Lane &lane, const Instruction &in) {
      Wide product = 1, addend = 0;
      bool is_signed = false;

      for (const Operand &source : in.sources) {
         const Wide value = lane.read_extended(source, source.sign_extend);
         is_signed |= source.sign_extend;

         if (&source == &in.sources.back())
            addend = value * (Wide{1} << in.field("shift"));
         else
            product *= value;
      }

      Wide result = subtract ? product - addend : product + addend;

      if (in.field("saturate")) {
         const Wide limit = Wide{1} << (16 * in.dest->halves - is_signed);
         result = std::clamp(result, is_signed ? -limit : 0, limit - 1);
      }

      lane.write(*in.dest, result);
   }};
}

Semantics
select(bool (Lane::*condition)(const Instruction &, std::int64_t))
{
   return {[=](Lane &lane, const Instruction &in) {
      const bool holds = (lane.*condition)(in, in.field("condition"));

      // Equal arms need no condition.
      if (lane.tainted && lane.read_or_poison(in.sources[2]) == lane.read_or_poison(in.sources[3]))
         lane.tainted = false;

      lane.write(*in.dest, lane.read(in.sources[holds ? 2 : 3]));
   }};
}

template <typename Integer>
Semantics
to_float()
{
   return {[](Lane &lane, const Instruction &in) {
      if (in.field("round") != 1)
         throw Halt{Outcome::End::Unknown, "conversion to float that rounds to zero"};

      const auto value = static_cast<Integer>(lane.read(in.sources[0]));
      lane.write_float(*in.dest, static_cast<float>(value));
   }};
}

template <typename Integer>
Semantics
from_float()
{
   return {[](Lane &lane, const Instruction &in) {
      using Limits = std::numeric_limits<Integer>;
      Operand source = in.sources[0];

      if (source.kind == Operand::Kind::Immediate)
         source.kind = Operand::Kind::Minifloat;

      double value = lane.read_float(source);
      value = std::isnan(value) ? 0 : in.field("round") ? std::rint(value) : std::trunc(value);
      value = std::clamp<double>(value, Limits::min(), Limits::max());
      lane.write(*in.dest, static_cast<std::int64_t>(value));
   }};
}

U
interleave(U a, U b)
{
   U result = 0;
   for (unsigned bit = 0; bit < 16; ++bit)
      result |= (((a >> bit) & 1) | ((b >> bit) & 1) << 1) << (2 * bit);
   return result;
}

U
reverse(U a)
{
   U result = 0;
   for (unsigned bit = 0; bit < 32; ++bit)
      result = result << 1 | ((a >> bit) & 1);
   return result;
}

// Folds an angle in quadrants onto [-1, 1].
float
fold_quadrants(float a)
{
   return a <= 1 ? a : a <= 3 ? 2 - a : a - 4;
}

} // namespace

void
add_arithmetic(SemanticsTable &table)
{
   const Semantics load_immediate = {
      [](Lane &lane, const Instruction &in) { lane.write(*in.dest, in.field("imm")); }};

   const Semantics shift_signed = {[](Lane &lane, const Instruction &in) {
      const Wide value = lane.read_extended(in.sources[0], true);
      lane.write(*in.dest, value >> (lane.read(in.sources[1]) & 0x7f));
   }};

   const auto sum = [](auto a, auto b, auto) { return a + b; };
   const auto product = [](auto a, auto b, auto) { return a * b; };
   const auto fused = [](auto a, auto b, auto c) { return std::fma(a, b, c); };

   // Truth tables 0x3 and 0xc, mov_a and not_a, misbehave in hardware and so are left out.
   table.insert({
      {"ldimm16", load_immediate},
      {"ldimm32", load_immediate},
      {"iadd", add(false)},
      {"isub", add(true)},
      {"imadd", add(false)},
      {"imsub", add(true)},
      {"icsel", select(&Lane::integer_condition)},
      {"fcsel", select(&Lane::float_condition)},

      {"asr", shift_signed},
      {"bfi", integer([](U a, U b, U n, Word m) -> U { return (a & ~(m << n)) | (b & m) << n; })},
      {"bfeil", integer([](U a, U b, U n, Word m) -> U { return (a & ~m) | (Word{b} >> n & m); })},
      {"extr", integer([](U a, U b, U n, Word m) -> U { return (Word{b} << 32 | a) >> n & m; })},

      {"mov", bitwise([](U a, U) { return a; })},
      {"not", bitwise([](U a, U) { return ~a; })},
      {"and", bitwise([](U a, U b) { return a & b; })},
      {"andn1", bitwise([](U a, U b) { return ~a & b; })},
      {"andn2", bitwise([](U a, U b) { return a & ~b; })},
      {"nand", bitwise([](U a, U b) { return ~(a & b); })},
      {"or", bitwise([](U a, U b) { return a | b; })},
      {"orn1", bitwise([](U a, U b) { return ~a | b; })},
      {"orn2", bitwise([](U a, U b) { return a | ~b; })},
      {"nor", bitwise([](U a, U b) { return ~(a | b); })},
      {"xor", bitwise([](U a, U b) { return a ^ b; })},
      {"xnor", bitwise([](U a, U b) { return ~(a ^ b); })},
      {"intl", bitwise(interleave)},
      {"bitrev", bitwise([](U a, U) { return reverse(a); })},
      {"popcnt", bitwise([](U a, U) { return __builtin_popcount(a); })},
      {"ffs", bitwise([](U a, U) { return a ? 31 - __builtin_clz(a) : -1; })},

      {"u8_to_f", to_float<std::uint8_t>()},
      {"s8_to_f", to_float<std::int8_t>()},
      {"u16_to_f", to_float<std::uint16_t>()},
      {"s16_to_f", to_float<std::int16_t>()},
      {"u32_to_f", to_float<std::uint32_t>()},
      {"s32_to_f", to_float<std::int32_t>()},
      {"f_to_u16", from_float<std::uint16_t>()},
      {"f_to_s16", from_float<std::int16_t>()},
      {"f_to_u32", from_float<std::uint32_t>()},
      {"f_to_s32", from_float<std::int32_t>()},

      {"fadd", floating<float>(sum)},
      {"fmul", floating<float>(product)},
      {"ffma", floating<float>(fused)},
      {"hadd", floating<double>(sum)},
      {"hmul", floating<double>(product)},
      {"hfma", floating<double>(fused)},
      {"floor", unary([](float a) { return std::floor(a); })},
      {"ceil", unary([](float a) { return std::ceil(a); })},
      {"trunc", unary([](float a) { return std::trunc(a); })},
      {"rint", unary([](float a) { return std::rint(a); })},

      // Stand-ins: near enough to the hardware's for shaders to take realistic paths.
      {"rcp", unary([](float a) { return 1 / a; })},
      {"rsqrt", unary([](float a) { return 1 / std::sqrt(a); })},
      {"rsqrts", unary([](float a) { return a == 0 || std::isinf(a) ? 1 : 1 / std::sqrt(a); })},
      {"log2", unary([](float a) { return std::log2(a); })},
      {"exp2", unary([](float a) { return std::exp2(a); })},
      {"sinr", unary(fold_quadrants)},
      {"sinc", unary([](float a) { return a == 0 ? M_PI_2 : std::sin(a * M_PI_2) / a; })},
      {"dfdx", unary([](float a) { return a / 64; })},
      {"dfdy", unary([](float a) { return a / -48; })},
   });
}

} // namespace checker
