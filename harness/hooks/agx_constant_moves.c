/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/* Counts constant moves the same way for our pass, upstream's pass and none. */

#include "agx_constant_moves.h"
#include "agx_loop_depth.h"

struct avoidable_move {
   const agx_instr *mov;
   uint64_t weight;
};

/* Found while the shader is in SSA form, but counted once some have been paired */
static _Thread_local struct util_dynarray avoidable;

static bool
needs_register(const agx_instr *I, unsigned s)
{
   /* Copies may read a uniform, but only by moving it. */
   return I->op == AGX_OPCODE_COLLECT || I->op == AGX_OPCODE_PHI || I->op == AGX_OPCODE_SPLIT ||
          !strcmp(agx_opcodes_info[I->op].name, "export") ||
          !agx_instr_accepts_uniform(I->op, s, 0, I->src[s].size);
}

void
agx_find_avoidable_moves(agx_context *ctx)
{
   if (!agx_observe_count || ctx->is_preamble)
      return;

   AGX_OBSERVE(begin, "harness");
   int *depths = agx_loop_depths(ctx, NULL);
   bool *forced = rzalloc_array(depths, bool, ctx->alloc);
   util_dynarray_init(&avoidable, ctx);

   agx_foreach_instr_global(ctx, I) {
      agx_foreach_ssa_src(I, s)
         forced[I->src[s].value] |= needs_register(I, s);
   }

   agx_foreach_block(ctx, block) {
      agx_foreach_instr_in_block(block, I) {
         if (I->op == AGX_OPCODE_MOV_IMM && !forced[I->dest[0].value]) {
            *(struct avoidable_move *)util_dynarray_grow(&avoidable, struct avoidable_move, 1) =
               (struct avoidable_move){I, agx_loop_weight(depths[block->index])};
         }
      }
   }

   ralloc_free(depths);
   AGX_OBSERVE(end, "harness");
}

static void
report_avoidable_moves(void)
{
   uint64_t moves = 0, weighted = 0;

   util_dynarray_foreach(&avoidable, struct avoidable_move, move) {
      /* A 64-bit move has been replaced by two. */
      uint64_t count = move->mov->dest[0].size == AGX_SIZE_64 ? 2 : move->mov->link.next != NULL;
      moves += count;
      weighted += count * move->weight;
   }

   agx_observe_count("avoidable moves", moves);
   agx_observe_count("weighted avoidable moves", weighted);
}

void
agx_report_constant_moves(agx_context *ctx, struct agx_slot_range constants)
{
   if (!agx_observe_count || ctx->is_preamble)
      return;

   AGX_OBSERVE(begin, "harness");
   int *depths = agx_loop_depths(ctx, NULL);
   uint64_t moves = 0, in_loops = 0, loads = 0;

   agx_foreach_block(ctx, block) {
      agx_foreach_instr_in_block(block, I) {
         bool moves_constant = I->op == AGX_OPCODE_MOV_IMM ||
                               (I->op == AGX_OPCODE_MOV && I->src[0].type == AGX_INDEX_UNIFORM &&
                                I->src[0].value - constants.base < constants.length);

         loads += I->op == AGX_OPCODE_DEVICE_LOAD;
         moves += moves_constant;
         in_loops += moves_constant && depths[block->index] > 0;
      }
   }

   report_avoidable_moves();
   agx_observe_count("loads", loads);
   agx_observe_count("constant moves", moves);
   agx_observe_count("constant moves in loops", in_loops);
   agx_observe_count("constant halves", constants.length);
   ralloc_free(depths);
   AGX_OBSERVE(end, "harness");
}
