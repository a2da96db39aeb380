/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// What the pass costs at compile time, and what its constants cost per draw.

#include <chrono>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>

#include "gallium/drivers/asahi/test/agx_test_device.h"
#include "random-programs/backend.h"

namespace {

using Clock = std::chrono::steady_clock;

template <typename Work>
double
seconds_taken(Work work)
{
   const Clock::time_point start = Clock::now();
   work();
   return std::chrono::duration<double>(Clock::now() - start).count();
}

// A chain of multiply-adds in which one instruction in eight moves a constant
agx_context *
build_shader(void *mem_ctx, std::int64_t instructions, std::int64_t constants)
{
   constexpr std::int64_t spacing = 8;
   agx_builder *b = agx_test_builder(mem_ctx);
   b->shader->out = rzalloc(b->shader, agx_shader_info);
   begin_shader(b, Registers::Usual);

   const agx_index x = agx_preload(b, agx_register(0, AGX_SIZE_32));
   agx_index sum = x, addend = x;

   for (std::int64_t i = 0; i < instructions; ++i) {
      if (i % spacing == 0)
         addend = agx_mov_imm(b, 32, 0x3f800001 + 2 * (i / spacing % constants));
      else
         sum = agx_fma(b, sum, x, std::exchange(addend, x));
   }

   agx_st_vary(b, agx_zero(), sum);
   return b->shader;
}

// The least that any such pass must do: look at every source once.
void
visit_sources(agx_context *ctx)
{
   unsigned sum = 0;

   agx_foreach_instr_global(ctx, I) {
      agx_foreach_ssa_src(I, s)
         sum += I->src[s].value;
   }

   benchmark::DoNotOptimize(sum);
}

void
pass(benchmark::State &state)
{
   double in_pass = 0, in_walk = 0;

   while (state.KeepRunning()) {
      void *mem_ctx = ralloc_context(nullptr);
      agx_context *ctx = build_shader(mem_ctx, state.range(0), state.range(1));
      in_walk += seconds_taken([&] { visit_sources(ctx); });

      const double seconds = seconds_taken([&] { agx_promote_constants(ctx, true, nullptr); });
      state.SetIterationTime(seconds);
      in_pass += seconds;
      ralloc_free(mem_ctx);
   }

   const double scale = 1e9 / static_cast<double>(state.range(0) * state.iterations());
   state.counters["ns_per_instruction"] = scale * in_pass;
   state.counters["bare_walk_ns"] = scale * in_walk;
}

// Alternates the two sides, so that both see the same machine.
template <typename Measure>
void
report_ratio(benchmark::State &state, Measure measure)
{
   double off = 0, on = 0;

   while (state.KeepRunning()) {
      const double first_off = measure(false), both_on = measure(true) + measure(true);
      off += first_off + measure(false);
      on += both_on;
      state.SetIterationTime(both_on / 2);
   }

   state.counters["on_over_off"] = on / off;
}

void
back_end(benchmark::State &state)
{
   report_ratio(state, [&](bool with_pass) {
      void *mem_ctx = ralloc_context(nullptr);
      agx_context *ctx = build_shader(mem_ctx, state.range(0), state.range(1));

      const double seconds = seconds_taken([&] {
         optimize(ctx);
         if (with_pass)
            promote(ctx);
         allocate(ctx);
         lower(ctx);
         pack(ctx);
      });

      ralloc_free(mem_ctx);
      return seconds;
   });
}

// A batch of draws and its flush. Without its record, a shader is to the driver what nopromote
// makes.
void
draws(benchmark::State &state)
{
   std::vector<float> constants(state.range(1));
   for (std::size_t i = 0; i < constants.size(); ++i)
      constants[i] = uif(0x3f800001 + 2 * i);

   const agx_test_shader shader = {false, constants.data(), static_cast<unsigned>(constants.size()),
                                   2, true};
   agx_test_bind(&shader);
   agx_test_draw();

   agx_test_uniforms file = {};
   agx_test_read_uniforms(&file);

   report_ratio(state, [&](bool with_pass) {
      agx_test_replace_constants(file.constants_base, file.values + file.constants_base,
                                 with_pass ? file.push_count - file.constants_base : 0);

      return seconds_taken([&] {
         for (std::int64_t draw = 0; draw < state.range(0); ++draw)
            agx_test_draw();

         agx_test_flush();
      });
   });
}

BENCHMARK(pass)
   ->ArgNames({"instructions", "constants"})
   ->ArgsProduct({{100, 1'000, 10'000, 100'000}, {10}})
   ->ArgsProduct({{100'000}, {1, 100, 1'000, 10'000}})
   ->UseManualTime();

BENCHMARK(back_end)
   ->ArgNames({"instructions", "constants"})
   ->Args({100, 10})
   ->Args({10'000, 100})
   ->Args({10'000, 1'000})
   ->UseManualTime();

BENCHMARK(draws)
   ->ArgNames({"draws", "constants"})
   ->ArgsProduct({{10, 100, 1'000}, {6, 248}})
   ->UseManualTime();

} // namespace

BENCHMARK_MAIN();
