/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/* What tests need to know about this release's IR. */

#pragma once

#include "agx_test.h"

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

static inline agx_index
agx_test_vector(agx_context *ctx, enum agx_size size, UNUSED unsigned channels)
{
   return agx_temp(ctx, size);
}

static inline agx_instr *
agx_test_fma(agx_builder *b, agx_index dest, agx_index x, agx_index y,
             agx_index z)
{
   return agx_fma_to(b, dest, x, y, z);
}

static inline agx_instr *
agx_test_load(agx_builder *b, agx_index dest, agx_index base, agx_index index)
{
   return agx_device_load_to(b, dest, base, index, AGX_FORMAT_I32, 1, 0);
}

static inline agx_instr *
agx_test_if(agx_builder *b, agx_index x, agx_index y, enum agx_icond cond)
{
   agx_logical_end(b);
   return agx_if_icmp(b, x, y, 1, cond, false);
}

/* Returns how many records push constants, and describes the last. */
static inline unsigned
agx_test_pushed(agx_context *ctx, unsigned *base, unsigned *length,
                const uint16_t **data)
{
   unsigned records = 0;
   *base = *length = 0;
   *data = ctx->out->constants;

   for (unsigned i = 0; i < ctx->out->push_ranges; ++i) {
      if (ctx->out->push[i].type == AGX_PUSH_CONSTANTS) {
         *base = ctx->out->push[i].base;
         *length = ctx->out->push[i].length;
         ++records;
      }
   }

   return records;
}

/* Returns false if ranges cannot run out. */
static inline bool
agx_test_use_all_ranges(agx_context *ctx)
{
   while (ctx->out->push_ranges < AGX_MAX_PUSH_RANGES)
      agx_vbo_base(ctx, ctx->out->push_ranges);

   return true;
}
