/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_test.h"

#include <gtest/gtest.h>

TEST(PhiSources, DifferentPhisGetDifferentRegisters)
{
   void *mem_ctx = ralloc_context(NULL);
   agx_builder *b = agx_test_builder(mem_ctx);
   agx_block *top = agx_start_block(b->shader);
   agx_block *arms[] = {agx_test_block(b->shader), agx_test_block(b->shader)};
   agx_block *merge = agx_test_block(b->shader);
   agx_index results[2];
   agx_instr *definitions[2];

   for (unsigned i = 0; i < 2; ++i) {
      agx_block_add_successor(top, arms[i]);
      agx_block_add_successor(arms[i], merge);

      b->cursor = agx_after_block(arms[i]);
      definitions[i] = agx_mov_imm_to(b, agx_temp(b->shader, AGX_SIZE_32), i);
      agx_logical_end(b);

      b->cursor = agx_after_block(merge);
      results[i] = agx_temp(b->shader, AGX_SIZE_32);
      agx_instr *phi = agx_phi_to(b, results[i], 2);
      phi->src[i] = definitions[i]->dest[0];
      phi->src[!i] = agx_copy_immediate(1000, AGX_SIZE_32);
   }

   agx_unit_test(b, results[0]);
   agx_unit_test(b, results[1]);
   agx_ra(b->shader);

   EXPECT_NE(definitions[0]->dest[0].value, definitions[1]->dest[0].value);
   ralloc_free(mem_ctx);
}
