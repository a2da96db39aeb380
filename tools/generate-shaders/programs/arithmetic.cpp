/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "arithmetic.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "checker/numbers.h"

namespace {

using U = std::uint64_t;
using S = std::int64_t;

U
truncate(U bits, unsigned width)
{
   return bits << (64 - width) >> (64 - width);
}

S
extend(U bits, unsigned width)
{
   return static_cast<S>(bits << (64 - width)) >> (64 - width);
}

// Each gets its operands zero-extended, and then sign-extended.
const std::map<std::string, U (*)(U, U, S, S)> operations = {
   {"OpIAdd", [](U a, U b, S, S) { return a + b; }},
   {"OpISub", [](U a, U b, S, S) { return a - b; }},
   {"OpIMul", [](U a, U b, S, S) { return a * b; }},
   {"OpUDiv", [](U a, U b, S, S) { return a / b; }},
   {"OpUMod", [](U a, U b, S, S) { return a % b; }},
   {"OpBitwiseAnd", [](U a, U b, S, S) { return a & b; }},
   {"OpBitwiseOr", [](U a, U b, S, S) { return a | b; }},
   {"OpBitwiseXor", [](U a, U b, S, S) { return a ^ b; }},
   {"OpShiftLeftLogical", [](U a, U b, S, S) { return a << b; }},
   {"OpShiftRightLogical", [](U a, U b, S, S) { return a >> b; }},
   {"OpShiftRightArithmetic", [](U, U b, S a, S) -> U { return a >> b; }},
   {"UMin", [](U a, U b, S, S) { return std::min(a, b); }},
   {"UMax", [](U a, U b, S, S) { return std::max(a, b); }},
   {"SMin", [](U, U, S a, S b) -> U { return std::min(a, b); }},
   {"SMax", [](U, U, S a, S b) -> U { return std::max(a, b); }},
   {"OpIEqual", [](U a, U b, S, S) -> U { return a == b; }},
   {"OpINotEqual", [](U a, U b, S, S) -> U { return a != b; }},
   {"OpULessThan", [](U a, U b, S, S) -> U { return a < b; }},
   {"OpUGreaterThanEqual", [](U a, U b, S, S) -> U { return a >= b; }},
   {"OpSLessThan", [](U, U, S a, S b) -> U { return a < b; }},
   {"OpSGreaterThanEqual", [](U, U, S a, S b) -> U { return a >= b; }},
};

} // namespace

Value
Arithmetic::apply(const std::string &name, const Value &a, const Value &b)
{
   const bool compares = name.contains("Equal") || name.contains("Than");
   const bool core = name[0] == 'O';
   const unsigned bits = a.type->bits;

   return module_.emit(compares ? module_.scalar(Type::Bool) : a.type, core ? name : "OpExtInst",
                       fmt::format("{} {} {}", core ? "" : "%glsl " + name, a.id(), b.id()),
                       [=, operation = operations.at(name)](Machine &m) -> Scalars {
                          const U x = m[a][0], y = m[b][0];
                          return {
                             truncate(operation(x, y, extend(x, bits), extend(y, bits)), bits)};
                       });
}

Value
Arithmetic::apply(const std::string &name, const Value &a, std::uint64_t b)
{
   return apply(name, a, module_.constant(a.type, {truncate(b, a.type->bits)}));
}

Value
Arithmetic::resize(const Value &value, unsigned bits, bool is_signed)
{
   const unsigned from = value.type->bits;
   if (value.type == integer(bits))
      return value;

   return module_.emit(integer(bits),
                       from == bits ? "OpBitcast"
                       : is_signed  ? "OpSConvert"
                                    : "OpUConvert",
                       value.id(), [=](Machine &m) -> Scalars {
                          return {
                             truncate(is_signed ? extend(m[value][0], from) : m[value][0], bits)};
                       });
}

Value
Arithmetic::digest(const Value &value)
{
   const Type *type = value.type;

   if (type->kind == Type::Bool)
      return module_.select(value, module_.word(0x1234567), module_.word(5));

   if (type->is_scalar()) {
      const Value bits = resize(value, type->bits);
      return resize(type->bits == 64 ? apply("OpIAdd", bits, apply("OpShiftRightLogical", bits, 32))
                                     : bits,
                    32, type->kind == Type::Signed);
   }

   Value sum = module_.word(0);

   for (unsigned i = 0; i < type->parts.size(); ++i) {
      const Value part = digest(module_.extract(value, i));
      sum = apply("OpIAdd", apply("OpIMul", sum, 31), part);
   }

   return sum;
}

std::uint64_t
Arithmetic::random_bits(unsigned bits)
{
   const U edge = U{1} << random_.among({0, 5, 7, 8, 15, 16, 31, 32, 63});
   const U near = edge + random_.below(3) - 1, any = random_.bits();
   return truncate(random_.among({near, -near, any, any, any >> random_.below(64)}), bits);
}

