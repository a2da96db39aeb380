/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_constant_sources.h"

static enum agx_widening
widening(const agx_instr *I, unsigned s)
{
   switch (I->op) {
   case AGX_OPCODE_ICMP:
   case AGX_OPCODE_ICMPSEL:
   case AGX_OPCODE_IF_ICMP:
      return agx_compare_widening(I, s);

   case AGX_OPCODE_IADD:
   case AGX_OPCODE_IMAD:
      return agx_add_widening(I, s);

   case AGX_OPCODE_BFEIL:
   case AGX_OPCODE_BFI:
   case AGX_OPCODE_BITOP:
   case AGX_OPCODE_EXTR:
      return AGX_WIDEN_ZERO;

   case AGX_OPCODE_ASR:
      return s == 0 ? AGX_WIDEN_SIGN : AGX_WIDEN_NEVER;

   default:
      return agx_is_float_src(I, s) ? AGX_WIDEN_FLOAT : AGX_WIDEN_NEVER;
   }
}

struct agx_source_rules
agx_source_rules(const agx_instr *I, unsigned s)
{
   return (struct agx_source_rules){
      .widening = widening(I, s),
      .negates = agx_is_float_src(I, s),
      .copied = I->op == AGX_OPCODE_COLLECT || I->op == AGX_OPCODE_EXPORT ||
                I->op == AGX_OPCODE_PHI,
   };
}
