/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_test.h"

#include <gtest/gtest.h>

class Coalescing : public testing::Test {
 protected:
   ~Coalescing() override
   {
      ralloc_free(b);
   }

   /* Fills r0 to r3, then frees r0 and r1, which first fit would pick. */
   void SetUp() override
   {
      agx_index low[] = {agx_mov_imm(b, 32, 0), agx_mov_imm(b, 32, 1)};
      r2 = agx_mov_imm(b, 32, 2);
      r3 = agx_mov_imm(b, 32, 3);
      agx_unit_test(b, low[0]);
      agx_unit_test(b, low[1]);
   }

   agx_builder *new_builder()
   {
      agx_builder *builder = agx_test_builder(NULL);
      ralloc_steal(builder, builder->shader);
      return builder;
   }

   agx_builder *b = new_builder();
   agx_index r2 = {}, r3 = {};
};

TEST_F(Coalescing, CollectStaysOverItsSources)
{
   agx_instr *collect = agx_collect_to(b, agx_temp(b->shader, AGX_SIZE_32), 2);
   collect->src[0] = r2;
   collect->src[1] = r3;
   agx_instr *use = agx_unit_test(b, collect->dest[0]);

   agx_ra(b->shader);
   EXPECT_EQ(use->src[0].value, 4);
}

TEST_F(Coalescing, PhiKeepsItsSourceFromEarlierPhi)
{
   agx_block *first = agx_start_block(b->shader);
   agx_block *second = rzalloc(b->shader, agx_block);
   second->index = b->shader->num_blocks++;
   list_inithead(&second->instructions);
   list_addtail(&second->link, &b->shader->blocks);
   util_dynarray_init(&second->predecessors, second);
   util_dynarray_append(&second->predecessors, agx_block *, first);
   first->successors[0] = second;

   agx_index r0 = agx_mov_imm(b, 32, 4);
   b->cursor = agx_after_block(second);
   agx_instr *constant = agx_phi_to(b, agx_temp(b->shader, AGX_SIZE_32), 1);
   agx_instr *phi = agx_phi_to(b, agx_temp(b->shader, AGX_SIZE_32), 1);
   constant->src[0] = agx_copy_immediate(1000, AGX_SIZE_32);
   phi->src[0] = r0;

   agx_unit_test(b, constant->dest[0]);
   agx_instr *use = agx_unit_test(b, phi->dest[0]);

   agx_ra(b->shader);
   EXPECT_EQ(use->src[0].value, 0);
}
