/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/* What tests need to know about this release's IR. */

#pragma once

#include "agx_test.h"

static inline agx_index
agx_test_vector(agx_context *ctx, enum agx_size size, unsigned channels)
{
   return agx_vec_temp(ctx, size, channels);
}

static inline agx_instr *
agx_test_fma(agx_builder *b, agx_index dest, agx_index x, agx_index y,
             agx_index z)
{
   return agx_ffma_to(b, dest, x, y, z);
}

static inline agx_instr *
agx_test_load(agx_builder *b, agx_index dest, agx_index base, agx_index index)
{
   return agx_device_load_to(b, dest, base, index, AGX_FORMAT_I32, 1, 0, false);
}

static inline agx_instr *
agx_test_if(agx_builder *b, agx_index x, agx_index y, enum agx_icond cond)
{
   return agx_if_icmp(b, x, y, 1, cond, false, NULL);
}

/* Returns how many records push constants, and describes the last. */
static inline unsigned
agx_test_pushed(agx_context *ctx, unsigned *base, unsigned *length,
                const uint16_t **data)
{
   *base = ctx->out->rodata.base_uniform;
   *length = ctx->out->rodata.size_16;
   *data = ctx->rodata;
   return *length > 0;
}

/* Returns false if ranges cannot run out. */
static inline bool
agx_test_use_all_ranges(UNUSED agx_context *ctx)
{
   return false;
}
