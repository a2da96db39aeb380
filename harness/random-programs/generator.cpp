/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Programs assign to a few variables, which gives control flow its phis. Every value computed is
// folded into a checksum, so that no wrong value goes unseen.
//
// Draws from the random engine are kept to one per expression, or inside braces, because the order
// in which arguments are evaluated differs between compilers.

#include "generator.h"

#include <array>
#include <random>
#include <utility>

namespace {

constexpr std::array<std::uint32_t, 32> edge_values = {
   0x00000000, 0x80000000, 0x00000001, 0x007fffff, 0x7f800000, 0xff800000, 0x7fc00000, 0xffc00001,
   0x7f802000, 0x7fffffff, 0xffffffff, 0x000000ff, 0x00000100, 0xffffff00, 0xffffff01, 0xfffffeff,
   0x00007fff, 0x00008000, 0xffff8000, 0xffff7fff, 0x0000ffff, 0x00010000, 0xffff0000, 0x3f800000,
   0x477fe000, 0x47800000, 0x33800000, 0x33000000, 0x47002000, 0x00007c00, 0x0000fe00, 0x00005a00,
};

class Generator {
 public:
   Generator(agx_builder *builder, std::uint32_t seed, unsigned statements, unsigned slots_taken)
       : b(builder), ctx(b->shader), block_(agx_start_block(ctx)), random_(seed),
         statements_(statements), slots_taken_(slots_taken)
   {
   }

   void program()
   {
      for (unsigned i = 0; i < inputs_.size(); ++i)
         inputs_[i] = agx_preload(b, agx_register(first_input + 2 * i, AGX_SIZE_32));

      // Now and then, enough variables to cost threads or to spill
      const unsigned extra = one_in(24) ? below(can_spill ? 150 : 32) : below(3);
      wide_variables_ = 4 + extra;

      for (unsigned i = 0; i < wide_variables_ + 2 + extra / 4; ++i) {
         variables_.push_back(
            resize(inputs_[i % inputs_.size()], i < wide_variables_ ? AGX_SIZE_32 : AGX_SIZE_16));
      }

      ctx->any_cf = true;
      begin_control_flow(b);

      // And now and then, more long-lived constants than there are registers
      for (unsigned n = below(one_in(12) ? 200 : 4); n; --n)
         long_lived_.push_back(constant(AGX_SIZE_32));

      const agx_index vector = collect(any_size());

      while (statements_)
         statement(0);

      observe_variables();
      split(vector, temp(vector.size));
      for (const agx_index value : long_lived_)
         observe(value);

      agx_st_vary(b, agx_zero(), variables_[checksum]);
      agx_stop(b);
   }

 private:
   static constexpr unsigned checksum = 0;
   using Variables = std::vector<agx_index>;

   unsigned below(std::size_t bound) { return random_() % bound; }
   bool one_in(unsigned n) { return below(n) == 0; }
   agx_size any_size() { return one_in(3) ? AGX_SIZE_16 : AGX_SIZE_32; }
   agx_index temp(agx_size size) { return agx_temp(ctx, size); }

   agx_icond any_icond()
   {
      constexpr std::array conditions = {AGX_ICOND_UEQ, AGX_ICOND_ULT, AGX_ICOND_UGT,
                                         AGX_ICOND_SEQ, AGX_ICOND_SLT, AGX_ICOND_SGT};
      return conditions[below(conditions.size())];
   }

   agx_index resize(agx_index value, agx_size size)
   {
      return value.size == size ? value : agx_mov_to(b, temp(size), value)->dest[0];
   }

   std::uint32_t new_bits()
   {
      const std::uint32_t bits = random_();

      switch (below(6)) {
      case 0:
         return edge_values[bits % edge_values.size()];
      case 1:
         return fui(_mesa_half_to_float(bits));
      case 2:
         return static_cast<std::int32_t>(bits) >> (14 + below(12));
      case 3:
         return (bits & 0x81ffffff) | 0x3e000000;
      default:
         break;
      }

      // A relative of an earlier constant, to invite sharing
      const std::uint32_t old = seen_bits_.empty() ? bits : seen_bits_[bits % seen_bits_.size()];
      return std::array<std::uint32_t, 6>{
         old, -old, ~old, old ^ 0x80000000, old ^ 0x8000, _mesa_float_to_half(uif(old))}[below(6)];
   }

   agx_index constant(agx_size size)
   {
      seen_bits_.push_back(new_bits());
      return size == AGX_SIZE_16 ? agx_mov_imm(b, 16, seen_bits_.back() & 0xffff)
                                 : agx_mov_imm(b, 32, seen_bits_.back());
   }

   agx_index &any_variable(agx_size size)
   {
      return variables_[size == AGX_SIZE_32
                           ? 1 + below(wide_variables_ - 1)
                           : wide_variables_ + below(variables_.size() - wide_variables_)];
   }

