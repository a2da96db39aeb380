/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/*
 * A constant too big to inline costs a mov_imm and a register, but most sources
 * read a uniform for free. This pass gets rid of each mov_imm in the cheapest
 * way it can:
 *
 * 1. Sources that are copied into place anyway take it as an immediate.
 * 2. The remaining sources narrow down the forms that the constant may take: 16
 *    or 32 bits, negated or not. The pool picks one and finds it a slot.
 * 3. A constant that gets no slot keeps its mov_imm, narrowed if possible.
 *
 * Loop trip counts are guessed, and both sides of a branch count the same.
 */

#include "agx_compiler.h"
#include "agx_constant_pool.h"
#include "agx_constant_sources.h"
#include "agx_loop_depth.h"

static_assert(AGX_POOL_SLOTS == AGX_NUM_UNIFORMS, "the pool models the file");

/* Indices into agx_constant_request::forms */
enum form { NARROW, NARROW_NEGATED, FULL, FULL_NEGATED };

struct constant {
   agx_instr *mov;

   /* Is there a source that can read no uniform? */
   bool needs_register;
};

struct use {
   agx_instr *I;
   unsigned s;
   uint32_t runs;
   struct agx_source_rules rules;
};

struct state {
   struct util_dynarray constants, uses;

   /* For each SSA value, 1 + its index among the constants, or 0 */
   uint32_t *constant_of;
};

/* What a source makes of some bits: widened, and with its float modifiers */
static uint64_t
read_value(uint64_t bits, agx_index src, struct agx_source_rules rules)
{
   enum agx_widening widening =
      src.size == AGX_SIZE_16 ? rules.widening : AGX_WIDEN_NEVER;

   if (widening == AGX_WIDEN_FLOAT)
      bits = fui(_mesa_half_to_float(bits));
   else if (widening == AGX_WIDEN_SIGN ||
            (widening == AGX_WIDEN_EITHER && !src.abs))
      bits = (uint32_t)(int16_t)bits;

   uint32_t sign = src.size == AGX_SIZE_16 && !widening ? 0x8000 : 0x80000000;

   if (rules.negates)
      bits = (src.abs ? bits & ~sign : bits) ^ (src.neg ? sign : 0);

   return bits;
}

/* The 16 bits that widen to exactly these 32, if there are any */
static struct agx_constant_form
narrow_form(uint32_t bits, struct agx_source_rules rules)
{
   bool is_float = rules.widening == AGX_WIDEN_FLOAT;

   /* fp16 has 13 fewer mantissa bits, which rules out most values early. */
   if (!rules.widening || (is_float && (bits & BITFIELD_MASK(13))))
      return (struct agx_constant_form){0};

   uint16_t half = is_float ? _mesa_float_to_half(uif(bits)) : bits;
   agx_index src = {.size = AGX_SIZE_16, .abs = !is_float && bits == half};

   return (struct agx_constant_form){half,
                                     read_value(half, src, rules) == bits};
}

/* Lists the forms from which a source can recover the constant. */
static void
list_forms(const agx_instr *mov, struct agx_source_rules rules,
           struct agx_constant_form *forms)
{
   unsigned size_16 = agx_size_align_16(mov->dest[0].size);
   forms[FULL] = (struct agx_constant_form){mov->imm, size_16};

   /* Nobody knows what converting or negating does to a NaN's payload. */
   if ((rules.widening == AGX_WIDEN_FLOAT || rules.negates) &&
       isnan(size_16 == 1 ? _mesa_half_to_float(mov->imm) : uif(mov->imm)))
      return;

   if (size_16 == 2)
      forms[NARROW] = narrow_form(mov->imm, rules);

   if (rules.negates) {
      forms[FULL_NEGATED] = forms[FULL];
      forms[FULL_NEGATED].bits ^= BITFIELD64_BIT(16 * size_16 - 1);

      forms[NARROW_NEGATED] = forms[NARROW];
      forms[NARROW_NEGATED].bits ^= BITFIELD_BIT(15);
   }
}

/* Points a source at a form of the constant, which has these bits. */
static void
rewrite_source(const struct use *use, const agx_instr *mov, enum form form,
               agx_index replacement, ASSERTED uint64_t bits)
{
   agx_index *src = &use->I->src[use->s];
   ASSERTED agx_index old = *src;
   agx_replace_src(use->I, use->s, replacement);

   if ((form == NARROW_NEGATED || form == FULL_NEGATED) && !src->abs)
      src->neg ^= true;

   if (form == NARROW && use->rules.widening == AGX_WIDEN_EITHER)
      src->abs = mov->imm <= UINT16_MAX;

   assert(read_value(bits, *src, use->rules) ==
             read_value(mov->imm, old, use->rules) &&
          "the source reads what it did");
}

