/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_compiler.h"

/*
 * Can this source read the uniform at a slot? This lists what is known to work,
 * so a new opcode takes registers until someone says otherwise.
 */
bool
agx_instr_accepts_uniform(enum agx_opcode op, unsigned src_index,
                          unsigned value, enum agx_size size)
{
   /* Only a memory base is 64 bits, and it cannot reach the high uniforms. */
   if (op == AGX_OPCODE_DEVICE_LOAD || size == AGX_SIZE_64) {
      return op == AGX_OPCODE_DEVICE_LOAD && size == AGX_SIZE_64 &&
             src_index == 0 && value < 256;
   }

   switch (op) {
   case AGX_OPCODE_AND:
   case AGX_OPCODE_ASR:
   case AGX_OPCODE_BFEIL:
   case AGX_OPCODE_BFI:
   case AGX_OPCODE_BITOP:
   case AGX_OPCODE_COLLECT:
   case AGX_OPCODE_ELSE_ICMP:
   case AGX_OPCODE_FCMPSEL:
   case AGX_OPCODE_IADD:
   case AGX_OPCODE_ICMPSEL:
   case AGX_OPCODE_IF_ICMP:
   case AGX_OPCODE_IMAD:
   case AGX_OPCODE_MOV:
   case AGX_OPCODE_NOT:
   case AGX_OPCODE_OR:
   case AGX_OPCODE_WHILE_ICMP:
   case AGX_OPCODE_XOR:
      return true;

   case AGX_OPCODE_CONVERT:
      return src_index == 1;

   default:
      return agx_opcodes_info[op].is_float;
   }
}
