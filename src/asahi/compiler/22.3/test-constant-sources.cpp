/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_test_constants.h"

using ConstantSources = ConstantTest;

TEST_F(ConstantSources, NarrowingNeverSelectsHalfOpcode)
{
   agx_instr *I =
      agx_fma_to(b, out(AGX_SIZE_16), hx, f32(32800.0f), f32(192.0f));
   promote();

   EXPECT_EQ(I->src[1], u32(0));
   EXPECT_EQ(I->src[2], u16(2));
}

TEST_F(ConstantSources, FloatCompareNarrowsButTakesNoModifier)
{
   agx_fcmpsel_to(b, out(), x, f32(192.0f), x, x, AGX_FCOND_LT);
   agx_fcmpsel_to(b, out(), x, f32(-192.0f), x, x, AGX_FCOND_LT);
   promote();

   EXPECT_EQ(pushed, (halves{0x5a00, 0xda00}));
}

TEST_F(ConstantSources, NoRangeLeftChangesNothing)
{
   while (info.push_ranges < AGX_MAX_PUSH_RANGES)
      agx_vbo_base(ctx, info.push_ranges);

   times(f32(0.1f));
   promote();

   EXPECT_EQ(count(), 1);
   EXPECT_TRUE(pushed.empty());
}

TEST_F(ConstantSources, FixedFunctionSourcesNeedRegisters)
{
   agx_texture_sample_to(b, out(), f32(0.3f), i16(0x4321), agx_zero(),
                         agx_zero(), f32(0.7f), AGX_DIM_1D,
                         AGX_LOD_MODE_LOD_MIN, 0xf, 0, false, true);
   agx_st_tile(b, f32(0.1f), AGX_FORMAT_U8NORM, 1);
   agx_uniform_store(b, f32(0.2f), agx_zero());
   agx_sample_mask(b, i16(0x1234));
   agx_split(b, 1, f32(0.4f))->dest[0] = out();
   promote();

   EXPECT_EQ(count(), 7);
   EXPECT_TRUE(pushed.empty());
}
