/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_test_constants.h"

#include <cmath>

using PromoteConstants = ConstantTest;

/* Neither fits in 16 bits */
static const float pi = 3.14159f, e = 2.71828f;

TEST_F(PromoteConstants, ReplacesMoveWithUniform)
{
   agx_instr *I = times(f32(pi));
   promote(10);

   EXPECT_EQ(I->src[1], u32(10));
   EXPECT_EQ(count(), 0);
   EXPECT_EQ(base, 10);
   EXPECT_EQ(pushed, of(pi));
}

TEST_F(PromoteConstants, NoConstantsPushNothing)
{
   times(x);
   promote(7);

   EXPECT_TRUE(pushed.empty());
   EXPECT_EQ(info.push_count, 7);
}

TEST_F(PromoteConstants, ManyConstantsGoInProgramOrder)
{
   for (unsigned i = 0; i < 200; ++i)
      times(i32(0x3f800001 + i));

   promote();

   ASSERT_EQ(pushed.size(), 400);

   for (size_t i = 0; i < 200; ++i)
      EXPECT_EQ(pushed[2 * i], 1 + i);
}

TEST_F(PromoteConstants, EqualConstantsShareSlot)
{
   for (unsigned i = 0; i < 2; ++i) {
      times(f32(pi));
      times(i16(0x4321));
      load(i64(0x1122334455667788), x);
   }

   promote();

   EXPECT_EQ(count(), 0);
   EXPECT_EQ(pushed, (halves{0x7788, 0x5566, 0x3344, 0x1122, of(pi)[0],
                             of(pi)[1], 0x4321}));
}

TEST_F(PromoteConstants, EqualBitsOfDifferentSizesDoNotShare)
{
   agx_instr *narrow = times(i16(0x5a00));
   agx_instr *wide =
      agx_icmpsel_to(b, out(), x, x, i32(0x5a00), x, AGX_ICOND_UEQ);
   promote();

   EXPECT_EQ(wide->src[2], u32(0));
   EXPECT_EQ(narrow->src[1], u16(2));
   EXPECT_EQ(pushed, (halves{0x5a00, 0, 0x5a00}));
}

TEST_F(PromoteConstants, AlignsBlockRatherThanPadIt)
{
   agx_instr *I = times(f32(pi));
   promote(5);

   EXPECT_EQ(I->src[1], u32(6));
   EXPECT_EQ(base, 6);
   EXPECT_EQ(pushed, of(pi));
}

TEST_F(PromoteConstants, HalfFillsOddSlot)
{
   agx_instr *wide = times(f32(pi)), *narrow = times(i16(0x4321));
   promote(5);

   EXPECT_EQ(narrow->src[1], u16(5));
   EXPECT_EQ(wide->src[1], u32(6));
}

TEST_F(PromoteConstants, LeavesConstantThatNoUseAccepts)
{
   agx_index k = f32(pi);
   agx_instr *I = store(k);
   promote();

   EXPECT_EQ(I->src[1], k);
   EXPECT_EQ(count(), 1);
   EXPECT_TRUE(pushed.empty());
}

TEST_F(PromoteConstants, MixedUsesSpendNoSlot)
{
   agx_index k = f32(pi);
   agx_instr *accepts = times(k), *refuses = store(k);
   promote();

   EXPECT_EQ(accepts->src[1], k);
   EXPECT_EQ(refuses->src[1], k);
   EXPECT_TRUE(pushed.empty());
}

TEST_F(PromoteConstants, RefusalAffectsOnlyItsOwnMove)
{
   agx_instr *accepts = times(f32(pi)), *refuses = store(f32(pi));
   promote();

   EXPECT_EQ(accepts->src[1], u32(0));
   EXPECT_EQ(refuses->src[1].type, AGX_INDEX_NORMAL);
   EXPECT_EQ(count(), 1);
}

TEST_F(PromoteConstants, LeavesPreamble)
{
   ctx->is_preamble = true;
   times(f32(pi));
   promote();

   EXPECT_EQ(count(), 1);
   EXPECT_TRUE(pushed.empty());
}

