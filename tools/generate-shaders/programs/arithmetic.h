/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Operations on scalars, each with the meaning that the SPIR-V specification gives it

#pragma once

#include "module.h"
#include "../random.h"

class Arithmetic {
 public:
   Arithmetic(Module &module, Random &random) : module_(module), random_(random) {}

   // By opcode, or by name in GLSL.std.450. Comparisons give a Boolean.
   Value apply(const std::string &name, const Value &a, const Value &b);
   Value apply(const std::string &name, const Value &a, std::uint64_t b);

   Value resize(const Value &value, unsigned bits, bool is_signed = false);

   // Any value's bits, as a word
   Value digest(const Value &value);

   // Often at the edge of some narrower or signed range
   std::uint64_t random_bits(unsigned bits);

   // An unsigned integer, from constants and from what `leaf` gives at any size
   Value expression(unsigned bits, unsigned depth, const std::function<Value()> &leaf);
   Value condition(const std::function<Value()> &leaf);

 private:
   const Type *integer(unsigned bits) { return module_.scalar(Type::Unsigned, bits); }
   Value shift(const Value &value, const Value &count);
   Value bit_field(const Value &value);
   Value through_float(const Value &value);

   Module &module_;
   Random &random_;
};
