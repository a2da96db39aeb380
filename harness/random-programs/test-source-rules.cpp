/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Holds the pass's rules against register allocation, lowering and the packer, for every source of
// every opcode. Nobody lists what the operands of an opcode are: instructions are tried at random,
// and those that pack and decode without the pass are then given a constant in each source.

#include <algorithm>
#include <csetjmp>
#include <csignal>
#include <random>
#include <set>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "checker/listing.h"
#include "checker/program.h"
#include "backend.h"

namespace {

enum Shape { Register16, Register32, Register64, Zero, Uniform64, Null };

struct Candidate {
   agx_opcode op;
   std::vector<Shape> sources;
   agx_size dest_size;
   std::uint32_t fields;

   // Which source is the constant, if any
   unsigned constant_source = -1;
   std::uint64_t constant = 0;
   unsigned slots_taken = 4;
};

struct Compiled {
   std::vector<std::uint8_t> code;
   checker::Launch launch;
   unsigned base = 0, length = 0;
};

// Without a special register, a value would itself be a constant.
agx_index
unknown_value(agx_builder *b, agx_size size, unsigned which = 0)
{
   const agx_index word = agx_temp(b->shader, size == AGX_SIZE_16 ? size : AGX_SIZE_32);
   agx_get_sr_to(b, word, static_cast<agx_sr>(AGX_SR_THREAD_POSITION_IN_GRID_X + which % 3));
   return size == AGX_SIZE_64 ? agx_iadd_to(b, agx_temp(b->shader, size), word, word, 0)->dest[0]
                              : word;
}

agx_index
make_source(agx_builder *b, const Candidate &c, unsigned s)
{
   const Shape shape = c.sources[s];

   if (shape > Register64)
      return std::array{agx_zero(), agx_uniform(0, AGX_SIZE_64), agx_null()}[shape - Zero];

   const unsigned bits = 16 << shape;
   return s == c.constant_source ? agx_mov_imm(b, bits, c.constant & BITFIELD64_MASK(bits))
                                 : unknown_value(b, static_cast<agx_size>(shape), s);
}

// Fills in the fields that decide how sources are read, or whether anything is.
void
set_fields(agx_instr *I, std::uint32_t choice)
{
   const auto has = [&](std::uint64_t field) { return agx_opcodes_info[I->op].immediates & field; };

   if (has(AGX_IMMEDIATE_MASK))
      I->mask = 1;
   if (has(AGX_IMMEDIATE_CHANNELS))
      I->channels = 1;
   if (has(AGX_IMMEDIATE_FORMAT))
      I->format = AGX_FORMAT_I16;
   if (has(AGX_IMMEDIATE_ROUND))
      I->round = AGX_ROUND_RTE;
   if (has(AGX_IMMEDIATE_NEST))
      I->nest = 1 + choice % 2;
   if (has(AGX_IMMEDIATE_TRUTH_TABLE))
      I->truth_table = std::array{0x8, 0xe, 0x6}[choice % 3];
   if (has(AGX_IMMEDIATE_ICOND))
      I->icond = choice & 1 ? AGX_ICOND_ULT : AGX_ICOND_SLT;
   if (has(AGX_IMMEDIATE_FCOND))
      I->fcond = AGX_FCOND_LT;
   if (has(AGX_IMMEDIATE_LOD_MODE))
      I->lod_mode = AGX_LOD_MODE_LOD_MIN;

   set_release_fields(I);
}

void
build(agx_builder *b, const Candidate &c, bool with_pass, Compiled &compiled)
{
   agx_context *ctx = b->shader;
   ctx->out = rzalloc(ctx, agx_shader_info);
   ctx->out->push_count = c.slots_taken;
   ctx->any_cf = true;
   begin_shader(b, Registers::Usual);
   begin_control_flow(b);

   std::array<agx_index, 8> sources{};
   for (unsigned s = 0; s < c.sources.size(); ++s)
      sources.at(s) = make_source(b, c, s);

   agx_instr *I = agx_alloc_instr(b, c.op, agx_opcodes_info[c.op].nr_dests, c.sources.size());
   std::copy_n(sources.begin(), c.sources.size(), I->src);
   set_fields(I, c.fields);
   agx_builder_insert(&b->cursor, I);

   if (I->nr_dests) {
      I->dest[0] = agx_temp(ctx, c.dest_size);
      agx_st_vary(b, agx_zero(),
                  agx_iadd_to(b, agx_temp(ctx, AGX_SIZE_32), I->dest[0], agx_zero(), 0)->dest[0]);
   }

   // Only runs if the instruction left the lane active
   agx_st_vary(b, agx_immediate(1), unknown_value(b, AGX_SIZE_32));
   agx_stop(b);

   if (with_pass)
      promote(ctx);

   agx_ra(ctx);
   lower(ctx);
   compiled.code = pack(ctx);

   const std::uint16_t *data = agx_test_pushed(ctx, &compiled.base, &compiled.length);
   std::fill_n(compiled.launch.uniforms.begin(), 4, 0);
   std::copy_n(data, compiled.length, compiled.launch.uniforms.begin() + compiled.base);
}

sigjmp_buf after_abort;

class SourceRules : public testing::Test {
 protected:
   // Most candidates are invalid, and Mesa says so by aborting.
   SourceRules()
   {
      const int quiet = open("/dev/null", O_WRONLY);
      dup2(quiet, STDERR_FILENO);
      close(quiet);
      std::signal(SIGABRT, [](int) { siglongjmp(after_abort, 1); });
   }

