/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "addresses.h"

#include <map>

#include <spirv_cross/spirv.hpp>

Members
find_addresses(const std::vector<std::uint32_t> &words)
{
   using Instruction = const std::uint32_t *;
   const auto opcode = [](Instruction in) {
      return in ? static_cast<spv::Op>(*in & 0xffff) : spv::OpNop;
   };

   std::map<std::uint32_t, Instruction> defined;
   Members members;

   for (std::size_t at = 5; at < words.size(); at += words[at] >> 16) {
      Instruction in = &words[at];

      switch (opcode(in)) {
      case spv::OpTypePointer:
         defined[in[1]] = in;
         continue;
      case spv::OpConstant:
      case spv::OpVariable:
      case spv::OpAccessChain:
      case spv::OpLoad:
      case spv::OpIAdd:
      case spv::OpCompositeConstruct:
      case spv::OpCompositeExtract:
         defined[in[2]] = in;
         continue;
      case spv::OpBitcast:
      case spv::OpConvertUToPtr:
         defined[in[2]] = in;
         break;
      default:
         continue;
      }

      if (opcode(defined[in[1]]) != spv::OpTypePointer)
         continue;

      // The low word of the address comes by way of each first operand.
      while (in && *in >> 16 > 3 && opcode(in) != spv::OpAccessChain &&
             opcode(in) != spv::OpVariable && opcode(in) != spv::OpConstant)
         in = defined[in[3]];

      if (opcode(in) == spv::OpAccessChain && *in >> 16 > 4 &&
          opcode(defined[in[3]]) == spv::OpVariable && opcode(defined[in[4]]) == spv::OpConstant)
         members.emplace(defined[defined[in[3]][1]][3], defined[in[4]][3]);
   }

   return members;
}
