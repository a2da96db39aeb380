/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "tables.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "checker/numbers.h"

namespace {

void
list_scalars(const Type *type, std::vector<const Type *> &scalars)
{
   if (type->is_scalar())
      scalars.push_back(type);

   for (const Type *part : type->parts)
      list_scalars(part, scalars);
}

} // namespace

void
Tables::scope(const Body &body)
{
   const std::size_t count = tables_.size();
   body();
   tables_.resize(count);
}

const Type *
Tables::random_scalar()
{
   const Type::Kind kind = random_.among({Type::Bool, Type::Unsigned, Type::Unsigned,
                                          Type::Unsigned, Type::Signed, Type::Float, Type::Float});
   return module_.scalar(kind, kind == Type::Float ? random_.among({16, 32, 32})
                                                   : random_.among({8, 16, 32, 32, 32, 64}));
}

// Of about this many scalars
const Type *
Tables::random_type(unsigned scalars, unsigned depth)
{
   const unsigned choice = random_.below(8);

   if (scalars < 2)
      return random_scalar();
   if (depth && scalars <= 4 && choice < 5)
      return module_.repeat(Type::Vector, random_scalar(), scalars);

   if (scalars <= 16 && choice == 5) {
      const Type *real = module_.scalar(Type::Float, random_.among({16, 32}));
      const Type *column = module_.repeat(Type::Vector, real, 2 + random_.below(3));
      return module_.repeat(Type::Matrix, column, 2 + random_.below(3));
   }

   if (choice >= 6 && depth < 3) {
      std::vector<const Type *> members(2 + random_.below(2));
      for (const Type *&member : members)
         member = random_type(random_.one_in(3) ? 1 : scalars / members.size(), depth + 1);

      if (random_.one_in(3))
         members.insert(members.begin() + random_.below(members.size()), module_.structure({}));

      return module_.structure(members);
   }

   const unsigned inner = random_.among({1U, 1U, 1U, 2U, 3U, 4U, 8U, scalars / 4, scalars / 2});
   const unsigned element = depth < 3 ? std::clamp(inner, 1U, scalars / 2) : 1;
   return module_.repeat(Type::Array, random_type(element, depth + 1), scalars / element);
}

Value
Tables::random_contents(const Type *type)
{
   enum Style { Any, Tiny, Equal, Runs, TwoValues, SameBytes };
   const Style style =
      random_.among({Any, Any, Any, Tiny, Tiny, Equal, Runs, TwoValues, SameBytes});
   const std::uint64_t tiny_range = 1U << random_.among({1, 1, 2, 4});
   const std::uint64_t other = random_.bits();
   std::uint64_t bits = random_.bits();

   std::vector<const Type *> types;
   list_scalars(type, types);
   Scalars scalars;
   unsigned bytes = 0;

   for (const Type *scalar : types) {
      if (style == Any || (style == Runs && random_.one_in(1 + types.size() / 4)))
         bits = arithmetic_.random_bits(64);

      std::uint64_t value = style == TwoValues && random_.one_in(2) ? other : bits;

      if (style == Tiny)
         value = random_.below(tiny_range);
      if (style == SameBytes)
         value = 0x0101010101010101 * (1 + bytes / 8 % 100);

      value = value << (64 - scalar->bits) >> (64 - scalar->bits);
      bytes += scalar->bits / 8;

      // Vulkan need not keep denormals or NaNs.
      if (scalar->kind == Type::Float) {
         const bool half = scalar->bits == 16;
         float real = half ? checker::half_from_bits(value) : checker::float_from_bits(value);

         if (!std::isfinite(real) || std::fabs(real) < 0x1p-14)
            real = static_cast<float>(value % 16) / (std::signbit(real) ? -2 : 2);

         value = half ? checker::half_to_bits(real) : checker::float_to_bits(real);
      }

      scalars.push_back(value);
   }

   if (style == Tiny || style == Equal)
      module_.note(style == Tiny ? "tables of tiny values" : "tables of equal entries");

   if (!random_.one_in(8))
      return contents_.emplace_back(module_.constant(type, scalars));

   module_.note("specialisation constants");
   return module_.specialized(type, scalars);
}

