/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "hk_nir_constant_tables.h"
#include "nir_builder.h"

#include <vector>
#include <gtest/gtest.h>

class ConstantTables : public testing::Test {
 protected:
   using values = std::vector<uint32_t>;

   ConstantTables()
   {
      glsl_type_singleton_init_or_ref();
      b = nir_builder_init_simple_shader(MESA_SHADER_COMPUTE, &options, "test");
      index = nir_load_push_constant(&b, 1, 32, nir_imm_int(&b, 0));
   }

   ~ConstantTables()
   {
      ralloc_free(b.shader);
      glsl_type_singleton_decref();
   }

   nir_variable *declare(const values &contents)
   {
      nir_variable *var = nir_local_variable_create(
         b.impl, glsl_array_type(glsl_uint_type(), contents.size(), 0), NULL);

      write(var, contents);
      return var;
   }

   void write(nir_variable *var, const values &contents)
   {
      for (unsigned i = 0; i < contents.size(); ++i)
         nir_store_array_var_imm(&b, var, i, nir_imm_int(&b, contents[i]), 1);
   }

   void read(nir_variable *var)
   {
      nir_use(&b, nir_load_array_var(&b, var, index));
   }

   void begin_if()
   {
      nir_push_if(&b, nir_i2b(&b, index));
   }

   /* Returns the constant data, less its padding. */
   values run()
   {
      NIR_PASS(_, b.shader, hk_nir_opt_constant_tables, false);

      const uint32_t *data = (const uint32_t *)b.shader->constant_data;
      values result(data, data + b.shader->constant_data_size / 4);

      while (!result.empty() && !result.back())
         result.pop_back();

      return result;
   }

   nir_intrinsic_instr *find(nir_intrinsic_op op)
   {
      nir_foreach_block(block, b.impl) {
         nir_foreach_instr(instr, block) {
            if (instr->type == nir_instr_type_intrinsic &&
                nir_instr_as_intrinsic(instr)->intrinsic == op)
               return nir_instr_as_intrinsic(instr);
         }
      }

      return NULL;
   }

   static values joined(values first, const values &second)
   {
      first.insert(first.end(), second.begin(), second.end());
      return first;
   }

   const nir_shader_compiler_options options = {};
   const values primes = {2, 3, 5, 7, 11, 13, 17, 19}, zeroes = values(8);
   const values squares = {1, 4, 9, 16, 25, 36, 49, 64};
   nir_builder b;
   nir_def *index;
};

TEST_F(ConstantTables, WrittenAgainAtEachUse)
{
   nir_variable *var = declare(primes);
   read(var);
   begin_if();
   write(var, primes);
   read(var);

   EXPECT_EQ(run(), primes);
   EXPECT_FALSE(find(nir_intrinsic_store_deref));
}

TEST_F(ConstantTables, ZeroInitializerThatNothingReads)
{
   nir_variable *var = declare(zeroes);
   begin_if();
   write(var, primes);
   read(var);

   EXPECT_EQ(run(), primes);
}

TEST_F(ConstantTables, OverwrittenOnOnePath)
{
   nir_variable *var = declare(squares);
   begin_if();
   write(var, primes);
   nir_pop_if(&b, NULL);
   read(var);

   EXPECT_EQ(run(), joined(primes, squares));
   EXPECT_TRUE(find(nir_intrinsic_load_constant));
}

TEST_F(ConstantTables, OverwrittenAfterRead)
{
   nir_variable *var = declare(primes);
   read(var);
   write(var, {23});
   read(var);

   values changed = primes;
   changed[0] = 23;
   EXPECT_EQ(run(), joined(primes, changed));
}

TEST_F(ConstantTables, OverwrittenLaterInTheLoop)
{
   nir_variable *var = declare(primes);
   nir_push_loop(&b);
   read(var);
   write(var, {23});
   nir_break_if(&b, nir_i2b(&b, index));

   EXPECT_EQ(run(), values{});
   EXPECT_TRUE(find(nir_intrinsic_load_deref));
}

TEST_F(ConstantTables, RunTimeValueIsLeftAlone)
{
   nir_variable *var = declare(primes);
   nir_store_array_var_imm(&b, var, 3, index, 1);
   read(var);

   EXPECT_EQ(run(), values{});
   EXPECT_TRUE(find(nir_intrinsic_load_deref));
}

TEST_F(ConstantTables, EqualEntriesAreAConstant)
{
   read(declare(values(12, 77777)));

   EXPECT_EQ(run(), values{});
   EXPECT_EQ(nir_src_as_uint(find(nir_intrinsic_use)->src[0]), 77777);
}

TEST_F(ConstantTables, CopiesAreStoredOnce)
{
   nir_variable *var = declare(primes), *copy = declare(zeroes);
   nir_copy_var(&b, copy, var);
   read(var);
   read(copy);

   EXPECT_EQ(run(), primes);
   EXPECT_FALSE(find(nir_intrinsic_load_deref));
}

TEST_F(ConstantTables, FewSelectsAreLeftAlone)
{
   read(declare({1000, 2000, 3000, 4000}));
   read(declare({1000, 1000, 1000, 1000, 2000, 2000, 2000, 2000}));
   read(declare(primes));

   EXPECT_EQ(run(), primes);
   EXPECT_TRUE(find(nir_intrinsic_load_deref));
}

TEST_F(ConstantTables, NibblesArePacked)
{
   read(declare({3, 1, 4, 1, 5, 9, 2, 6}));

   EXPECT_EQ(run(), values{});
   EXPECT_FALSE(find(nir_intrinsic_load_deref));
}

TEST_F(ConstantTables, IndexOutOfRangeReadsLastElement)
{
   nir_def *unknown = index;
   read(declare(primes));
   run();

   b.cursor = nir_before_impl(b.impl);
   nir_def_replace(unknown, nir_imm_int(&b, -1));
   nir_opt_constant_folding(b.shader);

   EXPECT_EQ(nir_src_as_uint(find(nir_intrinsic_use)->src[0]), 19);
}
