/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "agx_compiler.h"

/*
 * Returns how many loops enclose each block, by block index. Blocks are in
 * source order, so a loop runs from its header to the last block that jumps
 * back to it.
 */
static inline int *
agx_loop_depths(agx_context *ctx, void *memctx)
{
   int *depths = rzalloc_array(memctx, int, ctx->num_blocks + 1);

   agx_foreach_block(ctx, block) {
      unsigned end = 0;

      agx_foreach_predecessor(block, pred) {
         if ((*pred)->index >= block->index)
            end = MAX2(end, (*pred)->index + 1);
      }

      if (end) {
         depths[block->index]++;
         depths[end]--;
      }
   }

   for (unsigned i = 1; i < ctx->num_blocks; ++i)
      depths[i] += depths[i - 1];

   return depths;
}

/* Guesses how often code at a depth runs: 8 trips per loop, without overflow */
static inline uint32_t
agx_loop_weight(int depth)
{
   return 1u << (3 * MIN2(depth, 8));
}
