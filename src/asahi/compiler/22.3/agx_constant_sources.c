/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_constant_sources.h"
#include "agx_builder.h"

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

struct agx_source_rules
agx_source_rules(const agx_instr *I, unsigned s)
{
   if (agx_opcodes_info[I->op].is_float) {
      bool narrows = follows_32bit_operand(I, s);

      return (struct agx_source_rules){
         .widening = narrows ? AGX_WIDEN_FLOAT : AGX_WIDEN_NEVER,
         .negation = AGX_NEGATE_FLOAT,
      };
   }

   switch (I->op) {
   case AGX_OPCODE_COLLECT:
   case AGX_OPCODE_PHI:
      return (struct agx_source_rules){.copied = true};

   case AGX_OPCODE_DEVICE_LOAD:
      return (struct agx_source_rules){.immediate_limit = s == 1 ? 0x8000 : 0};

   /* The packer drops the modifiers of this compare. */
   case AGX_OPCODE_FCMPSEL:
      return agx_widening_rules(s < 2 ? AGX_WIDEN_FLOAT : AGX_WIDEN_NEVER);

   case AGX_OPCODE_ELSE_ICMP:
   case AGX_OPCODE_ICMPSEL:
   case AGX_OPCODE_IF_ICMP:
   case AGX_OPCODE_WHILE_ICMP:
      return s < 2 ? agx_compare_rules(I) : agx_widening_rules(AGX_WIDEN_NEVER);

   case AGX_OPCODE_IADD:
   case AGX_OPCODE_IMAD:
      return agx_add_rules(I, s, I->op == AGX_OPCODE_IADD && s == 1);

   case AGX_OPCODE_AND:
   case AGX_OPCODE_BITOP:
   case AGX_OPCODE_OR:
   case AGX_OPCODE_XOR:
      return agx_bitop_rules(I, s);

   case AGX_OPCODE_BFEIL:
   case AGX_OPCODE_BFI:
   case AGX_OPCODE_MOV:
   case AGX_OPCODE_NOT:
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
   unsigned table = I->op == AGX_OPCODE_AND   ? AGX_BITOP_AND
                    : I->op == AGX_OPCODE_OR  ? AGX_BITOP_OR
                    : I->op == AGX_OPCODE_XOR ? AGX_BITOP_XOR
                                              : I->truth_table;

   /* Exchange the rows where the source is 0 with those where it is 1. */
   unsigned zero_rows = s ? 0x3 : 0x5, distance = s ? 2 : 1;

   I->op = AGX_OPCODE_BITOP;
   I->truth_table =
      ((table & zero_rows) << distance) | ((table >> distance) & zero_rows);
}
