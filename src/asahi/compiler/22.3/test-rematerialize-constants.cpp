/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_test_constants.h"

class Rematerialize : public ConstantTest {
 protected:
   /* Reads each constant once, and then each again. */
   void read_twice(unsigned nr_constants)
   {
      std::vector<agx_index> constants(nr_constants);

      for (unsigned i = 0; i < nr_constants; ++i)
         store(constants[i] = i32(0x3f800001 + i));

      for (agx_index constant : constants)
         store(constant);
   }

   unsigned threads()
   {
      info.push_count = AGX_NUM_UNIFORMS;
      agx_rematerialize_constants(ctx);
      ctx->stage = MESA_SHADER_FRAGMENT;
      agx_ra(ctx);
      return agx_threads_for_registers(ctx->max_reg + 1);
   }
};

TEST_F(Rematerialize, HoldsConstantsThatCostNoThreads)
{
   read_twice(40);

   EXPECT_EQ(threads(), 1024);
   EXPECT_EQ(count(), 40);
}

TEST_F(Rematerialize, RemakesOnlyTheExcess)
{
   read_twice(200);

   EXPECT_EQ(threads(), 1024);
   EXPECT_LT(count(), 400 - 40);
}

TEST_F(Rematerialize, ReusesRegistersOfDeadConstants)
{
   read_twice(40);
   read_twice(40);

   EXPECT_EQ(threads(), 1024);
   EXPECT_EQ(count(), 80);
}

TEST_F(Rematerialize, LeavesRoomForOtherValues)
{
   std::vector<agx_index> values(40);

   for (agx_index &value : values)
      value = agx_floor(b, agx_uniform(0, AGX_SIZE_32));

   read_twice(40);

   for (agx_index value : values)
      store(value);

   EXPECT_EQ(threads(), 1024);
}
