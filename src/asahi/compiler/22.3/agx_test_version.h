/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/* Lets tests that are shared with later releases use their vocabulary. */

#pragma once

#include "agx_builder.h"
static inline agx_block *
agx_test_block(agx_context *ctx)
{
   agx_block *block = rzalloc(ctx, agx_block);
   block->index = ctx->num_blocks++;

   list_inithead(&block->instructions);
   list_addtail(&block->link, &ctx->blocks);
   util_dynarray_init(&block->predecessors, block);
   return block;
}

/* If inlined, GCC 12 warns of an impossible path through util_dynarray. */
ATTRIBUTE_NOINLINE UNUSED static void
agx_block_add_successor(agx_block *from, agx_block *to)
{
   from->successors[from->successors[0] ? 1 : 0] = to;
   util_dynarray_append(&to->predecessors, agx_block *, from);
}

static inline agx_index
agx_vec_temp(agx_context *ctx, enum agx_size size, UNUSED unsigned channels)
{
   return agx_temp(ctx, size);
}

static inline agx_instr *
agx_ffma_to(agx_builder *b, agx_index dest, agx_index x, agx_index y,
            agx_index z)
{
   return agx_fma_to(b, dest, x, y, z);
}

static inline agx_instr *
agx_device_load_to(agx_builder *b, agx_index dest, agx_index base,
                   agx_index index, enum agx_format format, unsigned mask,
                   unsigned shift, UNUSED bool coherent)
{
   assert(shift == 0);
   return agx_device_load_to(b, dest, base, index, format, mask, shift);
}

static inline agx_instr *
agx_if_icmp(agx_builder *b, agx_index x, agx_index y, unsigned nest,
            enum agx_icond cond, bool invert, UNUSED agx_block *target)
{
   agx_logical_end(b);
   return agx_if_icmp(b, x, y, nest, cond, invert);
}

/* Returns the promoted constants, and their place in the uniform file. */
static inline const uint16_t *
agx_test_pushed(agx_context *ctx, unsigned *base, unsigned *length)
{
   *base = *length = 0;

   for (unsigned i = 0; i < ctx->out->push_ranges; ++i) {
      if (ctx->out->push[i].type == AGX_PUSH_CONSTANTS) {
         assert(*length == 0 && "there is only one record");
         *base = ctx->out->push[i].base;
         *length = ctx->out->push[i].length;
      }
   }

   return ctx->out->constants;
}