Value
Arithmetic::shift(const Value &value, const Value &count)
{
   const unsigned bits = value.type->bits;
   const char *name = random_.among({"OpShiftLeftLogical", "OpShiftRightLogical",
                                     "OpShiftRightLogical", "OpShiftRightArithmetic"});

   module_.note("shifts");
   Value shifted = random_.one_in(3) ? apply(name, value, random_.below(bits))
                                     : apply(name, value, apply("OpBitwiseAnd", count, bits - 1));
   if (random_.one_in(2))
      return shifted;

   module_.note("masks after shifts");
   return apply("OpBitwiseAnd", shifted, (U{2} << random_.below(bits - 1)) - 1);
}

Value
Arithmetic::bit_field(const Value &value)
{
   const unsigned first = random_.below(32), width = 1 + random_.below(32 - first);
   const bool is_signed = random_.one_in(2);

   module_.note("bit fields");
   return module_.emit(
      value.type, is_signed ? "OpBitFieldSExtract" : "OpBitFieldUExtract",
      fmt::format("{} {} {}", value.id(), module_.word(first).id(), module_.word(width).id()),
      [=](Machine &m) -> Scalars {
         const U field = truncate(m[value][0] >> first, width);
         return {truncate(is_signed ? extend(field, width) : field, 32)};
      });
}

// Sums of products that are small enough to be exact, whether or not they are fused or reordered.
// Until the last step, the machine holds the values as signed integers.
Value
Arithmetic::through_float(const Value &value)
{
   const unsigned bits = random_.among({16, 32}), range = bits == 16 ? 64 : 1 << 15;
   const Type *real = module_.scalar(Type::Float, bits);
   const Value small = apply("OpBitwiseAnd", value, 7);
   const Value x =
      module_.emit(real, "OpConvertUToF", small.id(), [=](Machine &m) { return m[small]; });
   Value sum = x;

   for (unsigned terms = 1 + random_.below(4); terms; --terms) {
      const int weight = static_cast<int>(random_.below(2 * range)) - static_cast<int>(range);
      const Value constant =
         module_.constant(real, {bits == 16 ? checker::half_to_bits(weight)
                                            : checker::float_to_bits(static_cast<float>(weight))});
      const Value product = module_.emit(real, "OpFMul", x.id() + " " + constant.id(),
                                         [=](Machine &m) -> Scalars { return {m[x][0] * weight}; });

      sum = module_.emit(real, "OpFAdd", sum.id() + " " + product.id(),
                         [=](Machine &m) -> Scalars { return {m[sum][0] + m[product][0]}; });
   }

   module_.note(bits == 16 ? "fp16 arithmetic" : "fp32 arithmetic");
   return module_.emit(integer(32), "OpConvertFToS", sum.id(),
                       [=](Machine &m) -> Scalars { return {truncate(m[sum][0], 32)}; });
}

Value
Arithmetic::condition(const std::function<Value()> &leaf)
{
   const Value a = leaf();

   if (random_.one_in(2))
      return apply("OpINotEqual", apply("OpBitwiseAnd", a, 1U << random_.below(8)), 0);

   const char *name = random_.among(
      {"OpULessThan", "OpUGreaterThanEqual", "OpSLessThan", "OpSGreaterThanEqual", "OpIEqual"});
   return apply(name, a, expression(a.type->bits, 0, leaf));
}

Value
Arithmetic::expression(unsigned bits, unsigned depth, const std::function<Value()> &leaf)
{
   const auto operand = [&](unsigned size) { return expression(size, depth - 1, leaf); };

   if (!depth && random_.one_in(3))
      return module_.constant(integer(bits), {random_bits(bits)});

   if (!depth || random_.one_in(5)) {
      const Value other = depth ? operand(random_.among({8, 16, 16, 32, 32, 64})) : leaf();

      if (other.type->bits != bits)
         module_.note(other.type->bits < bits ? "widening" : "narrowing");
      return resize(other, bits, random_.one_in(2));
   }

   const Value a = operand(bits);

   switch (random_.below(12)) {
   case 0:
   case 1:
      return shift(a, operand(bits));
   case 2: {
      const Value b = operand(bits);
      return module_.select(condition(leaf), a, b);
   }
   case 3:
      return resize(bit_field(resize(a, 32)), bits);
   case 4:
      return resize(through_float(a), bits, true);
   case 5: {
      // NIR makes a widening multiply of this.
      module_.note("widened products");
      const bool is_signed = random_.one_in(2);
      const Value wide = resize(resize(a, 32, random_.one_in(2)), 64, is_signed);
      const Value product = apply("OpIMul", wide, resize(operand(32), 64, is_signed));
      return resize(apply("OpShiftRightLogical", product, random_.among({0, 32})), bits);
   }
   case 6:
      if (bits < 64) {
         const char *name = random_.among({"OpUDiv", "OpUMod"});
         return apply(name, a, std::max<U>(random_bits(bits), 1));
      }
      [[fallthrough]];
   default:
      const char *name =
         random_.among({"OpIAdd", "OpIAdd", "OpISub", "OpIMul", "OpBitwiseAnd", "OpBitwiseOr",
                        "OpBitwiseXor", "UMin", "UMax", "SMin", "SMax"});
      return apply(name, a, operand(bits));
   }
}
