/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_constant_pool.h"

#include <random>
#include <vector>
#include <gtest/gtest.h>

class ConstantPool : public testing::Test {
 protected:
   agx_constant_request &ask(uint64_t bits, uint8_t size_16, uint32_t moves = 1)
   {
      agx_constant_request &request = requests.emplace_back();
      request.forms[0] = {bits, size_16};
      request.moves = moves;
      return request;
   }

   /* Returns the slot of each request, or -1. */
   std::vector<int> fill(unsigned first_free)
   {
      agx_fill_constant_pool(requests.data(), requests.size(), first_free,
                             &block);
      std::vector<int> result(requests.size());

      for (size_t i = 0; i < requests.size(); ++i)
         result[i] = requests[i].granted ? requests[i].slot : -1;

      return result;
   }

   using slots = std::vector<int>;
   std::vector<agx_constant_request> requests;
   agx_constant_block block = {};
};

TEST_F(ConstantPool, IgnoresRequestWithoutForms)
{
   ask(1, 0);

   EXPECT_EQ(fill(8), slots{-1});
   EXPECT_EQ(block.end, 0);
}

TEST_F(ConstantPool, NarrowEntriesFillAlignmentHoles)
{
   ask(1, 1);
   ask(2, 2);
   ask(3, 4);

   EXPECT_EQ(fill(1), (slots{1, 2, 4}));
   EXPECT_EQ(block.base, 1);
   EXPECT_EQ(block.end, 8);
}

TEST_F(ConstantPool, TakesNarrowestForm)
{
   ask(1, 1).forms[2] = {2, 2};

   EXPECT_EQ(fill(0), slots{0});
   EXPECT_EQ(block.end, 1);
}

TEST_F(ConstantPool, JoinsWiderEntryOfEarlierRequest)
{
   ask(2, 2);
   ask(1, 1).forms[2] = {2, 2};

   EXPECT_EQ(fill(0), (slots{0, 0}));
   EXPECT_EQ(requests[1].form, 2);
   EXPECT_EQ(block.end, 2);
}

TEST_F(ConstantPool, RanksByMovesPerSlot)
{
   ask(1, 2, 3);
   ask(2, 1, 2);
   ask(3, 1, 2);

   EXPECT_EQ(fill(510), (slots{-1, 510, 511}));
}

TEST_F(ConstantPool, AddsUpSharedRequests)
{
   ask(1, 2, 3);
   ask(2, 2, 2);
   ask(2, 2, 2);

   EXPECT_EQ(fill(510), (slots{-1, 510, 510}));
}

TEST_F(ConstantPool, TiesGoToEarlierRequest)
{
   ask(1, 2);
   ask(2, 2);
   ask(3, 2);

   EXPECT_EQ(fill(508), (slots{508, 510, -1}));
}

TEST_F(ConstantPool, GoesOnPastEntryThatDoesNotFit)
{
   ask(1, 2, 100);
   ask(2, 2, 50);
   ask(3, 1, 1);

   EXPECT_EQ(fill(509), (slots{510, -1, 509}));
}

TEST_F(ConstantPool, LowRequestGoesAheadOfBetterOnes)
{
   ask(1, 2, 100);
   ask(2, 1, 1).low = true;

   EXPECT_EQ(fill(254), (slots{256, 254}));
}

TEST_F(ConstantPool, HighEntryServesOnlyThoseWhoReachIt)
{
   ask(1, 1).low = true;
   ask(1, 1);
   ask(2, 1).low = true;

   EXPECT_EQ(fill(256), (slots{-1, 256, -1}));
   EXPECT_EQ(block.end, 257);
}

TEST_F(ConstantPool, RandomRequestsAreServedCorrectlyAndFully)
{
   for (unsigned first_free = 0; first_free <= AGX_POOL_SLOTS; ++first_free) {
      SCOPED_TRACE(first_free);
      std::mt19937 random(first_free);
      requests.clear();

      for (unsigned n = 1 + random() % 300; n; --n) {
         uint8_t size_16 = 1 << (random() % 3);
         uint64_t bits = (random() % 200) * 0x0001000300050007ull;
         ask(bits >> (64 - 16 * size_16), size_16, random() % 9).low =
            random() % 8 == 0;
      }

      fill(first_free);
      unsigned nr_free = AGX_POOL_SLOTS - first_free;

      for (uint8_t size_16 : block.size_16)
         nr_free -= size_16 != 0;

      for (const agx_constant_request &request : requests) {
         agx_constant_form form = request.forms[0];

         if (!request.granted) {
            ASSERT_TRUE(request.low || nr_free < form.size_16);
            continue;
         }

         ASSERT_GE(block.base, first_free);
         ASSERT_GE(request.slot, block.base);
         ASSERT_LE(request.slot + form.size_16, request.low ? 256 : block.end);
         ASSERT_EQ(request.slot % form.size_16, 0);

         for (unsigned h = 0; h < form.size_16; ++h)
            ASSERT_EQ(block.data[request.slot + h],
                      (form.bits >> (16 * h)) & 0xffff);
      }
   }
}
