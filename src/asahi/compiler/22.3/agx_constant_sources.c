/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_constant_sources.h"

/*
 * The packer picks the fp16 opcode when every operand is 16 bits wide, which
 * changes the rounding. So the first 32-bit operand always keeps its size.
 */
static bool
follows_32bit_operand(const agx_instr *I, unsigned s)
{
   for (unsigned before = 0; before < s; ++before) {
      if (I->src[before].size == AGX_SIZE_32)
         return true;
   }

   return I->nr_dests == 0 || I->dest[0].size == AGX_SIZE_32;
}

static enum agx_widening
widening(const agx_instr *I, unsigned s)
{
   switch (I->op) {
   case AGX_OPCODE_FCMPSEL:
      return s < 2 ? AGX_WIDEN_FLOAT : AGX_WIDEN_NEVER;

   case AGX_OPCODE_ELSE_ICMP:
   case AGX_OPCODE_ICMPSEL:
   case AGX_OPCODE_IF_ICMP:
   case AGX_OPCODE_WHILE_ICMP:
      return agx_compare_widening(I, s);

   case AGX_OPCODE_IADD:
   case AGX_OPCODE_IMAD:
      return agx_add_widening(I, s);

   case AGX_OPCODE_AND:
   case AGX_OPCODE_BFEIL:
   case AGX_OPCODE_BFI:
   case AGX_OPCODE_BITOP:
   case AGX_OPCODE_MOV:
   case AGX_OPCODE_NOT:
   case AGX_OPCODE_OR:
   case AGX_OPCODE_XOR:
      return AGX_WIDEN_ZERO;

   case AGX_OPCODE_ASR:
      return s == 0 ? AGX_WIDEN_SIGN : AGX_WIDEN_NEVER;

   default:
      return agx_opcodes_info[I->op].is_float && follows_32bit_operand(I, s)
                ? AGX_WIDEN_FLOAT
                : AGX_WIDEN_NEVER;
   }
}

struct agx_source_rules
agx_source_rules(const agx_instr *I, unsigned s)
{
   return (struct agx_source_rules){
      .widening = widening(I, s),

      /* This leaves out fcmpsel, whose modifiers the packer drops. */
      .negates = agx_opcodes_info[I->op].is_float,
      .copied = I->op == AGX_OPCODE_COLLECT || I->op == AGX_OPCODE_PHI,
   };
}
