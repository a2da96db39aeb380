/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "backend.h"

#include "hooks/agx_observer.h"

const bool can_spill = false;

void
begin_shader(agx_builder *b, Registers /*registers*/)
{
   b->shader->stage = MESA_SHADER_FRAGMENT;
}

void
begin_control_flow(agx_builder *b)
{
   agx_nest(b, agx_zero());
}

static void
emit_else(agx_builder *b)
{
   agx_else_fcmp(b, agx_zero(), agx_zero(), 1, AGX_FCOND_EQ, false);
}

void
end_then(agx_builder *b)
{
   agx_logical_end(b);
   emit_else(b);
}

void
begin_else(agx_builder * /*b*/)
{
}

void
end_else(agx_builder *b)
{
   agx_logical_end(b);
   agx_pop_exec(b, 1);
}

void
enter_loop(agx_builder *b)
{
   agx_logical_end(b);
   agx_push_exec(b, 2);
}

void
end_loop(agx_builder *b, agx_block *header)
{
   agx_logical_end(b);
   agx_while_icmp(b, agx_zero(), agx_zero(), 2, AGX_ICOND_UEQ, false);
   agx_jmp_exec_any(b, header);
   agx_pop_exec(b, 2);
}

void
break_then(agx_builder *b, agx_block * /*exit*/)
{
   agx_nest(b, agx_immediate(3));
   agx_logical_end(b);
   agx_pop_exec(b, 0);
   emit_else(b);
}

void
vary_float_opcode(agx_instr * /*I*/)
{
}

void
set_release_fields(agx_instr * /*I*/)
{
}

bool
computes_in_fp16(const agx_instr *I)
{
   bool all_16 = I->dest[0].size == AGX_SIZE_16;

   agx_foreach_src(I, s)
      all_16 &= I->src[s].size == AGX_SIZE_16;

   return all_16;
}

void
optimize(agx_context *ctx)
{
   agx_optimizer(ctx);
   agx_dce(ctx);
}

void
promote(agx_context *ctx)
{
   agx_promote_constants(ctx, true, nullptr);

   const unsigned values = ctx->alloc;
   agx_rematerialize_constants(ctx);

   if (ctx->alloc > values)
      AGX_OBSERVE(event, "rematerialization");
}

void
allocate(agx_context *ctx)
{
   agx_ra(ctx);
}

void
lower(agx_context *ctx)
{
   // Here it is translation from NIR that waits for loads.
   agx_foreach_instr_global_safe(ctx, I) {
      if (I->op == AGX_OPCODE_DEVICE_LOAD || I->op == AGX_OPCODE_TEXTURE_SAMPLE ||
          I->op == AGX_OPCODE_TEXTURE_LOAD) {
         agx_builder b = agx_init_builder(ctx, agx_after_instr(I));
         agx_wait(&b, 0);
      }
   }

   agx_lower_64bit_postra(ctx);
   agx_lower_pseudo(ctx);
}