static void
gather(agx_context *ctx, struct state *state, void *memctx)
{
   const int *depths = agx_loop_depths(ctx, memctx);
   unsigned nr_constants = 0;

   agx_foreach_block(ctx, block) {
      uint32_t runs = agx_loop_weight(depths[block->index]);

      agx_foreach_instr_in_block(block, I) {
         if (I->op == AGX_OPCODE_MOV_IMM) {
            state->constant_of[I->dest[0].value] = ++nr_constants;

            *(struct constant *)util_dynarray_grow(
               &state->constants, struct constant, 1) = (struct constant){I};
         }

         /* A phi may read a constant that we have yet to reach. */
         agx_foreach_ssa_src(I, s) {
            if (state->constant_of[I->src[s].value] ||
                I->op == AGX_OPCODE_PHI) {
               *(struct use *)util_dynarray_grow(&state->uses, struct use, 1) =
                  (struct use){I, s, runs, agx_source_rules(I, s)};
            }
         }
      }
   }
}

/* The index of the constant that a source reads, or -1 */
static int
constant_read_by(const struct state *state, const struct use *use)
{
   agx_index src = use->I->src[use->s];
   return src.type == AGX_INDEX_NORMAL ? (int)state->constant_of[src.value] - 1
                                       : -1;
}

/* Restricts a constant's request to what one more source can read. */
static void
constrain(struct constant *constant, struct agx_constant_request *request,
          const struct use *use)
{
   enum agx_size size = constant->mov->dest[0].size;
   struct agx_constant_form forms[AGX_POOL_MAX_FORMS] = {0};
   list_forms(constant->mov, use->rules, forms);

   if (!agx_instr_accepts_uniform(use->I->op, use->s, AGX_POOL_LOW_SLOTS,
                                  size)) {
      request->low = true;

      /* A slot saves nothing if it has to be in a register anyway. */
      constant->needs_register |=
         !agx_instr_accepts_uniform(use->I->op, use->s, 0, size);
   }

   for (unsigned f = 0; f < AGX_POOL_MAX_FORMS; ++f) {
      if (!request->moves)
         request->forms[f] = forms[f];

      if (!forms[f].size_16 || forms[f].bits != request->forms[f].bits ||
          constant->needs_register)
         request->forms[f].size_16 = 0;
   }

   /* With no slot, it may have to be made again for each read. */
   request->moves += use->runs;
}

static void
promote(agx_context *ctx, struct state *state, bool use_uniforms, FILE *dump,
        void *memctx)
{
   struct constant *constants = state->constants.data;
   unsigned count =
      util_dynarray_num_elements(&state->constants, struct constant);
   struct agx_constant_request *requests =
      rzalloc_array(memctx, struct agx_constant_request, count);
   struct agx_constant_block block;

   util_dynarray_foreach(&state->uses, struct use, use) {
      int c = constant_read_by(state, use);
      if (c < 0)
         continue;

      const agx_instr *mov = constants[c].mov;

      if (use->rules.copied && mov->imm <= UINT32_MAX)
         use->I->src[use->s] = agx_copy_immediate(mov->imm, mov->dest[0].size);
      else
         constrain(&constants[c], &requests[c], use);
   }

   if (use_uniforms) {
      agx_fill_constant_pool(requests, count, agx_first_free_uniform(ctx),
                             &block);

      if (block.end) {
         agx_push_constants(ctx, block.base, block.data + block.base,
                            block.end - block.base);
      }

      if (dump)
         agx_print_constant_block(&block, dump);
   }

   util_dynarray_foreach(&state->uses, struct use, use) {
      int c = constant_read_by(state, use);
      if (c < 0)
         continue;

      const struct agx_constant_request *request = &requests[c];
      const agx_instr *mov = constants[c].mov;
      agx_index narrow = mov->dest[0];
      narrow.size = AGX_SIZE_16;

      if (request->granted) {
         enum agx_size size =
            request->form < FULL ? AGX_SIZE_16 : mov->dest[0].size;

         rewrite_source(use, mov, request->form,
                        agx_uniform(request->slot, size),
                        agx_read_constant(&block, request->slot));
      } else if (request->forms[NARROW].size_16) {
         rewrite_source(use, mov, NARROW, narrow, request->forms[NARROW].bits);
      }
   }

   for (unsigned c = 0; c < count; ++c) {
      agx_instr *mov = constants[c].mov;

      if (requests[c].granted || !requests[c].moves) {
         agx_remove_instruction(mov);
      } else if (requests[c].forms[NARROW].size_16) {
         mov->dest[0].size = AGX_SIZE_16;
         mov->imm = requests[c].forms[NARROW].bits;
      }
   }
}

void
agx_promote_constants(agx_context *ctx, bool use_uniforms, FILE *dump)
{
   void *memctx = ralloc_context(NULL);
   struct state state = {
      .constant_of = rzalloc_array(memctx, uint32_t, ctx->alloc),
   };

   util_dynarray_init(&state.constants, memctx);
   util_dynarray_init(&state.uses, memctx);
   gather(ctx, &state, memctx);

   /* A preamble runs once per draw, so its moves are not worth any slots. */
   if (state.constants.size)
      promote(ctx, &state, use_uniforms && !ctx->is_preamble, dump, memctx);

   ralloc_free(memctx);
}
