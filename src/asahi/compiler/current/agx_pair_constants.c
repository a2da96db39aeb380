/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/*
 * One 32-bit move can make two 16-bit constants, if they share a register. This
 * runs after register allocation, and moves the two to a register that happens
 * to be free. So it never costs a thread, a spill or a copy.
 */

#include "agx_compiler.h"

typedef struct {
   BITSET_DECLARE(halves, AGX_NUM_REGS);
} registers;

struct step {
   agx_instr *I;

   /* What the instruction writes, and what is live after it */
   registers busy;

   /* For a 16-bit constant that may change registers, its last reader */
   unsigned last_read;
};

/* Lists a block's instructions, and finds the constants that can move. */
static void
survey(agx_block *block, struct step *steps, unsigned count)
{
   /* Values that leave the block, or are part of a wider read, must stay. */
   registers live, pinned;
   unsigned last_read[AGX_NUM_REGS] = {0};
   BITSET_COPY(live.halves, block->reg_live_out);
   pinned = live;

   agx_foreach_instr_in_block_rev(block, I) {
      struct step *step = &steps[--count];
      *step = (struct step){I, live};

      agx_foreach_reg_dest(I, d) {
         unsigned reg = I->dest[d].value, n = agx_index_size_16(I->dest[d]);

         if (I->op == AGX_OPCODE_MOV_IMM && n == 1 &&
             BITSET_TEST(live.halves, reg) && !BITSET_TEST(pinned.halves, reg))
            step->last_read = last_read[reg];

         BITSET_SET_COUNT(step->busy.halves, reg, n);
         BITSET_CLEAR_COUNT(live.halves, reg, n);
         BITSET_CLEAR_COUNT(pinned.halves, reg, n);
      }

      agx_foreach_reg_src(I, s) {
         unsigned reg = I->src[s].value, n = agx_index_size_16(I->src[s]);

         if (n > 1 || I->op == AGX_OPCODE_EXPORT)
            BITSET_SET_COUNT(pinned.halves, reg, n);
         else if (!BITSET_TEST(live.halves, reg))
            last_read[reg] = count;

         BITSET_SET_COUNT(live.halves, reg, n);
      }
   }
}

/* What others use from a step until the last read of the constant at c */
static registers
busy_beside(const struct step *steps, unsigned from, unsigned c, unsigned other)
{
   registers all = {0};

   for (unsigned i = from; i < steps[c].last_read; ++i) {
      registers busy = steps[i].busy;

      if (i >= c)
         BITSET_CLEAR(busy.halves, steps[c].I->dest[0].value);
      if (i >= other && i < steps[other].last_read)
         BITSET_CLEAR(busy.halves, steps[other].I->dest[0].value);

      BITSET_OR(all.halves, all.halves, busy.halves);
   }

   return all;
}

/* Moves the constants at a and b to the halves `to` and `to ^ 1`, from a on. */
static void
move_pair(struct step *steps, unsigned a, unsigned b, unsigned to)
{
   const unsigned defs[] = {a, b};
   const unsigned old[] = {steps[a].I->dest[0].value,
                           steps[b].I->dest[0].value};

   for (unsigned i = a; i <= MAX2(steps[a].last_read, steps[b].last_read);
        ++i) {
      agx_instr *I = steps[i].I;

      agx_foreach_reg_src(I, s) {
         for (unsigned c = 0; c < 2; ++c) {
            if (I->src[s].value == old[c] && i > defs[c] &&
                i <= steps[defs[c]].last_read) {
               I->src[s].value = to ^ c;
               break;
            }
         }
      }

      for (unsigned c = 0; c < 2; ++c) {
         if (i >= defs[c] && i < steps[defs[c]].last_read)
            BITSET_CLEAR(steps[i].busy.halves, old[c]);
      }

      for (unsigned c = 0; c < 2; ++c) {
         if (i < steps[defs[c]].last_read)
            BITSET_SET(steps[i].busy.halves, to ^ c);
      }
   }
}

static bool
try_pair(agx_context *ctx, struct step *steps, unsigned a, unsigned b,
         unsigned limit)
{
   registers busy_a = busy_beside(steps, a, a, b);
   registers busy_b = busy_beside(steps, a, b, a);

   /* r0 may be reserved for control flow. */
   for (unsigned to = 2; (to | 1) < limit; ++to) {
      if (BITSET_TEST(busy_a.halves, to) || BITSET_TEST(busy_b.halves, to ^ 1))
         continue;

      agx_instr *I = steps[a].I;
      move_pair(steps, a, b, to);

      I->imm = I->imm << (16 * (to & 1)) | steps[b].I->imm << (16 * (~to & 1));
      I->dest[0] = agx_register(to & ~1, AGX_SIZE_32);
      agx_remove_instruction(steps[b].I);
      ctx->max_reg = MAX2(ctx->max_reg, to | 1);
      return true;
   }

   return false;
}

void
agx_pair_constants(agx_context *ctx)
{
   unsigned used = ctx->max_reg + 1;
   unsigned limit = ctx->key->is_helper ? used : agx_round_registers(used);
   bool has_liveness = false;

   agx_foreach_block(ctx, block) {
      unsigned count = 0, constants = 0;

      agx_foreach_instr_in_block(block, I) {
         constants +=
            I->op == AGX_OPCODE_MOV_IMM && I->dest[0].size == AGX_SIZE_16;
         count++;
      }

      if (constants < 2)
         continue;

      if (!has_liveness)
         agx_compute_register_liveness(ctx);

      has_liveness = true;
      struct step *steps = malloc(count * sizeof(*steps));
      survey(block, steps, count);

      for (int i = 0, single = -1; i < (int)count; ++i) {
         if (steps[i].last_read)
            single =
               single >= 0 && try_pair(ctx, steps, single, i, limit) ? -1 : i;
      }

      free(steps);
   }
}