   agx_index source(agx_size size)
   {
      const unsigned kind = below(10);

      if (kind == 0 && size == AGX_SIZE_32 && !long_lived_.empty())
         return long_lived_[below(long_lived_.size())];
      if (kind == 1 && slots_taken_ >= 2)
         return agx_mov(b, agx_uniform(below(slots_taken_ - 1) & ~1U, size));
      if (kind < 6)
         return constant(size);

      return kind < 8 ? resize(inputs_[below(inputs_.size())], size) : any_variable(size);
   }

   agx_index source() { return source(any_size()); }

   agx_index modified(bool may_negate = true)
   {
      agx_index value = source();
      value.abs = one_in(4);
      value.neg = one_in(4) && may_negate;
      return value;
   }

   void observe(agx_index value)
   {
      const agx_index scaled = agx_imad(b, variables_[checksum], agx_immediate(37), agx_zero(), 0);
      variables_[checksum] = agx_xor(b, scaled, value);
   }

   void observe_variables()
   {
      for (unsigned i = checksum + 1; i < variables_.size(); ++i)
         observe(variables_[i]);
   }

   void float_arithmetic(agx_index dest)
   {
      const std::array x = {modified(), modified(), modified()};
      const unsigned kind = below(4);
      agx_instr *I = kind == 0   ? agx_fadd_to(b, dest, x[0], x[1])
                     : kind == 1 ? agx_fmul_to(b, dest, x[0], x[1])
                     : kind == 2 ? agx_ffma_to(b, dest, x[0], x[1], x[2])
                                 : agx_floor_to(b, dest, x[0]);
      I->saturate = one_in(8);

      if (kind != 3)
         vary_float_opcode(I);
   }

   void integer_arithmetic(agx_index dest)
   {
      const std::array x = {modified(false), modified(), modified(false), modified(false)};
      const bool widening = dest.size == AGX_SIZE_32 && one_in(6);
      const agx_index sum = widening ? temp(AGX_SIZE_64) : dest;
      agx_instr *I =
         one_in(2) ? agx_iadd_to(b, sum, x[0], x[1], 0) : agx_imad_to(b, sum, x[0], x[2], x[3], 0);

      if (widening) {
         agx_instr *halves = agx_split(b, 2, sum);
         halves->dest[1] = dest;
         observe(halves->dest[0] = temp(AGX_SIZE_32));
      } else {
         I->saturate = one_in(4);
      }
   }

   void bitwise(agx_index dest)
   {
      const std::array x = {source(), source(), source()};
      const unsigned kind = below(8);

      if (kind < 4)
         std::array{agx_and_to, agx_or_to, agx_xor_to, agx_asr_to}[kind](b, dest, x[0], x[1]);
      else if (kind < 6)
         std::array{agx_bfi_to, agx_bfeil_to}[kind - 4](b, dest, x[0], x[1], x[2], below(32));
      else if (kind == 6)
         agx_mov_to(b, dest, x[0]);
      else
         agx_convert_to(b, dest, agx_immediate(AGX_CONVERT_S32_TO_F), resize(x[0], AGX_SIZE_32),
                        AGX_ROUND_RTE);
   }

   void select(agx_index dest)
   {
      constexpr std::array conditions = {AGX_FCOND_EQ, AGX_FCOND_LT, AGX_FCOND_GE, AGX_FCOND_LTN,
                                         AGX_FCOND_GTN};
      std::array x = {source(), source(), source(dest.size), source(dest.size)};

      // As in min and max
      if (one_in(2))
         x = {x[2], x[3], x[2], x[3]};

      if (one_in(2))
         agx_icmpsel_to(b, dest, x[0], x[1], x[2], x[3], any_icond());
      else
         agx_fcmpsel_to(b, dest, x[0], x[1], x[2], x[3], conditions[below(conditions.size())]);
   }

   agx_index collect(agx_size size)
   {
      const std::array x = {source(size), source(size), source(size), source(size)};
      agx_instr *I = agx_collect_to(b, agx_vec_temp(ctx, size, 4), 4);
      std::copy(x.begin(), x.end(), I->src);
      return I->dest[0];
   }

   void split(agx_index vector, agx_index first)
   {
      agx_instr *I = agx_split(b, 4, vector);

      for (unsigned c = 0; c < 4; ++c)
         observe(I->dest[c] = c ? temp(first.size) : first);
   }

   void shuffle(agx_index dest) { split(collect(dest.size), dest); }

   void load(agx_index dest)
   {
      const agx_index base = agx_mov_imm(b, 64, memory_address + std::uint64_t{4} * below(3));
      const agx_index index = agx_mov_imm(b, 32, one_in(2) ? 0x7ffe + below(4) : below(1000));
      agx_mov_to(b, dest,
                 agx_device_load_to(b, temp(AGX_SIZE_32), base, index, AGX_FORMAT_I32, 1, 0, false)
                    ->dest[0]);
   }

