/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// The checker's verdicts, on machine code assembled by hand from the ISA description.

#include <cmath>

#include <gtest/gtest.h>

#include "checker/numbers.h"
#include "checker/program.h"

namespace {

using namespace checker;
using Code = std::vector<std::uint8_t>;

const Code load_r0_pi = {0x62, 0x01, 0xdb, 0x0f, 0x49, 0x40};
const Code move_r0_u1 = {0x7e, 0x01, 0x82, 0x09, 0x80, 0x00};
const Code store_r0 = {0x11, 0x00, 0x80, 0x80};
const Code jump_to_self = {0x00, 0xc0, 0, 0, 0, 0};
const Code pop_exec = {0x52, 0x0e, 0, 0, 0, 0};
const Code doorbell = {0x28, 0x00};

class Checker : public testing::Test {
 protected:
   Outcome run(std::initializer_list<Code> instructions)
   {
      static const Isa isa(ISA_DESCRIPTION);
      Code code;

      for (const Code &instruction : instructions)
         code.insert(code.end(), instruction.begin(), instruction.end());

      code.insert(code.end(), {0x88, 0x00});
      Workgroup group(launch, memory, 0);
      Program(isa, {code.data(), code.size()}).run(group, 100);
      return group.outcome;
   }

   Verdict against_pi(std::initializer_list<Code> instructions)
   {
      return compare(run({load_r0_pi, store_r0}), run(instructions));
   }

   Memory memory;
   Launch launch;
};

TEST_F(Checker, RightUniformAgrees)
{
   launch.uniforms[2] = 0x0fdb;
   launch.uniforms[3] = 0x4049;
   EXPECT_EQ(against_pi({move_r0_u1, store_r0}).kind, Verdict::Kind::Agreed);
}

TEST_F(Checker, OneWrongBitDiffers)
{
   launch.uniforms[2] = 0x0fda;
   launch.uniforms[3] = 0x4049;
   EXPECT_EQ(against_pi({move_r0_u1, store_r0}).detail,
             "varying 0 is 0x40490fda, expected 0x40490fdb");
}

TEST_F(Checker, UnpushedHalfDiffers)
{
   launch.uniforms[2] = 0x0fdb;
   EXPECT_EQ(against_pi({move_r0_u1, store_r0}).detail,
             "varying 0 is undefined, expected 0x40490fdb");
}

TEST_F(Checker, MissingOutputExtraOutputAndHangDiffer)
{
   EXPECT_EQ(against_pi({load_r0_pi}).kind, Verdict::Kind::Differed);
   EXPECT_EQ(against_pi({load_r0_pi, store_r0, store_r0}).kind, Verdict::Kind::Differed);
   EXPECT_EQ(against_pi({load_r0_pi, store_r0, jump_to_self}).kind, Verdict::Kind::Differed);
}

TEST_F(Checker, UndeclaredRegisterFaults)
{
   launch.registers = 1;
   EXPECT_EQ(run({load_r0_pi}).end, Outcome::End::Fault);
}

TEST_F(Checker, WhatCannotBeRunNeverAgrees)
{
   for (const Code &obstacle : {jump_to_self, doorbell, pop_exec, store_r0}) {
      const Outcome outcome = run({obstacle});
      EXPECT_EQ(compare(outcome, outcome).kind, Verdict::Kind::Unjudged);
   }
}

TEST_F(Checker, DiscardedRegisterIsPoison)
{
   const Code move_r1_r0 = {0x7e, 0x05, 0x40, 0x0a, 0x80, 0x00};
   Code last_use = move_r1_r0;
   last_use[2] |= 0x80;

   EXPECT_EQ(against_pi({load_r0_pi, move_r1_r0, store_r0}).kind, Verdict::Kind::Agreed);
   EXPECT_EQ(against_pi({load_r0_pi, last_use, store_r0}).detail,
             "varying 0 is undefined, expected 0x40490fdb");
}

TEST(Launch, UniformRecordHoldsAtMost64Halves)
{
   const std::vector<std::uint16_t> data(128, 7);
   Memory memory;
   memory.map(0x1000, data.data(), 256);

   // A size of 80 spills into the address, and leaves 16.
   for (const auto &[size, loaded] : {std::pair{0U, 64U}, {63U, 63U}, {80U, 16U}}) {
      const std::array<std::uint64_t, 2> records = {0x3d | 2 << 8 | size << 20 | 0x400ULL << 26,
                                                    0x88};
      const Launch launch =
         read_usc_records(reinterpret_cast<const std::uint8_t *>(records.data()), 0, memory);

      EXPECT_TRUE(launch.uniforms[258 + loaded - 1]);
      EXPECT_FALSE(launch.uniforms[257] || launch.uniforms[258 + loaded]);
   }
}

TEST(Numbers, HalvesSurviveAndTiesGoToEven)
{
   for (unsigned bits = 0; bits < 0x7c00; ++bits) {
      const double value = half_from_bits(bits),
                   next = bits == 0x7bff ? 65536 : half_from_bits(bits + 1);
      ASSERT_EQ(half_to_bits(-value), bits | 0x8000);
      ASSERT_EQ(half_to_bits((value + next) / 2), bits + (bits & 1));
   }

   // One rounding or two tells the fp16 opcode from the fp32 one.
   EXPECT_EQ(half_to_bits(std::fma(1.5, 32800.0, -0x1p-14)), 0x7a01);
   EXPECT_EQ(half_to_bits(std::fma(1.5F, 32800.0F, -0x1p-14F)), 0x7a02);
}

} // namespace