TEST_F(PromoteConstants, OptingOutStillNarrows)
{
   agx_instr *exact = times(f32(32768.0f)), *inexact = times(f32(32769.0f));
   promote(0, false);

   const agx_instr *mov =
      list_first_entry(&block->instructions, agx_instr, link);
   EXPECT_EQ(mov->imm, 0x7800);
   EXPECT_EQ(mov->dest[0].size, AGX_SIZE_16);
   EXPECT_EQ(exact->src[1], mov->dest[0]);
   EXPECT_EQ(inexact->src[1].size, AGX_SIZE_32);
   EXPECT_TRUE(pushed.empty());
}

TEST_F(PromoteConstants, MoveReadAsBitsIsNotNarrowed)
{
   agx_index k = f32(32768.0f);
   agx_instr *I = times(k);
   store(k);
   promote(0, false);

   EXPECT_EQ(I->src[1], k);
}

TEST_F(PromoteConstants, KeepsFloatModifiers)
{
   agx_index k = f32(pi);
   agx_instr *I =
      agx_ffma_to(b, out(), agx_abs(k), agx_neg(k), agx_neg(agx_abs(k)));
   promote();

   EXPECT_EQ(I->src[0], agx_abs(u32(0)));
   EXPECT_EQ(I->src[1], agx_neg(u32(0)));
   EXPECT_EQ(I->src[2], agx_neg(agx_abs(u32(0))));
}

TEST_F(PromoteConstants, UnaryFloatSource)
{
   agx_instr *I = agx_floor_to(b, out(), f32(pi));
   promote();

   EXPECT_EQ(I->src[0], u32(0));
}

TEST_F(PromoteConstants, NarrowsExactFloat)
{
   agx_instr *I = times(f32(192.0f));
   promote();

   EXPECT_EQ(I->src[1], u16(0));
   EXPECT_EQ(pushed, halves{0x5a00});
}

TEST_F(PromoteConstants, NarrowsInfinityButNotOverflowOrUnderflow)
{
   agx_instr *large = times(f32(65536.0f)), *small = times(f32(0x1p-25f));
   agx_instr *infinite = times(f32(INFINITY));
   promote();

   EXPECT_EQ(large->src[1], u32(0));
   EXPECT_EQ(small->src[1], u32(2));
   EXPECT_EQ(infinite->src[1], u16(4));
}

TEST_F(PromoteConstants, SharesFloatWithItsNegation)
{
   times(f32(pi));
   agx_instr *plain = times(f32(-pi)), *negated = times(agx_neg(f32(-pi)));
   agx_instr *absolute = times(agx_abs(f32(-pi)));
   promote();

   EXPECT_EQ(plain->src[1], agx_neg(u32(0)));
   EXPECT_EQ(negated->src[1], u32(0));
   EXPECT_EQ(absolute->src[1], agx_abs(u32(0)));
   EXPECT_EQ(pushed, of(pi));
}

TEST_F(PromoteConstants, NeverNarrowsOrNegatesNaN)
{
   times(i32(0x7fc00000));
   times(i32(0xffc00000));
   promote();

   EXPECT_EQ(pushed, (halves{0, 0x7fc0, 0, 0xffc0}));
}

TEST_F(PromoteConstants, MinimumReadsOneSlotBothWays)
{
   agx_index k = f32(-192.0f);
   agx_instr *I = agx_fcmpsel_to(b, out(), x, k, x, k, AGX_FCOND_LTN);
   agx_instr *later = times(f32(192.0f));
   promote();

   EXPECT_EQ(I->src[1], u32(0));
   EXPECT_EQ(I->src[3], u32(0));
   EXPECT_EQ(later->src[1], agx_neg(u32(0)));
   EXPECT_EQ(pushed, of(-192.0f));
}

TEST_F(PromoteConstants, UnsignedCompareZeroExtends)
{
   agx_instr *fits =
      agx_icmpsel_to(b, out(), x, i32(0xffff), x, x, AGX_ICOND_ULT);
   agx_instr *wide =
      agx_icmpsel_to(b, out(), x, i32(-1000), x, x, AGX_ICOND_ULT);
   promote();

   EXPECT_EQ(wide->src[1], u32(0));
   EXPECT_EQ(fits->src[1], u16(2));
}

