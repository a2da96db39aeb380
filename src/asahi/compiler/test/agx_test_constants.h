/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/* A fixture for tests that build a shader with constants in it. */

#pragma once

#include "agx_test.h"

#include <vector>
#include <gtest/gtest.h>

static inline bool
operator==(const agx_index &a, const agx_index &b)
{
   return a.type == b.type && a.value == b.value && a.size == b.size &&
          a.abs == b.abs && a.neg == b.neg;
}

class ConstantTest : public testing::Test {
 protected:
   using halves = std::vector<uint16_t>;

   ConstantTest()
   {
      ctx->out = &info;
   }

   ~ConstantTest() override
   {
      ralloc_free(mem_ctx);
   }

   agx_index f32(float value)
   {
      return agx_mov_imm(b, 32, fui(value));
   }

   agx_index i16(uint16_t value)
   {
      return agx_mov_imm(b, 16, value);
   }

   agx_index i32(uint32_t value)
   {
      return agx_mov_imm(b, 32, value);
   }

   agx_index i64(uint64_t value)
   {
      return agx_mov_imm(b, 64, value);
   }

   agx_index out(enum agx_size size = AGX_SIZE_32)
   {
      return agx_temp(ctx, size);
   }

   static agx_index u16(unsigned slot)
   {
      return agx_uniform(slot, AGX_SIZE_16);
   }

   static agx_index u32(unsigned slot)
   {
      return agx_uniform(slot, AGX_SIZE_32);
   }

   static halves of(float value)
   {
      return {(uint16_t)fui(value), (uint16_t)(fui(value) >> 16)};
   }

   agx_instr *times(agx_index factor)
   {
      return agx_fmul_to(b, out(), x, factor);
   }

   agx_instr *load(agx_index address, agx_index index)
   {
      return agx_device_load_to(b, out(), address, index, AGX_FORMAT_I32, 1, 0,
                                false);
   }

   agx_instr *store(agx_index value)
   {
      return agx_st_vary(b, agx_zero(), value);
   }

   /* Continues in a new block, which follows the current one. */
   agx_block *next_block()
   {
      agx_block *previous = block;
      block = agx_test_block(ctx);
      agx_block_add_successor(previous, block);
      b->cursor = agx_after_block(block);
      return block;
   }

   void end_loop(agx_block *header)
   {
      agx_block_add_successor(block, header);
      next_block();
   }

   void promote(unsigned taken = 0, bool use_uniforms = true)
   {
      info.push_count = MAX2(info.push_count, taken);
      agx_promote_constants(ctx, use_uniforms, NULL);

      unsigned length = 0;
      const uint16_t *data = agx_test_pushed(ctx, &base, &length);
      pushed.assign(data, data + length);

      if (length) {
         EXPECT_EQ(info.push_count, base + length);
      }
   }

   unsigned count(enum agx_opcode op = AGX_OPCODE_MOV_IMM)
   {
      unsigned total = 0;

      agx_foreach_instr_global(ctx, I)
         total += I->op == op;

      return total;
   }

   void *mem_ctx = ralloc_context(NULL);
   agx_builder *b = agx_test_builder(mem_ctx);
   agx_context *ctx = b->shader;
   agx_block *block = agx_start_block(ctx);
   agx_shader_info info = {};

   agx_index x = agx_register(0, AGX_SIZE_32);
   agx_index hx = agx_register(2, AGX_SIZE_16);

   /* What promote() pushed */
   unsigned base = 0;
   halves pushed;
};
