/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/*
 * A constant too big to inline costs a mov_imm and a register, but most sources
 * read a uniform for free. This pass gets rid of each mov_imm in the cheapest
 * way it can:
 *
 * 1. Sources that can hold the constant themselves, perhaps negated, do so.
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

/* The most registers that allow full occupancy */
#define CROWDED_16 104

/* Indices into agx_constant_request::forms */
enum form { NARROW, NARROW_NEGATED, FULL, FULL_NEGATED };

struct constant {
   agx_instr *mov;

   /* How often the mov runs, and how often it is read */
   uint32_t loop_weight;
   uint64_t reads;
   /* Does any source still read the mov? Can any of them read no uniform? */
   bool used, needs_register;
};

struct use {
   agx_instr *I;
   unsigned s;
   uint32_t loop_weight;
   struct agx_source_rules rules;
};

struct state {
   struct util_dynarray constants, uses;

   /* For each SSA value, 1 + its index among the constants, or 0 */
   uint32_t *constant_of;

   /* Do the phis of some block leave few registers for constants? */
   bool crowded;
};

static uint64_t
negate(uint64_t bits, enum agx_size size, enum agx_negation negation)
{
   unsigned width = 16 * agx_size_align_16(size);

   if (negation == AGX_NEGATE_FLOAT)
      return bits ^ BITFIELD64_BIT(width - 1);

   return (negation == AGX_NEGATE_INTEGER ? -bits : ~bits) &
          BITFIELD64_MASK(width);
}

static void
negate_source(const struct use *use)
{
   agx_index *src = &use->I->src[use->s];

   if (use->rules.negation == AGX_NEGATE_BITWISE)
      agx_invert_source(use->I, use->s);
   else if (use->rules.negation == AGX_NEGATE_INTEGER || !src->abs)
      src->neg ^= true;
}

/* The 16 bits that widen to exactly these 32, if there are any */
static struct agx_constant_form
narrow_form(uint32_t bits, enum agx_widening widening)
{
   bool zero_extends = bits == (uint16_t)bits;
   bool sign_extends = bits == (uint32_t)(int16_t)bits;

   switch (widening) {
   case AGX_WIDEN_FLOAT:
      /* fp16 has 13 fewer mantissa bits, which rules out most values early. */
      if (!(bits & BITFIELD_MASK(13))) {
         uint16_t half = _mesa_float_to_half(uif(bits));
         return (struct agx_constant_form){
            half, fui(_mesa_half_to_float(half)) == bits};
      }
      break;
   case AGX_WIDEN_ZERO:
      return (struct agx_constant_form){(uint16_t)bits, zero_extends};
   case AGX_WIDEN_SIGN:
      return (struct agx_constant_form){(uint16_t)bits, sign_extends};
   case AGX_WIDEN_EITHER:
      return (struct agx_constant_form){(uint16_t)bits,
                                        zero_extends || sign_extends};
   case AGX_WIDEN_NEVER:
      break;
   }

   return (struct agx_constant_form){0};
}

static bool
is_nan(uint64_t bits, enum agx_size size)
{
   return size == AGX_SIZE_16 ? (bits & 0x7fff) > 0x7c00
                              : (bits & 0x7fffffff) > 0x7f800000;
}

/* Lists the forms from which a source can recover the constant. */
static void
list_forms(const agx_instr *mov, struct agx_source_rules rules,
           struct agx_constant_form *forms)
{
   enum agx_size size = mov->dest[0].size;
   forms[FULL] = (struct agx_constant_form){mov->imm, agx_size_align_16(size)};

   /* Nobody knows what converting or negating does to a NaN's payload. */
   if ((rules.widening == AGX_WIDEN_FLOAT ||
        rules.negation == AGX_NEGATE_FLOAT) &&
       is_nan(mov->imm, size))
      return;

   if (size == AGX_SIZE_32)
      forms[NARROW] = narrow_form(mov->imm, rules.widening);

   if (rules.negation != AGX_NEGATE_NEVER) {
      forms[FULL_NEGATED] = forms[FULL];
      forms[FULL_NEGATED].bits = negate(mov->imm, size, rules.negation);

      if (size == AGX_SIZE_32)
         forms[NARROW_NEGATED] =
            narrow_form(forms[FULL_NEGATED].bits, rules.widening);
   }
}

/* Points a source at a form of the constant, leaving what it reads unchanged */
static void
rewrite_source(const struct use *use, const agx_instr *mov, enum form form,
               agx_index replacement)
{
   uint64_t bits = mov->imm;
   agx_replace_src(use->I, use->s, replacement);

   if (form == NARROW_NEGATED || form == FULL_NEGATED) {
      bits = negate(bits, mov->dest[0].size, use->rules.negation);
      negate_source(use);
   }

   if (form < FULL && use->rules.widening == AGX_WIDEN_EITHER)
      use->I->src[use->s].abs = bits <= UINT16_MAX;
}

