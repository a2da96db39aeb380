/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "backend.h"

#include "agx_debug.h"

const bool can_spill = true;

void
begin_shader(agx_builder *b, Registers registers)
{
   agx_compiler_debug = registers == Registers::Few           ? AGX_DBG_SPILL
                        : registers == Registers::NoneToSpare ? AGX_DBG_DEMAND
                                                              : 0;
   agx_context *ctx = b->shader;
   ctx->key = rzalloc(ctx, agx_shader_key);
   ctx->key->has_scratch = true;
   ctx->key->dev.needs_g13x_coherency = U_TRISTATE_NO;
   ctx->nir = rzalloc(ctx, nir_shader);
   ctx->stage = ctx->nir->info.stage = MESA_SHADER_FRAGMENT;
}

void
begin_control_flow(agx_builder *b)
{
   agx_begin_cf(b);
}

void
end_then(agx_builder * /*b*/)
{
}

void
begin_else(agx_builder *b)
{
   agx_else_fcmp(b, agx_zero(), agx_zero(), 1, AGX_FCOND_EQ, false, nullptr);
}

void
end_else(agx_builder *b)
{
   agx_pop_exec(b, 1);
}

void
enter_loop(agx_builder *b)
{
   agx_push_exec(b, 1);
}

void
end_loop(agx_builder *b, agx_block *header)
{
   header->loop_header = true;
   agx_jmp_exec_any(b, header);
   agx_pop_exec(b, 1);
}

void
break_then(agx_builder *b, agx_block *exit)
{
   agx_break(b, 2, exit);
}

void
vary_float_opcode(agx_instr *I)
{
   bool all_16 = I->dest[0].size == AGX_SIZE_16;

   agx_foreach_src(I, s)
      all_16 &= I->src[s].size == AGX_SIZE_16;

   if (all_16) {
      I->op = I->op == AGX_OPCODE_FADD   ? AGX_OPCODE_HADD
              : I->op == AGX_OPCODE_FMUL ? AGX_OPCODE_HMUL
                                         : AGX_OPCODE_HFMA;
   }
}

void
set_release_fields(agx_instr *I)
{
   if (I->op == AGX_OPCODE_ZS_EMIT)
      I->zs = 1;
}

bool
computes_in_fp16(const agx_instr *I)
{
   return I->op == AGX_OPCODE_HADD || I->op == AGX_OPCODE_HMUL || I->op == AGX_OPCODE_HFMA;
}

void
optimize(agx_context *ctx)
{
   agx_dce(ctx, false);
   agx_opt_cse(ctx);
   agx_optimizer_backward(ctx);
   agx_optimizer_forward(ctx);
   agx_lower_uniform_sources(ctx);
   agx_dce(ctx, true);
}

void
promote(agx_context *ctx)
{
   agx_promote_constants(ctx, true, nullptr);
}

void
allocate(agx_context *ctx)
{
   agx_pressure_schedule(ctx);
   agx_ra(ctx);
}

void
lower(agx_context *ctx)
{
   agx_pair_constants(ctx);
   agx_lower_64bit_postra(ctx);

   if (ctx->scratch_size_B) {
      agx_builder b = agx_init_builder(ctx, agx_before_block(agx_start_block(ctx)));
      agx_stack_adjust(&b, DIV_ROUND_UP(ctx->scratch_size_B, 4));
   }

   agx_insert_waits(ctx);
   agx_opt_empty_else(ctx);
   agx_opt_break_if(ctx);
   agx_lower_pseudo(ctx);
   agx_opt_register_cache(ctx);
}