Value
Tables::index(unsigned length, const Sources &sources)
{
   Arithmetic &a = arithmetic_;
   const bool uniform = random_.one_in(6);
   const Value x = uniform ? sources.uniform() : sources.varying();
   const unsigned power = 1U << static_cast<unsigned>(std::log2(length));

   if (uniform)
      module_.note("uniform indices");

   switch (random_.below(7)) {
   case 0:
   case 1:
      module_.note("masked indices");
      return a.apply("OpBitwiseAnd", x, power - 1);
   case 2: {
      module_.note("strided indices");
      const unsigned stride = std::min(random_.among({2U, 4U}), power);
      const Value step = a.apply("OpBitwiseAnd", x, power / stride - 1);
      return a.apply("OpIAdd", a.apply("OpIMul", step, stride), random_.below(stride));
   }
   case 3: {
      module_.note("signed indices");
      const Value small = a.apply("OpShiftRightArithmetic", x, 30 - std::log2(power));
      const Value clamped = a.apply("SMin", a.apply("SMax", small, 0), length - 1);
      return module_.emit(module_.scalar(Type::Signed), "OpBitcast", clamped.id(),
                          [=](Machine &m) { return m[clamped]; });
   }
   case 4: {
      // An index counts as signed, whatever its type.
      module_.note("narrow or wide indices");
      const unsigned bits = random_.among({length <= 128 ? 8 : 16, 16, 64});
      return a.resize(a.apply("OpUMod", x, length), bits);
   }
   case 5:
      module_.note("ranged indices");
      return a.apply("UMin", a.apply("OpBitwiseAnd", x, 2 * power - 1), length - 1);
   default:
      return a.apply("OpUMod", x, length);
   }
}

// Stops early at a scalar, and sometimes at a vector. With no sources, the indices are constant.
Value
Tables::descend(Value pointer, unsigned levels, const Sources *sources)
{
   for (; levels && !pointer.type->is_scalar(); --levels) {
      const Type *type = pointer.type;
      unsigned part = random_.below(type->parts.size());

      if (type->kind == Type::Vector && random_.one_in(2))
         break;

      for (; !type->parts[part]->scalars; part = (part + 1) % type->parts.size())
         module_.note("empty structs");

      if (type->kind != Type::Array)
         module_.note(type->kind == Type::Struct   ? "structs"
                      : type->kind == Type::Matrix ? "matrices"
                                                   : "vectors");

      pointer = type->kind == Type::Struct || !sources || random_.one_in(8)
                   ? module_.member(pointer, part)
                   : module_.element(pointer, index(type->parts.size(), *sources));
   }

   return pointer;
}

Value
Tables::read(const Value &table, const Sources &sources)
{
   const Value pointer = descend(table, -1, &sources);
   const Type *scalar = pointer.type->is_scalar() ? pointer.type : pointer.type->parts[0];

   module_.note(fmt::format("tables of {}{}",
                            std::array{"bool", "uint", "int", "float"}.at(scalar->kind),
                            scalar->bits > 1 ? std::to_string(scalar->bits) : ""));
   return arithmetic_.digest(module_.load(pointer));
}

Value
Tables::declare()
{
   const unsigned most = random_.among({8, 8, 16, 16, 32, 32, 64, 64, 130, 130, 400});
   const bool again = !contents_.empty() && random_.one_in(6);
   const Value contents =
      again ? Value(random_.among(contents_))
            : random_contents(random_type(most - random_.below(most / 2) * random_.below(2), 0));
   const Type *type = contents.type;
   const char *storage = random_.among({"Function", "Private"});
   const Value null = module_.null(type);

   if (again)
      module_.note("tables that equal another");

   if (random_.one_in(3)) {
      module_.note(storage + std::string(" variables with initializers"));
      return module_.variable(type, storage, &contents);
   }

   const bool zeroed = random_.one_in(3);
   Value table = module_.variable(type, storage, zeroed ? &null : nullptr);

   if (!zeroed || type->is_scalar()) {
      module_.store(table, contents);
      return table;
   }

   module_.note("null constants");

   for (unsigned i = 0; i < type->parts.size(); ++i) {
      if (!random_.one_in(8))
         module_.store(module_.member(table, i), module_.extract(contents, i));
   }

   return table;
}

