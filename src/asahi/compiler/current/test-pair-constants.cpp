/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_test.h"

#include <gtest/gtest.h>

static void
pair(agx_context *ctx)
{
   ctx->key = rzalloc(ctx, agx_shader_key);
   agx_pair_constants(ctx);
}

#define CASE(instr, expected) INSTRUCTION_CASE(instr, expected, pair)
#define NEGCASE(instr) CASE(instr, instr)

class PairConstants : public testing::Test {
 protected:
   ~PairConstants()
   {
      ralloc_free(mem_ctx);
   }

   static agx_index h(unsigned n)
   {
      return agx_register(n, AGX_SIZE_16);
   }
   static agx_index w(unsigned n)
   {
      return agx_register(2 * n, AGX_SIZE_32);
   }

   /* Both constants pass through one half, beside whatever else is live. */
   static void two_weights(agx_builder *b)
   {
      agx_mov_imm_to(b, h(3), 0x1111);
      agx_hmul_to(b, h(2), h(2), h(3));
      agx_mov_imm_to(b, h(3), 0x2222);
      agx_hmul_to(b, h(2), h(2), h(3));
   }

   void *mem_ctx = ralloc_context(NULL);
};

TEST_F(PairConstants, TakeAFreeRegister)
{
   CASE(two_weights(b), {
      agx_mov_imm_to(b, w(2), 0x22221111);
      agx_hmul_to(b, h(2), h(2), h(4));
      agx_hmul_to(b, h(2), h(2), h(5));
   });
}

TEST_F(PairConstants, TakeNoRegisterThatWouldCostThreads)
{
   NEGCASE({
      two_weights(b);

      for (unsigned reg = 2; reg < 52; ++reg)
         agx_unit_test(b, w(reg));
   });
}

TEST_F(PairConstants, LeaveAChannelOfAVector)
{
   NEGCASE({
      two_weights(b);
      agx_unit_test(b, w(1));
   });
}

TEST_F(PairConstants, LeaveAnExport)
{
   NEGCASE({
      two_weights(b);
      agx_export(b, h(3), 3);
   });
}
