/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Random programs must compute the same values with the pass as without it.
// AGX_TEST_SEED sets the first seed, and AGX_TEST_PROGRAMS how many to try.

#include <csignal>
#include <fstream>

#include <gtest/gtest.h>
#include <unistd.h>

#include "checker/listing.h"
#include "checker/numbers.h"
#include "checker/program.h"
#include "generator.h"
#include "util/u_debug.h"

namespace {

using checker::mix;
using checker::Verdict;

constexpr unsigned statement_count = 24, input_count = 4;
std::uint32_t current_seed;

struct Compiled {
   std::vector<checker::Outcome> outcomes;
   std::string listing;
};

// Every level comes up, and the ends of both halves of the file come up often.
unsigned
fill_level(std::uint32_t seed)
{
   const unsigned step = seed / 4;
   return std::array{step % 513, 512 - step % 24, 260 - step % 24, step % 4}[seed % 4];
}

std::uint32_t
input_bits(std::uint64_t input, unsigned index)
{
   const std::uint64_t hash = mix(input, index);
   return hash & 1 ? checker::float_to_bits(checker::seeded_float(input, index))
                   : static_cast<std::int32_t>(hash >> 32) >> (hash >> 1 & 31);
}

class RandomPrograms : public testing::Test {
 protected:
   void SetUp() override
   {
      if (!std::ifstream(ISA_DESCRIPTION))
         GTEST_SKIP() << "the checker needs " ISA_DESCRIPTION;

      isa.emplace(ISA_DESCRIPTION);

      for (unsigned i = 0; i < words.size(); ++i)
         words[i] = mix(0, i);

      memory.map(memory_address, words.data(), words.size() * sizeof(words[0]));
   }

   Compiled compile_and_run(std::uint32_t seed, unsigned statements, bool with_pass, bool list)
   {
      void *mem_ctx = ralloc_context(nullptr);
      agx_builder *b = agx_test_builder(mem_ctx);
      agx_context *ctx = b->shader;
      ctx->out = rzalloc(ctx, agx_shader_info);
      const unsigned slots_taken = ctx->out->push_count = fill_level(seed);

      generate_program(b, seed, statements, slots_taken);
      optimize(ctx);
      if (with_pass)
         promote(ctx);
      const std::vector<std::uint8_t> binary = allocate_and_pack(ctx);

      checker::Launch launch;
      launch.registers = ctx->max_reg + 1;
      unsigned base = 0, length = 0;
      const std::uint16_t *data = nullptr;
      agx_test_pushed(ctx, &base, &length, &data);
      std::copy_n(data, length, launch.uniforms.begin() + base);
      ralloc_free(mem_ctx);

      // After the constants, as a preamble would
      for (unsigned slot = 0; slot < slots_taken; ++slot)
         launch.uniforms[slot] = input_bits(seed, slot / 2) >> (16 * (slot & 1));

      checker::Program program(*isa, {binary.data(), binary.size()});
      Compiled compiled;

      for (std::uint64_t input = 0; input < input_count; ++input) {
         checker::Lane lane{memory, launch.uniforms, launch.registers, 0};

         for (unsigned half = 0; half < input_halves; ++half)
            lane.registers[first_input + half] =
               input_bits(std::uint64_t{4} * seed + input, half / 2) >> (16 * (half & 1));

         program.run(lane, 10'000);
         compiled.outcomes.push_back(std::move(lane.outcome));
      }

      if (list)
         compiled.listing = checker::list(program, launch.uniforms, base, length);

      return compiled;
   }

   // Empty if the program passes. One that cannot be judged fails.
   std::string check(std::uint32_t seed, unsigned statements, bool list = false)
   {
      const Compiled before = compile_and_run(seed, statements, false, list);
      const Compiled after = compile_and_run(seed, statements, true, list);

      for (unsigned input = 0; input < input_count; ++input) {
         const Verdict verdict = compare(before.outcomes[input], after.outcomes[input]);
         const auto checksum = before.outcomes[input].outputs.find("varying 0");

         if (verdict.kind != Verdict::Kind::Agreed ||
             checksum->second == checker::Outcome::poison) {
            return "input " + std::to_string(input) + ": " + verdict.detail +
                   "\nwithout the pass:\n" + before.listing + "with the pass:\n" + after.listing;
         }
      }

      return "";
   }

   std::optional<checker::Isa> isa;
   std::vector<std::uint32_t> words = std::vector<std::uint32_t>(0x8010);
   checker::Memory memory;
};

TEST_F(RandomPrograms, ComputeTheSameWithThePass)
{
   const std::uint32_t first = debug_get_num_option("AGX_TEST_SEED", 0);
   const std::uint32_t count = debug_get_num_option("AGX_TEST_PROGRAMS", 4 * 513);

   std::signal(SIGABRT, [](int) { dprintf(STDERR_FILENO, "AGX_TEST_SEED=%u\n", current_seed); });

   for (current_seed = first; current_seed - first < count; ++current_seed) {
      if (check(current_seed, statement_count).empty())
         continue;

      unsigned statements = 0;
      while (check(current_seed, statements).empty())
         ++statements;

      FAIL() << "AGX_TEST_SEED=" << current_seed << ", cut to " << statements
             << " statements, with " << fill_level(current_seed) << " slots taken, "
             << check(current_seed, statements, true);
   }
}

} // namespace