static bool
try_inline(const struct use *use, const agx_instr *mov)
{
   enum agx_size size = mov->dest[0].size;

   if (use->rules.copied && mov->imm <= UINT32_MAX) {
      use->I->src[use->s] = agx_copy_immediate(mov->imm, size);
      return true;
   }

   if (mov->imm < use->rules.immediate_limit) {
      rewrite_source(use, mov, FULL, agx_immediate(mov->imm));
      return true;
   }

   uint64_t negated = negate(mov->imm, size, use->rules.negation);

   if (use->rules.negation != AGX_NEGATE_NEVER &&
       negated < use->rules.immediate_limit) {
      rewrite_source(use, mov, FULL_NEGATED, agx_immediate(negated));
      return true;
   }

   return false;
}

static void
gather(agx_context *ctx, struct state *state, void *memctx)
{
   const int *depths = agx_loop_depths(ctx, memctx);
   unsigned nr_constants = 0;

   agx_foreach_block(ctx, block) {
      uint32_t weight = agx_loop_weight(depths[block->index]);
      unsigned phis_16 = 0;

      agx_foreach_instr_in_block(block, I) {
         if (I->op == AGX_OPCODE_PHI) {
            phis_16 += agx_size_align_16(I->dest[0].size);
            state->crowded |= phis_16 > CROWDED_16;
         }
         if (I->op == AGX_OPCODE_MOV_IMM) {
            state->constant_of[I->dest[0].value] = ++nr_constants;

            *(struct constant *)util_dynarray_grow(&state->constants,
                                                   struct constant, 1) =
               (struct constant){I, weight};
         }

         /* A phi may read a constant that we have yet to reach. */
         agx_foreach_ssa_src(I, s) {
            if (state->constant_of[I->src[s].value] ||
                I->op == AGX_OPCODE_PHI) {
               *(struct use *)util_dynarray_grow(&state->uses, struct use, 1) =
                  (struct use){I, s, weight};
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

   for (unsigned f = 0; f < AGX_POOL_MAX_FORMS; ++f) {
      if (!constant->used)
         request->forms[f] = forms[f];
      else if (!forms[f].size_16 || forms[f].bits != request->forms[f].bits)
         request->forms[f].size_16 = 0;
   }

   if (!agx_instr_accepts_uniform(use->I->op, use->s, AGX_POOL_LOW_SLOTS,
                                  size)) {
      request->low = true;
      constant->needs_register |=
         !agx_instr_accepts_uniform(use->I->op, use->s, 0, size);
   }

   constant->used = true;
   constant->reads += use->loop_weight;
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

   util_dynarray_foreach(&state->uses, struct use, use) {
      int c = constant_read_by(state, use);
      if (c < 0)
         continue;

      use->rules = agx_source_rules(use->I, use->s);

      if (!try_inline(use, constants[c].mov))
         constrain(&constants[c], &requests[c], use);
   }

   for (unsigned c = 0; c < count; ++c) {
      /* A slot saves nothing if the constant has to be in a register anyway. */
      if (constants[c].needs_register)
         memset(requests[c].forms, 0, sizeof(requests[c].forms));

      /* With no slot, it is made again whenever registers have run short. Guess
       * that this is at one read in four, unless we know better.
       */
      uint64_t moves = MAX2(constants[c].loop_weight,
                            constants[c].reads / (state->crowded ? 1 : 4));

      requests[c].moves = moves << (constants[c].mov->dest[0].size == AGX_SIZE_64);
   }

   if (use_uniforms) {
      struct agx_constant_block block;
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
                        agx_uniform(request->slot, size));
      } else if (request->forms[NARROW].size_16) {
         rewrite_source(use, mov, NARROW, narrow);
      }
   }

   for (unsigned c = 0; c < count; ++c) {
      agx_instr *mov = constants[c].mov;

      if (requests[c].granted || !constants[c].used) {
         agx_remove_instruction(mov);
      } else if (requests[c].forms[NARROW].size_16) {
         mov->dest[0].size = AGX_SIZE_16;
         mov->imm = requests[c].forms[NARROW].bits;
      }
   }
}

static bool
has_constants(agx_context *ctx)
{
   agx_foreach_instr_global(ctx, I) {
      if (I->op == AGX_OPCODE_MOV_IMM)
         return true;
   }

   return false;
}

void
agx_promote_constants(agx_context *ctx, bool use_uniforms, FILE *dump)
{
   /* Many shaders have none left, and are short enough for set-up to matter. */
   if (!has_constants(ctx))
      return;

   void *memctx = ralloc_context(NULL);
   struct state state = {
      .constant_of = rzalloc_array(memctx, uint32_t, ctx->alloc),
   };

   util_dynarray_init(&state.constants, memctx);
   util_dynarray_init(&state.uses, memctx);
   gather(ctx, &state, memctx);

   /* A preamble runs once per draw, so its moves are not worth any slots. */
   promote(ctx, &state, use_uniforms && !ctx->is_preamble, dump, memctx);
   ralloc_free(memctx);
}
