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

struct agx_source_rules {
   enum agx_widening widening : 8;

   /* Is it a float with a neg modifier? */
   bool negates;

   /* Lowered to a parallel copy, which can write any 32-bit immediate? */
   bool copied;
};

struct agx_source_rules agx_source_rules(const agx_instr *I, unsigned s);

static inline enum agx_widening
agx_compare_widening(const agx_instr *I, unsigned s)
{
   if (s >= 2)
      return AGX_WIDEN_NEVER;

   return I->icond >= AGX_ICOND_SEQ ? AGX_WIDEN_SIGN : AGX_WIDEN_ZERO;
}

static inline enum agx_widening
agx_add_widening(const agx_instr *I, unsigned s)
{
   /* The modifier is only ours to change if the result simply wraps around. It
    * also picks the kind of saturation, and fills a wider destination.
    */
   if (I->saturate || I->dest[0].size > AGX_SIZE_32)
      return I->src[s].abs ? AGX_WIDEN_ZERO : AGX_WIDEN_SIGN;

   return AGX_WIDEN_EITHER;
}

#ifdef __cplusplus
} /* extern C */
#endif
