/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Structured control flow and the back end's passes, in the order each Mesa release has them.

#pragma once

#include <cstdint>
#include <vector>

#include "test/agx_test.h"

// Without a spiller, a program's variables have to fit the register file.
extern const bool can_spill;

// Having none to spare makes the allocator shuffle values, and having few makes it spill.
enum class Registers { Usual, NoneToSpare, Few };

// Gives the context what translating NIR would have.
void begin_shader(agx_builder *b, Registers registers);

// Each is called at the end of the block it closes, except begin_else.
void begin_control_flow(agx_builder *b);
void end_then(agx_builder *b);
void begin_else(agx_builder *b);
void end_else(agx_builder *b);
void enter_loop(agx_builder *b);
void end_loop(agx_builder *b, agx_block *header);

// Leaves the loop from inside one if.
void break_then(agx_builder *b, agx_block *exit);

// Uses whatever else this release's float arithmetic can express.
void vary_float_opcode(agx_instr *I);

// Gives valid values to the fields that only this release has.
void set_release_fields(agx_instr *I);

// Does a float operation work in fp16, rather than in fp32 with a conversion at the end?
bool computes_in_fp16(const agx_instr *I);

void optimize(agx_context *ctx);
void promote(agx_context *ctx);
void allocate(agx_context *ctx);

// Everything between register allocation and packing
void lower(agx_context *ctx);

inline std::vector<std::uint8_t>
pack(agx_context *ctx)
{
   util_dynarray binary;
   util_dynarray_init(&binary, ctx);
   agx_pack_binary(ctx, &binary);

   const auto *bytes = static_cast<const std::uint8_t *>(binary.data);
   return {bytes, bytes + binary.size};
}
