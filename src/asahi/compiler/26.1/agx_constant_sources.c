/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_constant_sources.h"
#include "util/lut.h"

struct agx_source_rules
agx_source_rules(const agx_instr *I, unsigned s)
{
   if (agx_is_float_src(I, s)) {
      return (struct agx_source_rules){
         .widening = AGX_WIDEN_FLOAT,
         .negation = AGX_NEGATE_FLOAT,
      };
   }

   switch (I->op) {
   case AGX_OPCODE_COLLECT:
   case AGX_OPCODE_EXPORT:
   case AGX_OPCODE_PHI:
      return (struct agx_source_rules){.copied = true};

   case AGX_OPCODE_ICMP:
   case AGX_OPCODE_ICMPSEL:
   case AGX_OPCODE_IF_ICMP:
      return s < 2 ? agx_compare_rules(I) : agx_widening_rules(AGX_WIDEN_NEVER);

   case AGX_OPCODE_IADD:
   case AGX_OPCODE_IMAD:
      return agx_add_rules(I, s, s == I->nr_srcs - 1u);

   case AGX_OPCODE_BITOP:
      return agx_bitop_rules(I, s);

   case AGX_OPCODE_BFEIL:
   case AGX_OPCODE_BFI:
   case AGX_OPCODE_EXTR:
      return agx_widening_rules(AGX_WIDEN_ZERO);

   case AGX_OPCODE_ASR:
      return agx_widening_rules(s == 0 ? AGX_WIDEN_SIGN : AGX_WIDEN_NEVER);

   default:
      return agx_widening_rules(AGX_WIDEN_NEVER);
   }
}

void
agx_invert_source(agx_instr *I, unsigned s)
{
   I->truth_table = util_lut2_invert_source(I->truth_table, s);
}