   ~SourceRules() override
   {
      std::signal(SIGABRT, SIG_DFL);
      dup2(saved_stderr, STDERR_FILENO);
   }

   // Returns false if the compiler aborts, or writes what the ISA description does not know.
   bool compile(const Candidate &candidate, bool with_pass, Compiled &compiled)
   {
      void *mem_ctx = ralloc_context(nullptr);
      compiled = {};

      if (!sigsetjmp(after_abort, true))
         build(agx_test_builder(mem_ctx), candidate, with_pass, compiled);

      ralloc_free(mem_ctx);
      const checker::Program code = decode(compiled);
      return !code.steps().empty() && code.steps().back().instruction.name == "stop";
   }

   checker::Program decode(const Compiled &compiled) const
   {
      return {isa, {compiled.code.data(), compiled.code.size()}};
   }

   checker::Outcome run(const Compiled &compiled, std::uint64_t seed) const
   {
      checker::Workgroup group(compiled.launch, memory, seed);
      decode(compiled).run(group, 100);
      return group.outcome;
   }

   // A packer that takes a uniform's number for a register's makes code that reads no uniform.
   bool reads_its_block(const Compiled &compiled) const
   {
      const checker::Program code = decode(compiled);

      for (const checker::Program::Step &step : code.steps()) {
         for (const checker::Operand &source : step.instruction.sources) {
            if (source.kind == checker::Operand::Kind::Uniform && source.number == compiled.base)
               return true;
         }
      }

      return compiled.length == 0;
   }

   // Empty if the pass changes nothing that matters
   std::string check(const Candidate &candidate)
   {
      Compiled before, after;

      if (!compile(candidate, false, before))
         return "does not compile even without the pass";
      if (!compile(candidate, true, after))
         return "does not compile";

      promoted += after.length > 0;
      std::string problem = reads_its_block(after) ? "" : "does not read its uniform";

      for (std::uint64_t seed = 0; seed < 2; ++seed) {
         const checker::Verdict verdict = compare(run(before, seed), run(after, seed));
         problem += verdict.kind == checker::Verdict::Kind::Differed ? verdict.detail : "";
      }

      return problem.empty()
                ? ""
                : problem + "\n" +
                     list(decode(after), after.launch.uniforms, after.base, after.length);
   }

   void check_constants(Candidate candidate, unsigned s)
   {
      candidate.constant_source = s;

      for (const std::uint64_t constant :
           {0x1234ULL, 0x9234ULL, 0x43400000ULL, 0xffffff80ULL, 0xffff8234ULL, 0x112345678ULL}) {
         for (const unsigned slots_taken : {4, 128, 256, 512}) {
            candidate.constant = constant;
            candidate.slots_taken = slots_taken;
            ASSERT_EQ(check(candidate), "")
               << agx_opcodes_info[candidate.op].name << " source " << s << " = 0x" << std::hex
               << constant << std::dec << ", with " << slots_taken << " slots taken and shapes "
               << testing::PrintToString(candidate.sources);
         }
      }
   }

   const int saved_stderr = dup(STDERR_FILENO);
   const checker::Isa isa{ISA_DESCRIPTION};
   checker::Memory memory;
   unsigned promoted = 0;
};

TEST_F(SourceRules, HoldForEveryOpcodeAndSource)
{
#if defined(NDEBUG) || defined(__SANITIZE_ADDRESS__)
   GTEST_SKIP() << "this finds valid instructions by jumping out of failed assertions";
#endif

   std::mt19937 random(1);

   for (unsigned op = 0; op < AGX_NUM_OPCODES; ++op) {
      const agx_opcode_info &info = agx_opcodes_info[op];

      // Collects, splits and phis have no fixed operands. Random programs cover them.
      if (!info.nr_srcs || info.nr_srcs > 8 || info.nr_dests > 1)
         continue;

      std::set<std::tuple<unsigned, Shape, agx_size, unsigned>> tried;
      bool any_valid = false;

      for (unsigned attempt = 0; attempt < 100U << info.nr_srcs; ++attempt) {
         Candidate candidate{static_cast<agx_opcode>(op), std::vector<Shape>(info.nr_srcs),
                             random() & 1 ? AGX_SIZE_16 : AGX_SIZE_32,
                             static_cast<std::uint32_t>(random() % 6)};
         for (Shape &shape : candidate.sources)
            shape = static_cast<Shape>(random() % Null);

         // Only the last source of a texture instruction is optional.
         if (info.nr_srcs > 4 && random() & 1)
            candidate.sources.back() = Null;

         if (Compiled ignored; !compile(candidate, false, ignored))
            continue;

         any_valid = true;

         for (unsigned s = 0; s < info.nr_srcs; ++s) {
            if (candidate.sources[s] <= Register64 &&
                tried.emplace(s, candidate.sources[s], candidate.dest_size, candidate.fields % 2)
                   .second)
               check_constants(candidate, s);
         }
      }

      EXPECT_TRUE(any_valid || !info.encoding.exact) << info.name << " was never tried";
   }

   EXPECT_GT(promoted, 1000U);
}

} // namespace
