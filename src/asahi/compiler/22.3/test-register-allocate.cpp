/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_test.h"

#include <gtest/gtest.h>

static unsigned
highest_register(gl_shader_stage stage)
{
   void *mem_ctx = ralloc_context(NULL);
   agx_builder *b = agx_test_builder(mem_ctx);
   b->shader->stage = stage;

   agx_unit_test(b, agx_mov_imm(b, 32, 1));
   agx_ra(b->shader);

   unsigned max_reg = b->shader->max_reg;
   ralloc_free(mem_ctx);
   return max_reg;
}

TEST(RegisterAllocate, VertexShaderCountsPreloads)
{
   EXPECT_EQ(highest_register(MESA_SHADER_VERTEX), 13);
   EXPECT_EQ(highest_register(MESA_SHADER_FRAGMENT), 1);
}
