/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_test_device.h"

#include <cstring>
#include <numeric>
#include <vector>
#include <gtest/gtest.h>
#include "util/u_math.h"

class PushConstants : public testing::Test {
 protected:
   void bind(unsigned nr_constants, agx_test_shader shader)
   {
      constants.resize(nr_constants);

      /* Both halves differ from one to the next, and none fits in fp16. */
      for (unsigned i = 0; i < nr_constants; ++i)
         constants[i] = uif(0x3f800001 + (i * 0x10001));

      shader.constants = constants.data();
      shader.nr_constants = nr_constants;
      agx_test_bind(&shader);
   }

   void draw()
   {
      agx_test_draw();
      agx_test_read_uniforms(&file);
      EXPECT_FALSE(file.crossed_256);
   }

   /* Checks that the first constants fill the slots up to the push count. */
   void expect_constants(unsigned count)
   {
      ASSERT_EQ(file.push_count, file.constants_base + (2 * count));
      std::vector<float> found(count);
      memcpy(found.data(), file.values + file.constants_base,
             count * sizeof(float));
      EXPECT_EQ(found,
                std::vector(constants.begin(), constants.begin() + count));

      for (unsigned slot = file.constants_base; slot < 512; ++slot)
         ASSERT_EQ(file.times_written[slot], slot < file.push_count) << slot;
   }

   std::vector<float> constants;
   agx_test_uniforms file = {};
};

TEST_F(PushConstants, BlocksOfEverySizeInBothStages)
{
   for (bool fragment : {false, true}) {
      for (unsigned count : {1, 31, 32, 33, 40, 128, 140, 256}) {
         SCOPED_TRACE(count);
         bind(count, {.fragment = fragment});
         draw();
         expect_constants(count);
      }
   }
}

TEST_F(PushConstants, NothingWithoutConstants)
{
   bind(0, {});
   draw();

   EXPECT_EQ(file.push_count, 0);
   EXPECT_EQ(file.times_written[0], 0);
}

TEST_F(PushConstants, FullFileLeavesRoomForPreamble)
{
   bind(300, {.preamble = true});
   draw();

   /* The preamble's result, then the address that it loads from */
   EXPECT_EQ(file.times_written[0], 0);
   EXPECT_EQ(file.times_written[4], 1);
   EXPECT_EQ(file.constants_base, 8);
   expect_constants(252);
}

TEST_F(PushConstants, SixteenVertexBuffersAndUniformBuffer)
{
   bind(40, {.nr_vertex_buffers = 16, .preamble = true});
   draw();

   EXPECT_EQ(file.constants_base, 4 + (16 * 4) + 4);
   expect_constants(40);
}

TEST_F(PushConstants, BlockFromAnyBaseToTheEnd)
{
   std::vector<uint16_t> data(512);
   std::iota(data.begin(), data.end(), 1000);
   bind(1, {});
   draw();

   for (unsigned base : {0, 1, 2, 3, 191, 192, 193, 255, 256, 257, 511}) {
      agx_test_replace_constants(base, data.data(), 512 - base);
      draw();

      for (unsigned slot = base; slot < 512; ++slot)
         ASSERT_EQ(file.values[slot], data[slot - base]) << base << " " << slot;
   }
}

TEST_F(PushConstants, UploadedOncePerBatch)
{
   bind(40, {});
   draw();
   uint64_t first = file.sources[0];

   draw();
   EXPECT_EQ(file.sources[0], first);

   agx_test_flush();
   draw();
   expect_constants(40);
}
