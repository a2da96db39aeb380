/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/*
 * Constants that found no uniform stay in registers from their first use to
 * their last. The register allocator cannot spill, so enough of them cost
 * threads or fail the compile. Keep as many as fit without costing threads, and
 * make the others again at each use.
 */

#include "agx_builder.h"
#include "agx_compiler.h"

/* For the nesting counter, fragmentation, and one instruction's constants */
#define SLACK_16 12

struct value {
   /* The definition, if it is a constant that may be made again */
   agx_instr *mov;

   /* Position of the last instruction that needs the value to be live */
   unsigned end;

   uint8_t size_16;
   bool remade;
};

/* Fills in the values, and returns the number of instructions. */
static unsigned
measure_values(agx_context *ctx, struct value *values)
{
   unsigned position = 0;

   agx_foreach_instr_global(ctx, I) {
      agx_foreach_dest(I, d) {
         if (I->dest[d].type == AGX_INDEX_NORMAL) {
            values[I->dest[d].value] = (struct value){
               .mov = I->op == AGX_OPCODE_MOV_IMM ? I : NULL,
               .size_16 = agx_write_registers(I, d),
            };
         }
      }
   }

   agx_foreach_block(ctx, block) {
      bool past_logical_end = false;

      agx_foreach_instr_in_block(block, I) {
         past_logical_end |= I->op == AGX_OPCODE_LOGICAL_END;
         ++position;

         agx_foreach_ssa_src(I, s) {
            values[I->src[s].value].end = position;

            /* There is no room for a move ahead of a phi or a branch. */
            if (past_logical_end || I->op == AGX_OPCODE_PHI)
               values[I->src[s].value].mov = NULL;
         }
      }

      unsigned v;
      BITSET_FOREACH_SET(v, block->live_out, ctx->alloc)
         values[v].end = position;
   }

   return position;
}

/* The most registers needed at once by everything but the constants */
static unsigned
peak_demand_16(agx_context *ctx, const struct value *values, void *memctx)
{
   size_t size_B = BITSET_WORDS(ctx->alloc) * sizeof(BITSET_WORD);
   BITSET_WORD *live = ralloc_size(memctx, size_B);
   unsigned peak = 0;

   agx_foreach_block(ctx, block) {
      unsigned demand = 0;
      memcpy(live, block->live_out, size_B);

      unsigned v;
      BITSET_FOREACH_SET(v, live, ctx->alloc)
         demand += values[v].mov ? 0 : values[v].size_16;

      agx_foreach_non_phi_in_block_rev(block, I) {
         peak = MAX2(peak, demand);

         agx_foreach_dest(I, d) {
            v = I->dest[d].value;

            if (I->dest[d].type == AGX_INDEX_NORMAL && BITSET_TEST(live, v))
               demand -= values[v].mov ? 0 : values[v].size_16;
         }

         agx_foreach_ssa_src(I, s) {
            v = I->src[s].value;
            demand +=
               BITSET_TEST(live, v) || values[v].mov ? 0 : values[v].size_16;
            BITSET_SET(live, v);
         }
      }

      peak = MAX2(peak, demand);
   }

   return peak;
}

/* Gives an instruction its own copy of a constant, for all of its sources. */
static void
remake(agx_context *ctx, agx_instr *I, const agx_instr *mov)
{
   agx_builder b = agx_init_builder(ctx, agx_before_instr(I));
   agx_index copy = agx_temp(ctx, mov->dest[0].size);
   agx_mov_imm_to(&b, copy, mov->imm);

   agx_foreach_src(I, s) {
      if (agx_is_equiv(I->src[s], mov->dest[0]))
         agx_replace_src(I, s, copy);
   }
}

void
agx_rematerialize_constants(agx_context *ctx)
{
   /* With room for any constant, only a few short-lived moves can be left. */
   if (agx_first_free_uniform(ctx) + 4 <= AGX_NUM_UNIFORMS)
      return;

   agx_compute_liveness(ctx);

   unsigned nr_values = ctx->alloc;
   struct value *values = rzalloc_array(NULL, struct value, nr_values);
   unsigned nr_instrs = measure_values(ctx, values);
   unsigned needed_16 = peak_demand_16(ctx, values, values) + SLACK_16;
   unsigned threads = agx_threads_for_registers(needed_16);
   unsigned spare_16 = 0, position = 0;

   while (threads &&
          agx_threads_for_registers(needed_16 + spare_16 + 1) == threads)
      ++spare_16;

   unsigned *freed_16 = rzalloc_array(values, unsigned, nr_instrs + 1);

   agx_foreach_instr_global_safe(ctx, I) {
      spare_16 += freed_16[++position];

      agx_foreach_ssa_src(I, s) {
         unsigned v = I->src[s].value;

         if (v < nr_values && values[v].remade)
            remake(ctx, I, values[v].mov);
      }

      if (I->op != AGX_OPCODE_MOV_IMM || !values[I->dest[0].value].mov)
         continue;

      struct value *value = &values[I->dest[0].value];

      if (value->size_16 <= spare_16) {
         spare_16 -= value->size_16;
         freed_16[value->end] += value->size_16;
      } else {
         value->remade = true;
         agx_remove_instruction(I);
      }
   }

   ralloc_free(values);
}
