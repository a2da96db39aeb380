/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Follows the control flow graph and keeps one value for each SSA name. It knows nothing of
// registers, nesting counters or encodings, so it shares no mistake with the back end.

#include "evaluator.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <stdexcept>
#include <string_view>

#include "checker/numbers.h"

namespace {

using Bits = unsigned __int128;
using Signed = __int128;

unsigned
width(agx_index index)
{
   return 16 * agx_size_align_16(index.size);
}

Bits
low_bits(unsigned count)
{
   return (Bits{1} << count) - 1;
}

class Evaluator {
 public:
   Evaluator(agx_context *ctx, const checker::UniformFile &uniforms,
             const std::function<std::uint32_t(unsigned)> &preloaded, const checker::Memory &memory)
       : values_(ctx->alloc), uniforms_(uniforms), preloaded_(preloaded), memory_(memory)
   {
   }

   checker::Outcome run(agx_block *block)
   {
      for (agx_block *previous = nullptr; block;) {
         std::vector<std::pair<unsigned, Bits>> phis;
         bool condition = true;

         agx_foreach_instr_in_block(block, I) {
            if (I->op == AGX_OPCODE_PHI)
               phis.emplace_back(I->dest[0].value,
                                 bits(I->src[agx_predecessor_index(block, previous)]));
         }

         for (const auto &[name, value] : phis)
            values_[name] = value;

         agx_foreach_instr_in_block(block, I) {
            if (I->op == AGX_OPCODE_IF_ICMP)
               condition = integer_condition(I);
            else if (I->op == AGX_OPCODE_ST_VARY)
               store(I);
            else if (I->op == AGX_OPCODE_SPLIT)
               split(I);
            else if (I->op == AGX_OPCODE_COLLECT)
               collect(I);
            else if (I->nr_dests && I->op != AGX_OPCODE_PHI)
               values_[I->dest[0].value] = compute(I) & low_bits(width(I->dest[0]));
         }

         previous = block;
         block = block->successors[condition ? 0 : 1];
      }

      return outcome_;
   }

 private:
   Bits bits(agx_index source) const
   {
      if (source.type == AGX_INDEX_NORMAL)
         return values_[source.value];
      if (source.type == AGX_INDEX_REGISTER)
         return preloaded_(source.value);
      if (source.type == AGX_INDEX_IMMEDIATE)
         return source.value;

      Bits value = 0;
      for (unsigned half = 0; half < width(source) / 16; ++half)
         value |= Bits{uniforms_.at(source.value + half).value()} << (16 * half);
      return value;
   }

   Signed integer(agx_index source, bool is_signed) const
   {
      const auto value = static_cast<Signed>(bits(source));
      return is_signed && value >> (width(source) - 1) ? value - (Signed{1} << width(source))
                                                       : value;
   }

   float real(agx_index source) const
   {
      float value = source.size == AGX_SIZE_16 ? checker::half_from_bits(bits(source))
                                               : checker::float_from_bits(bits(source));
      value = source.abs ? std::fabs(value) : value;
      return source.neg ? -value : value;
   }

   bool integer_condition(const agx_instr *I) const
   {
      const bool is_signed = I->icond >= AGX_ICOND_SEQ;
      const Signed a = integer(I->src[0], is_signed), b = integer(I->src[1], is_signed);
      return I->icond == AGX_ICOND_UEQ || I->icond == AGX_ICOND_SEQ   ? a == b
             : I->icond == AGX_ICOND_ULT || I->icond == AGX_ICOND_SLT ? a < b
                                                                      : a > b;
   }

   bool float_condition(const agx_instr *I) const
   {
      const float a = real(I->src[0]), b = real(I->src[1]);
      const bool only_b_is_nan = std::isnan(b) && !std::isnan(a);
      return I->fcond == AGX_FCOND_EQ    ? a == b
             : I->fcond == AGX_FCOND_LT  ? a < b
             : I->fcond == AGX_FCOND_GE  ? a >= b
             : I->fcond == AGX_FCOND_LTN ? a < b || only_b_is_nan
                                         : a > b || only_b_is_nan;
   }

   static Bits encode(const agx_instr *I, double value)
   {
      if (I->saturate)
         value = value > 0 ? std::min(value, 1.0) : 0;

      return I->dest[0].size == AGX_SIZE_16 ? checker::half_to_bits(value)
                                            : checker::float_to_bits(static_cast<float>(value));
   }

   // The releases name these opcodes differently, but all end alike.
   template <typename Real> Real float_arithmetic(const agx_instr *I) const
   {
      const std::string_view name = agx_opcodes_info[I->op].name;
      const Real a = real(I->src[0]);

      if (I->op == AGX_OPCODE_FLOOR)
         return std::floor(a);
      if (I->nr_srcs == 3)
         return std::fma(a, Real{real(I->src[1])}, Real{real(I->src[2])});

      return name.substr(1) == "add" ? a + real(I->src[1]) : a * real(I->src[1]);
   }