TEST_F(PromoteConstants, SignedCompareSignExtends)
{
   agx_instr *wide =
      agx_icmpsel_to(b, out(), x, i32(0x8000), x, x, AGX_ICOND_SLT);
   agx_instr *fits =
      agx_if_icmp(b, x, i32(-32768), 1, AGX_ICOND_SLT, false, NULL);
   promote();

   EXPECT_EQ(wide->src[1], u32(0));
   EXPECT_EQ(fits->src[1], u16(2));
   EXPECT_EQ(pushed, (halves{0x8000, 0, 0x8000}));
}

TEST_F(PromoteConstants, MultiplyAddPicksItsExtension)
{
   agx_index positive = i32(0xc000), negative = i32(-1000);
   agx_instr *I = agx_imad_to(b, out(), positive, agx_abs(negative), x, 0);
   promote();

   EXPECT_EQ(I->src[0], agx_abs(u16(0)));
   EXPECT_EQ(I->src[1], u16(1));
   EXPECT_EQ(pushed, (halves{0xc000, (uint16_t)-1000}));
}

TEST_F(PromoteConstants, SaturatingAddKeepsItsModifiers)
{
   agx_instr *I = agx_iadd_to(b, out(), agx_abs(x), agx_abs(i32(-3)), 0);
   I->saturate = true;
   promote();

   EXPECT_EQ(I->src[1], agx_abs(u32(0)));
   EXPECT_EQ(pushed, (halves{0xfffd, 0xffff}));
}

TEST_F(PromoteConstants, WideningAddKeepsItsModifiers)
{
   agx_instr *to_64 = agx_iadd_to(b, out(AGX_SIZE_64), x, agx_abs(i32(-3)), 0);
   agx_instr *to_32 = agx_iadd_to(b, out(), x, agx_abs(i16(-3)), 0);
   promote();

   EXPECT_EQ(to_64->src[1], agx_abs(u32(0)));
   EXPECT_EQ(to_32->src[1], agx_abs(u16(2)));
}

TEST_F(PromoteConstants, MaskZeroExtends)
{
   agx_instr *I = agx_and_to(b, out(), x, i32(0xfff8));
   promote();

   EXPECT_EQ(I->src[1], u16(0));
   EXPECT_EQ(pushed, halves{0xfff8});
}

TEST_F(PromoteConstants, ShiftsExtendAsTheyShift)
{
   agx_instr *logical = agx_bfeil_to(b, out(), x, i32(-1000), x, 0);
   agx_instr *arithmetic = agx_asr_to(b, out(), i32(-2000), x);
   agx_instr *left = agx_bfi_to(b, out(), x, i32(0x8000), x, 0);
   promote();

   EXPECT_EQ(logical->src[1], u32(0));
   EXPECT_EQ(arithmetic->src[0], u16(2));
   EXPECT_EQ(left->src[1], u16(3));
}

TEST_F(PromoteConstants, ConvertKeepsItsSize)
{
   agx_instr *I = agx_convert_to(b, out(), agx_immediate(AGX_CONVERT_U32_TO_F),
                                 i32(1000), AGX_ROUND_RTE);
   promote();

   EXPECT_EQ(I->src[1], u32(0));
}

TEST_F(PromoteConstants, LoadBaseGoesBelowEverythingElse)
{
   for (unsigned i = 0; i < 20; ++i)
      times(i32(0x3f800001 + i));

   agx_instr *I = load(i64(1ull << 33), x);
   promote(250);

   EXPECT_EQ(I->src[0], agx_uniform(252, AGX_SIZE_64));
   EXPECT_EQ(count(), 0);
}

TEST_F(PromoteConstants, LoadBaseNeverGoesHigh)
{
   load(i64(1ull << 33), x);
   promote(253);

   EXPECT_EQ(count(), 1);
   EXPECT_TRUE(pushed.empty());
}

TEST_F(PromoteConstants, LoadIndexTakesNoUniform)
{
   load(agx_uniform(0, AGX_SIZE_64), i32(0x10000));
   promote(4);

   EXPECT_EQ(count(), 1);
   EXPECT_TRUE(pushed.empty());
}

TEST_F(PromoteConstants, ArithmeticTakesNo64BitUniform)
{
   agx_iadd_to(b, out(AGX_SIZE_64), i64(1ull << 33), x, 0);
   promote();

   EXPECT_EQ(count(), 1);
   EXPECT_TRUE(pushed.empty());
}

