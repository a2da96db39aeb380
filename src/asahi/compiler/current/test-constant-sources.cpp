/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_test_constants.h"

class ConstantSources : public ConstantTest {
 protected:
   agx_instr *sample(agx_index lod)
   {
      return agx_texture_sample_to(b, out(), x, lod, agx_zero(), agx_zero(),
                                   agx_zero(), agx_null(), AGX_DIM_1D,
                                   AGX_LOD_MODE_LOD_MIN, 1, false, false, false,
                                   AGX_GATHER_NONE, false);
   }
};

TEST_F(ConstantSources, NarrowsWhateverTheDestination)
{
   agx_instr *I = agx_ffma_to(b, out(AGX_SIZE_16), hx, f32(32800.0f), hx);
   promote();

   EXPECT_EQ(I->op, AGX_OPCODE_FFMA);
   EXPECT_EQ(I->src[1], u16(0));
}

TEST_F(ConstantSources, FloatCompareSharesNegation)
{
   agx_fcmpsel_to(b, out(), x, f32(192.0f), x, x, AGX_FCOND_LT);
   agx_instr *I =
      agx_fcmp_to(b, out(AGX_SIZE_16), x, f32(-192.0f), AGX_FCOND_LT, false);
   promote();

   EXPECT_EQ(I->src[1], agx_neg(u16(0)));
   EXPECT_EQ(pushed, halves{0x5a00});
}

TEST_F(ConstantSources, ExportTakesImmediate)
{
   agx_instr *I = agx_export(b, f32(0.1f), 8);
   promote();

   EXPECT_EQ(I->src[0], agx_copy_immediate(fui(0.1f), AGX_SIZE_32));
   EXPECT_TRUE(pushed.empty());
}

TEST_F(ConstantSources, LevelOfDetailTakesLastLowSlot)
{
   times(i16(0x1234));
   times(i16(0x1234));
   agx_instr *I = sample(i16(0x4321));
   promote(255);

   EXPECT_EQ(I->src[1], u16(255));
   EXPECT_EQ(count(), 0);
}

TEST_F(ConstantSources, LevelOfDetailNeverGoesHigh)
{
   agx_instr *I = times(i16(0x4321)), *J = sample(i16(0x4321));
   promote(256);

   EXPECT_EQ(I->src[1], u16(256));
   EXPECT_EQ(J->src[1].type, AGX_INDEX_NORMAL);
}