Value
Tables::copy(const Value &from)
{
   Value to = module_.variable(from.type, "Function");
   const bool whole = random_.one_in(2);

   module_.note(whole ? "whole-object copies" : "copies through a value");
   whole ? module_.copy(to, from) : module_.store(to, module_.load(from));
   return to;
}

Value
Tables::choose(const Value &like, const Sources &sources)
{
   Value table = module_.variable(like.type, "Function");
   const Value word = random_.one_in(2) ? sources.uniform() : sources.varying();
   const Value condition =
      arithmetic_.apply("OpINotEqual", arithmetic_.apply("OpBitwiseAnd", word, 4), 0);

   const auto value = [&] {
      return random_.one_in(3) ? module_.load(like) : random_contents(like.type);
   };
   const auto store = [&] { module_.store(table, value()); };

   module_.note("choices among tables");

   switch (random_.below(4)) {
   case 0:
      module_.branch(condition, store, store);
      break;
   case 1:
      module_.choose(arithmetic_.apply("OpBitwiseAnd", word, 3), {store, store, store});
      break;
   case 2:
      module_.store(table, module_.phi(condition, value, value));
      break;
   default:
      const Value first = value();
      module_.store(table, module_.select(condition, first, value()));
   }

   return table;
}

Value
Tables::pass(const Value &table, const Sources &sources)
{
   const bool by_value = random_.one_in(2);
   const Value argument = by_value ? module_.load(table) : copy(table);

   module_.note("tables as parameters");
   return module_.call({argument, sources.varying()}, [&](const std::vector<Value> &parameters) {
      const Value local = by_value ? module_.variable(table.type, "Function") : parameters[0];
      const auto bits = [&] {
         return arithmetic_.apply("OpShiftRightLogical", parameters[1], random_.below(16));
      };

      if (by_value)
         module_.store(local, parameters[0]);

      return read(local, {bits, bits});
   });
}

void
Tables::overwrite(const Value &table, const Sources &sources)
{
   const auto store = [&] {
      const bool anywhere = random_.one_in(8);
      const Value part =
         descend(table, random_.among({0, 1, 2, 8, 8}), anywhere ? &sources : nullptr);
      const bool computed = part.type->kind == Type::Unsigned && random_.one_in(4);

      module_.note(anywhere || computed ? "arrays that are no tables" : "overwrites");
      module_.store(part, computed ? arithmetic_.resize(sources.varying(), part.type->bits)
                                   : random_contents(part.type));
   };

   if (random_.one_in(2))
      return store();

   module_.note("conditional overwrites");
   module_.branch(arithmetic_.condition(sources.varying), store, nullptr);
}

Value
Tables::statement(const Sources &sources)
{
   if (tables_.empty() || random_.one_in(4)) {
      const Value fresh = tables_.emplace_back(declare());

      if (random_.one_in(6)) {
         const Value part = descend(fresh, -1, &sources);
         module_.note("stores at run-time indices");
         module_.store(part, random_contents(part.type));
      }

      return read(fresh, sources);
   }

   const Value table = random_.among(tables_);

   switch (random_.below(8)) {
   case 0:
      return read(tables_.emplace_back(copy(table)), sources);
   case 1:
   case 2:
      module_.note("copies of a row or a member");
      return read(tables_.emplace_back(copy(descend(table, 1 + random_.one_in(4), &sources))),
                  sources);
   case 3:
      return read(tables_.emplace_back(choose(table, sources)), sources);
   case 4:
      return pass(descend(table, random_.below(2), &sources), sources);
   case 5: {
      // In a loop, the next trip sees what was written after the read.
      const bool first = random_.one_in(2);
      if (first)
         overwrite(table, sources);

      Value result = read(table, sources);
      if (!first)
         overwrite(table, sources);

      return result;
   }
   default:
      return read(table, sources);
   }
}
