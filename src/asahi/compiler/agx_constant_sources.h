/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "agx_compiler.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How a 32-bit source would read a 16-bit value in its place */
enum agx_widening {
   AGX_WIDEN_NEVER = 0,
   AGX_WIDEN_FLOAT,
   AGX_WIDEN_ZERO,
   AGX_WIDEN_SIGN,

   /* Zero-extends if abs is set and sign-extends if not. We may choose. */
   AGX_WIDEN_EITHER,
};

/* What a source can do to its value for free */
enum agx_negation {
   AGX_NEGATE_NEVER = 0,
   AGX_NEGATE_FLOAT,
   AGX_NEGATE_INTEGER,
   AGX_NEGATE_BITWISE,
};

struct agx_source_rules {
   enum agx_widening widening : 8;
   enum agx_negation negation : 8;

   /* Lowered to a parallel copy, which can write any 32-bit immediate? */
   bool copied;

   /* Integers below this can be encoded in the instruction. */
   uint32_t immediate_limit;
};

struct agx_source_rules agx_source_rules(const agx_instr *I, unsigned s);

/* Makes an AGX_NEGATE_BITWISE source read the complement of its value. */
void agx_invert_source(agx_instr *I, unsigned s);

static inline struct agx_source_rules
agx_widening_rules(enum agx_widening widening)
{
   return (struct agx_source_rules){.widening = widening};
}

static inline struct agx_source_rules
agx_compare_rules(const agx_instr *I)
{
   bool is_signed = I->icond >= AGX_ICOND_SEQ;
   return agx_widening_rules(is_signed ? AGX_WIDEN_SIGN : AGX_WIDEN_ZERO);
}

static inline struct agx_source_rules
agx_add_rules(const agx_instr *I, unsigned s, bool negatable)
{
   /* Modifiers are only ours to change if the result simply wraps around. They
    * also pick the kind of saturation, and fill a wider destination.
    */
   if (I->saturate || I->dest[0].size > MIN2(I->src[s].size, AGX_SIZE_32))
      return agx_widening_rules(I->src[s].abs ? AGX_WIDEN_ZERO
                                              : AGX_WIDEN_SIGN);

   return (struct agx_source_rules){
      .widening = AGX_WIDEN_EITHER,
      .negation = negatable ? AGX_NEGATE_INTEGER : AGX_NEGATE_NEVER,
      .immediate_limit = 0x100,
   };
}

static inline struct agx_source_rules
agx_bitop_rules(const agx_instr *I, unsigned s)
{
   /* Inverting would also invert the zeroes that extend a narrow source. */
   bool invertible = I->src[s].size >= I->dest[0].size;

   return (struct agx_source_rules){
      .widening = AGX_WIDEN_ZERO,
      .negation = invertible ? AGX_NEGATE_BITWISE : AGX_NEGATE_NEVER,
      .immediate_limit = 0x100,
   };
}

#ifdef __cplusplus
} /* extern C */
#endif