   agx_block *start_block(std::initializer_list<agx_block *> predecessors,
                          agx_block *block = nullptr)
   {
      block_ = block ? block : agx_test_block(ctx);
      list_del(&block_->link);
      list_addtail(&block_->link, &ctx->blocks);
      b->cursor = agx_after_block(block_);

      for (agx_block *predecessor : predecessors)
         agx_block_add_successor(predecessor, block_);

      return block_;
   }

   // Returns the phis, whose second sources are left to the caller.
   std::vector<agx_instr *> merge(const Variables &first)
   {
      std::vector<agx_instr *> phis;

      for (unsigned i = 0; i < variables_.size(); ++i) {
         variables_[i] = temp(first[i].size);
         phis.push_back(agx_phi_to(b, variables_[i], 2));
         phis.back()->src[0] = first[i];
      }

      return phis;
   }

   static void complete(const std::vector<agx_instr *> &phis, const Variables &second)
   {
      for (unsigned i = 0; i < second.size(); ++i)
         phis[i]->src[1] = second[i];
   }

   void body(unsigned depth)
   {
      for (unsigned n = below(6); n && statements_; --n)
         statement(depth + 1);
   }

   void branch(unsigned depth)
   {
      const std::array x = {source(), source()};
      agx_if_icmp(b, x[0], x[1], 1, any_icond(), false, nullptr);
      agx_block *top = block_;
      const Variables before = variables_;

      start_block({top});
      body(depth);
      end_then(b);
      agx_block *then_end = block_;
      const Variables then_values = std::exchange(variables_, before);

      start_block({top});
      begin_else(b);
      body(depth);
      end_else(b);
      const Variables else_values = variables_;

      start_block({then_end, block_});
      complete(merge(then_values), else_values);
   }

   void loop(unsigned depth)
   {
      const agx_index start = agx_mov_imm(b, 32, 1000), counter = temp(AGX_SIZE_32);
      enter_loop(b);

      agx_block *header = start_block({block_}), *exit = agx_test_block(ctx);
      agx_instr *counter_phi = agx_phi_to(b, counter, 2);
      const std::vector<agx_instr *> phis = merge(Variables(variables_));
      const Variables at_exit = variables_;
      agx_if_icmp(b, counter, agx_mov_imm(b, 32, 999 - below(3)), 1, AGX_ICOND_ULT, false, nullptr);

      agx_block *leave = start_block({header});
      break_then(b, exit);
      start_block({header});
      begin_else(b);
      end_else(b);

      start_block({block_});
      body(depth);
      counter_phi->src[0] = start;
      counter_phi->src[1] = agx_iadd(b, counter, agx_mov_imm(b, 32, 0xffffffff), 0);
      complete(phis, variables_);
      end_loop(b, header);
      agx_block_add_successor(block_, header);

      start_block({leave}, exit);
      variables_ = at_exit;
   }

   void statement(unsigned depth)
   {
      constexpr std::array expressions = {&Generator::float_arithmetic,
                                          &Generator::float_arithmetic,
                                          &Generator::integer_arithmetic,
                                          &Generator::integer_arithmetic,
                                          &Generator::bitwise,
                                          &Generator::select,
                                          &Generator::shuffle,
                                          &Generator::load};
      --statements_;

      if (depth < 3 && one_in(8)) {
         one_in(2) ? branch(depth) : loop(depth);
         observe_variables();
      } else if (one_in(10)) {
         // Inside control flow, this makes phis of constants.
         for (unsigned n = below(2 * variables_.size()); n; --n) {
            const agx_index value = constant(any_size());
            any_variable(value.size) = value;
         }
      } else if (one_in(6)) {
         const agx_index value = source();
         any_variable(value.size) = value;

         // Each to its own varying, since a scheduler may reorder the stores
         if (value.size == AGX_SIZE_32 && one_in(3))
            agx_st_vary(b, agx_immediate(++varyings_), value);
      } else {
         const agx_index dest = temp(any_size());
         (this->*expressions[below(expressions.size())])(dest);
         observe(any_variable(dest.size) = dest);
      }
   }

   agx_builder *b;
   agx_context *ctx;
   agx_block *block_;
   std::mt19937 random_;
   unsigned statements_, slots_taken_, varyings_ = 0, wide_variables_ = 0;
   std::array<agx_index, input_halves / 2> inputs_{};
   Variables variables_{};
   std::vector<agx_index> long_lived_;
   std::vector<std::uint32_t> seen_bits_;
};

} // namespace

void
generate_program(agx_builder *b, std::uint32_t seed, unsigned statements, unsigned slots_taken)
{
   begin_shader(b, seed % 7 < 2   ? Registers::Few
                   : seed % 7 < 4 ? Registers::NoneToSpare
                                  : Registers::Usual);
   Generator(b, seed, statements, slots_taken).program();

   // A loop's exit is created before its body, but comes after it.
   unsigned index = 0;
   agx_foreach_block(b->shader, block)
      block->index = index++;
}
