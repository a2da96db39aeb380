/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Compiled random programs must compute what their source says.
// AGX_TEST_SEED sets the first seed, and AGX_TEST_PROGRAMS how many to try.

#include <algorithm>
#include <csignal>
#include <set>

#include <gtest/gtest.h>
#include <unistd.h>

#include "checker/listing.h"
#include "checker/numbers.h"
#include "checker/program.h"
#include "hooks/agx_observer.h"
#include "util/u_debug.h"
#include "evaluator.h"
#include "generator.h"

namespace {

using checker::mix;
using checker::Verdict;

constexpr unsigned statement_count = 24, input_count = 3;
std::uint32_t current_seed;
std::set<std::string> reached;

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
   RandomPrograms()
   {
      for (unsigned i = 0; i < words.size(); ++i)
         words[i] = mix(0, i);

      memory.map(memory_address, words.data(), words.size() * sizeof(words[0]));
   }

   // Empty if the program passes. One that cannot be judged fails.
   std::string check(std::uint32_t seed, unsigned statements)
   {
      const std::unique_ptr<void, void (*)(void *)> mem_ctx(ralloc_context(nullptr), ralloc_free);
      agx_builder *b = agx_test_builder(mem_ctx.get());
      agx_context *ctx = b->shader;
      ctx->out = rzalloc(ctx, agx_shader_info);
      const unsigned slots_taken = ctx->out->push_count = fill_level(seed);
      generate_program(b, seed, statements, slots_taken);

      checker::Launch launch;
      const auto store_as_a_preamble_would = [&] {
         for (unsigned slot = 0; slot < slots_taken; ++slot)
            launch.uniforms[slot] = input_bits(seed, slot / 2) >> (16 * (slot & 1));
      };
      const auto preloaded = [seed](std::uint64_t input, unsigned half) {
         return input_bits(std::uint64_t{4} * seed + input, half / 2) >> (16 * (half & 1));
      };

      std::vector<checker::Outcome> expected(input_count);
      store_as_a_preamble_would();

      for (unsigned input = 0; input < input_count; ++input) {
         expected[input] = evaluate(
            ctx, launch.uniforms, [&](unsigned half) { return preloaded(input, half); }, memory);
      }

      optimize(ctx);
      promote(ctx);
      agx_validate(ctx, "optimization");
      allocate(ctx);
      lower(ctx);
      const std::vector<std::uint8_t> binary = pack(ctx);
      const checker::Program program(isa, {binary.data(), binary.size()});

      unsigned base = 0, length = 0;
      const std::uint16_t *data = agx_test_pushed(ctx, &base, &length);
      std::copy_n(data, length, launch.uniforms.begin() + base);
      store_as_a_preamble_would();
      launch.registers = ctx->max_reg + 1;

      if (ctx->out->push_count + 2 > AGX_NUM_UNIFORMS)
         reached.insert("a full uniform file");

      for (unsigned input = 0; input < input_count; ++input) {
         checker::Workgroup group(launch, memory, 0);

         for (unsigned half = first_input; half < first_input + input_halves; ++half)
            group.lanes[0].registers[half] = preloaded(input, half);

         program.run(group, 10'000'000);

         if (!group.lanes[0].stack.empty())
            reached.insert("spilling");

         if (const Verdict verdict = compare(expected[input], group.outcome);
             verdict.kind != Verdict::Kind::Agreed) {
            return "input " + std::to_string(input) + ": " + verdict.detail + "\n" +
                   checker::list(program, launch.uniforms, base, length);
         }
      }

      return "";
   }

   checker::Isa isa{ISA_DESCRIPTION};
   std::vector<std::uint32_t> words = std::vector<std::uint32_t>(0x8010);
   checker::Memory memory;
};

TEST_F(RandomPrograms, ComputeWhatTheySay)
{
   constexpr std::uint32_t usual_count = 4 * 513;
   const std::uint32_t first = debug_get_num_option("AGX_TEST_SEED", 0);
   const std::uint32_t count = debug_get_num_option("AGX_TEST_PROGRAMS", usual_count);
   std::map<std::string, unsigned> totals = {{"a full uniform file", 0}, {"rematerialization", 0}};

   if (can_spill)
      totals.insert({{"spilling", 0}, {"memory phis", 0}});

   std::signal(SIGABRT, [](int) { dprintf(STDERR_FILENO, "AGX_TEST_SEED=%u\n", current_seed); });

   for (current_seed = first; current_seed - first < count; ++current_seed) {
      reached.clear();

      if (!check(current_seed, statement_count).empty()) {
         unsigned statements = 0;
         while (check(current_seed, statements).empty())
            ++statements;

         FAIL() << "AGX_TEST_SEED=" << current_seed << ", cut to " << statements
                << " statements, with " << fill_level(current_seed) << " slots taken, "
                << check(current_seed, statements);
      }

      for (const std::string &path : reached)
         ++totals.at(path);
   }

   for (const auto &[path, programs] : totals) {
      std::printf("%u of %u programs reached %s\n", programs, count, path.c_str());
      EXPECT_TRUE(programs || count < usual_count) << path;
   }
}

} // namespace

void
agx_observe_event(const char *name)
{
   reached.insert(name);
}