TEST_F(PromoteConstants, CollectTakesImmediate)
{
   agx_index k = f32(pi);
   agx_instr *I = agx_collect_to(b, agx_vec_temp(ctx, AGX_SIZE_32, 2), 2);
   I->src[0] = x;
   I->src[1] = k;
   promote();

   EXPECT_EQ(I->src[1], agx_copy_immediate(fui(pi), AGX_SIZE_32));
   EXPECT_EQ(count(), 0);
   EXPECT_TRUE(pushed.empty());
}

TEST_F(PromoteConstants, PhiTakesImmediateOverBackEdge)
{
   agx_index first = f32(pi);
   agx_block *header = next_block();
   agx_instr *phi = agx_phi_to(b, out(), 2);
   agx_instr *same_bits = times(f32(192.0f));
   phi->src[0] = first;
   phi->src[1] = i32(0x5a00);
   end_loop(header);
   promote();

   EXPECT_EQ(phi->src[0], agx_copy_immediate(fui(pi), AGX_SIZE_32));
   EXPECT_EQ(phi->src[1], agx_copy_immediate(0x5a00, AGX_SIZE_32));
   EXPECT_EQ(same_bits->src[1], u16(0));
   EXPECT_EQ(count(), 0);
}

TEST_F(PromoteConstants, FullFileChangesNothing)
{
   agx_index k = f32(pi);
   agx_instr *I = times(k);
   promote(AGX_NUM_UNIFORMS);

   EXPECT_EQ(I->src[1], k);
   EXPECT_TRUE(pushed.empty());
   EXPECT_EQ(info.push_count, AGX_NUM_UNIFORMS);
}

TEST_F(PromoteConstants, LastSlotGoesToConstantThatFits)
{
   for (unsigned i = 0; i < 5; ++i)
      times(f32(pi));

   agx_instr *I = times(f32(192.0f));
   promote(AGX_NUM_UNIFORMS - 1);

   EXPECT_EQ(I->src[1], u16(AGX_NUM_UNIFORMS - 1));
   EXPECT_EQ(count(), 5);
}

TEST_F(PromoteConstants, MoreMovesWin)
{
   times(f32(pi));
   times(f32(e));
   times(f32(e));
   promote(AGX_NUM_UNIFORMS - 2);

   EXPECT_EQ(pushed, of(e));
}

TEST_F(PromoteConstants, LoopBeatsRepetition)
{
   for (unsigned i = 0; i < 3; ++i)
      times(f32(pi));

   agx_block *header = next_block();
   next_block();
   times(f32(e));
   next_block();
   end_loop(header);

   for (unsigned i = 0; i < 3; ++i)
      times(f32(pi));

   promote(AGX_NUM_UNIFORMS - 2);
   EXPECT_EQ(pushed, of(e));
}

TEST_F(PromoteConstants, InnerLoopBeatsOuterLoop)
{
   agx_block *outer = next_block();
   times(f32(pi));
   agx_block *inner = next_block();
   times(f32(e));
   end_loop(inner);
   times(f32(pi));
   end_loop(outer);
   promote(AGX_NUM_UNIFORMS - 2);

   EXPECT_EQ(pushed, of(e));
}

TEST_F(PromoteConstants, UseInLoopBeatsUseAfterIt)
{
   agx_index outside = f32(pi), inside = f32(e);
   agx_block *header = next_block();
   times(inside);
   end_loop(header);
   times(outside);
   promote(AGX_NUM_UNIFORMS - 2);

   EXPECT_EQ(pushed, of(e));
}

TEST_F(PromoteConstants, EveryReadOfOneMoveCounts)
{
   agx_index twice = f32(e);
   times(f32(pi));
   times(twice);
   times(twice);
   promote(AGX_NUM_UNIFORMS - 2);

   EXPECT_EQ(pushed, of(e));
}

TEST_F(PromoteConstants, DumpsSlotsAndValues)
{
   times(f32(0.1f));
   times(f32(192.0f));

   testing::internal::CaptureStdout();
   agx_promote_constants(ctx, true, stdout);

   EXPECT_EQ(testing::internal::GetCapturedStdout(),
             "constant u0 = 0x3dcccccd (0.100000001)\n"
             "constant u1l = 0x5a00 (192)\n");
}