   // Here abs asks for zero extension.
   Bits multiply_add(const agx_instr *I) const
   {
      std::array<Signed, 3> x{};
      bool is_signed = false;

      agx_foreach_src(I, s) {
         const bool extends_sign = !I->src[s].abs && I->src[s].type != AGX_INDEX_IMMEDIATE;
         x.at(s) = integer(I->src[s], extends_sign) * (I->src[s].neg ? -1 : 1);
         is_signed |= extends_sign;
      }

      const Signed result = I->op == AGX_OPCODE_IADD ? x[0] + x[1] : x[0] * x[1] + x[2];
      const auto highest = static_cast<Signed>(low_bits(width(I->dest[0]) - is_signed));
      return I->saturate ? std::clamp(result, is_signed ? -highest - 1 : 0, highest) : result;
   }

   static Bits truth_table(unsigned table, Bits a, Bits b)
   {
      return (table & 1 ? ~a & ~b : 0) | (table & 2 ? a & ~b : 0) | (table & 4 ? ~a & b : 0) |
             (table & 8 ? a & b : 0);
   }

   Bits compute(const agx_instr *I) const
   {
      const auto x = [&](unsigned s) { return bits(I->src[s]); };
      const auto shift = [&](unsigned s) { return static_cast<unsigned>(x(s) & 0x7f); };
      const auto field = [&] { return low_bits(I->bfi_mask ? I->bfi_mask : 32); };
      const std::string_view name = agx_opcodes_info[I->op].name;

      if (agx_opcodes_info[I->op].is_float)
         return encode(I, computes_in_fp16(I) ? float_arithmetic<double>(I)
                                              : float_arithmetic<float>(I));

      // These are opcodes of their own in 22.3 only.
      if (name == "and" || name == "or" || name == "xor")
         return truth_table(name == "and" ? 0x8 : name == "or" ? 0xe : 0x6, x(0), x(1));

      switch (I->op) {
      case AGX_OPCODE_MOV_IMM:
         return I->imm;
      case AGX_OPCODE_MOV:
      case AGX_OPCODE_PRELOAD:
         return x(0);
      case AGX_OPCODE_IADD:
      case AGX_OPCODE_IMAD:
         return multiply_add(I);
      case AGX_OPCODE_BITOP:
         return truth_table(I->truth_table, x(0), x(1));
      case AGX_OPCODE_ASR:
         return integer(I->src[0], true) >> shift(1);
      case AGX_OPCODE_BFI:
         return (x(0) & ~(field() << shift(2))) | (x(1) & field()) << shift(2);
      case AGX_OPCODE_BFEIL:
         return (x(0) & ~field()) | (x(1) >> shift(2) & field());
      case AGX_OPCODE_CONVERT:
         return encode(I, static_cast<float>(static_cast<std::int32_t>(x(1))));
      case AGX_OPCODE_ICMPSEL:
         return x(integer_condition(I) ? 2 : 3);
      case AGX_OPCODE_FCMPSEL:
         return x(float_condition(I) ? 2 : 3);
      case AGX_OPCODE_DEVICE_LOAD: {
         std::uint32_t word = 0;
         std::memcpy(&word, memory_.at(x(0) + 4 * x(1)).data, sizeof(word));
         return word;
      }
      default:
         throw std::logic_error("cannot evaluate " + std::string(name));
      }
   }

   void collect(const agx_instr *I)
   {
      Bits vector = 0;
      agx_foreach_src(I, s)
         vector |= bits(I->src[s]) << (s * width(I->src[s]));
      values_[I->dest[0].value] = vector;
   }

   void split(const agx_instr *I)
   {
      agx_foreach_dest(I, d) {
         const unsigned size = width(I->dest[d]);
         values_[I->dest[d].value] = bits(I->src[0]) >> (d * size) & low_bits(size);
      }
   }

   void store(const agx_instr *I)
   {
      outcome_.add("varying " + std::to_string(I->src[0].value),
                   static_cast<std::int64_t>(bits(I->src[1])));
   }

   std::vector<Bits> values_;
   const checker::UniformFile &uniforms_;
   const std::function<std::uint32_t(unsigned)> &preloaded_;
   const checker::Memory &memory_;
   checker::Outcome outcome_;
};

} // namespace

checker::Outcome
evaluate(agx_context *ctx, const checker::UniformFile &uniforms,
         const std::function<std::uint32_t(unsigned half)> &preloaded,
         const checker::Memory &memory)
{
   return Evaluator(ctx, uniforms, preloaded, memory).run(agx_start_block(ctx));
}
