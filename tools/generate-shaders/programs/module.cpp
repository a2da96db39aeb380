/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Types, constants, variables and straight-line code

#include "module.h"

#include <algorithm>

#include <fmt/format.h>

#include "checker/numbers.h"

namespace {

unsigned
offset_of(const Type *type, std::uint64_t index)
{
   if (type->kind != Type::Struct)
      return type->parts.at(index)->scalars * index;

   unsigned offset = 0;
   for (unsigned i = 0; i < index; ++i)
      offset += type->parts[i]->scalars;
   return offset;
}

Scalars
slice(const Scalars &scalars, std::uint64_t first, const Type *type)
{
   const auto start = scalars.begin() + static_cast<std::ptrdiff_t>(first);
   return {start, start + type->scalars};
}

std::string
literal(const Type *type, std::uint64_t bits)
{
   if (type->kind == Type::Float) {
      return fmt::format("{:a}", type->bits == 16 ? checker::half_from_bits(bits)
                                                  : checker::float_from_bits(bits));
   }

   // The assembler sign-extends a hexadecimal number if the type is signed.
   return fmt::format("{:#x}", bits);
}

} // namespace

std::string
Module::declare(const std::string &declaration)
{
   const auto [entry, is_new] =
      declared_.try_emplace(declaration, fmt::format("%d{}", declared_.size()));

   if (is_new)
      declarations_ += fmt::format("{} = {}\n", entry->second, declaration);

   return entry->second;
}

const Type *
Module::intern(Type type, const std::string &declaration)
{
   type.id = declare(declaration);
   type.scalars = type.is_scalar();

   for (const Type *part : type.parts)
      type.scalars += part->scalars;

   return &types_.try_emplace(type.id, type).first->second;
}

const Type *
Module::scalar(Type::Kind kind, unsigned bits)
{
   if (kind == Type::Bool)
      return intern({kind, 1, {}}, "OpTypeBool");

   return intern({kind, bits, {}}, kind == Type::Float ? fmt::format("OpTypeFloat {}", bits)
                                                       : fmt::format("OpTypeInt {} {:d}", bits,
                                                                     kind == Type::Signed));
}

const Type *
Module::repeat(Type::Kind kind, const Type *part, unsigned count)
{
   return intern({kind, 0, std::vector(count, part)},
                 kind == Type::Array
                    ? fmt::format("OpTypeArray {} {}", part->id, word(count).id())
                    : fmt::format("OpType{} {} {}", kind == Type::Vector ? "Vector" : "Matrix",
                                  part->id, count));
}

const Type *
Module::structure(const std::vector<const Type *> &members)
{
   std::string declaration = "OpTypeStruct";
   for (const Type *member : members)
      declaration += " " + member->id;

   return intern({Type::Struct, 0, members}, declaration);
}

std::string
Module::pointer_to(const Type *type, const std::string &storage)
{
   return declare(fmt::format("OpTypePointer {} {}", storage, type->id));
}

Value
Module::fresh(const Type *type, const std::string &storage)
{
   initial_values_.emplace_back();
   return {static_cast<unsigned>(initial_values_.size() - 1), type, storage};
}

Value
Module::define(const Type *type, const std::string &declaration, const Scalars &scalars)
{
   if (const auto known = constants_.find(declaration); known != constants_.end())
      return known->second;

   Value value = fresh(type);
   initial_values_.back() = scalars;
   declarations_ += fmt::format("{} = {}\n", value.id(), declaration);
   return constants_[declaration] = value;
}

Value
Module::composite(const Type *type, const Scalars &scalars, bool special)
{
   std::string declaration =
      (special ? "OpSpecConstantComposite " : "OpConstantComposite ") + type->id;

   for (unsigned i = 0; i < type->parts.size(); ++i) {
      const Type *part = type->parts[i];
      const Scalars values = slice(scalars, offset_of(type, i), part);
      declaration += " " + (special ? specialized(part, values) : constant(part, values)).id();
   }

   return define(type, declaration, scalars);
}

Value
Module::constant(const Type *type, const Scalars &scalars)
{
   if (!type->is_scalar())
      return composite(type, scalars, false);
   if (type->kind == Type::Bool)
      return define(type, (scalars[0] ? "OpConstantTrue " : "OpConstantFalse ") + type->id,
                    scalars);

   return define(type, fmt::format("OpConstant {} {}", type->id, literal(type, scalars[0])),
                 scalars);
}

Value
Module::null(const Type *type)
{
   return define(type, "OpConstantNull " + type->id, Scalars(type->scalars));
}

Value
Module::specialized(const Type *type, const Scalars &scalars)
{
   const unsigned number = specialization.size();

   if (!type->is_scalar())
      return composite(type, scalars, true);
   if (type->kind == Type::Float || type->bits != 32 || number >= 8)
      return constant(type, scalars);

   Value value = define(type, fmt::format("OpSpecConstant {} {}", type->id, number), scalars);
   decorations += fmt::format("OpDecorate {} SpecId {}\n", value.id(), number);
   specialization[number] = scalars[0];
   return value;
}

Value
Module::variable(const Type *type, const std::string &storage, const Value *initial)
{
   Value pointer = fresh(type, storage);
   const std::string line =
      fmt::format("{} = OpVariable {} {} {}\n", pointer.id(), pointer_to(type, storage), storage,
                  initial ? initial->id() : "");
   const Scalars contents = initial ? initial_values_[initial->number] : Scalars(type->scalars);

   initial_values_[pointer.number] = {initial_memory_.size()};
   initial_memory_.insert(initial_memory_.end(), contents.begin(), contents.end());
   (storage == "Function" ? function_.variables : declarations_) += line;
   interface_ += storage == "Function" ? "" : " " + pointer.id();
   return pointer;
}

std::string
Module::interface(const std::string &type_id, const std::string &storage,
                  const std::vector<std::string> &its_decorations)
{
   std::string id = fresh(nullptr).id();
   const std::string pointer = declare(fmt::format("OpTypePointer {} {}", storage, type_id));
   declarations_ += fmt::format("{} = OpVariable {} {}\n", id, pointer, storage);
   interface_ += " " + id;

   for (const std::string &decoration : its_decorations)
      decorations += fmt::format("OpDecorate {} {}\n", id, decoration);

   return id;
}

void
Module::emit(const std::string &line, const Effect &effect)
{
   function_.code += line + "\n";
   if (effect)
      function_.effects.push_back(effect);
}

Value
Module::emit(const Type *type, const std::string &opcode, const std::string &operands,
             const std::function<Scalars(Machine &)> &compute)
{
   Value result = fresh(type);
   emit(fmt::format("{} = {} {} {}", result.id(), opcode, type->id, operands),
        [=](Machine &m) { m[result] = compute(m); });
   return result;
}

void
Module::note(const std::string &feature)
{
   function_.effects.emplace_back([=](Machine &m) { m.features->insert(feature); });
}

Value
Module::point_into(const Value &pointer, const Type *type, const Value &index)
{
   Value result = fresh(type, pointer.storage);
   emit(fmt::format("{} = OpAccessChain {} {} {}", result.id(), pointer_to(type, pointer.storage),
                    pointer.id(), index.id()),
        [=](Machine &m) { m[result] = {m[pointer][0] + offset_of(pointer.type, m[index][0])}; });
   return result;
}

Value
Module::element(const Value &pointer, const Value &index)
{
   return point_into(pointer, pointer.type->parts[0], index);
}

Value
Module::member(const Value &pointer, unsigned index)
{
   return point_into(pointer, pointer.type->parts[index], word(index));
}

Value
Module::extract(const Value &composite, unsigned index)
{
   const Type *type = composite.type->parts[index];
   return emit(
      type, "OpCompositeExtract", fmt::format("{} {}", composite.id(), index),
      [=](Machine &m) { return slice(m[composite], offset_of(composite.type, index), type); });
}

Value
Module::construct(const Type *type, const std::vector<Value> &parts)
{
   std::string operands;
   for (const Value &part : parts)
      operands += " " + part.id();

   return emit(type, "OpCompositeConstruct", operands, [=](Machine &m) {
      Scalars all;
      for (const Value &part : parts)
         all.insert(all.end(), m[part].begin(), m[part].end());
      return all;
   });
}

Value
Module::select(const Value &condition, const Value &yes, const Value &no)
{
   return emit(yes.type, "OpSelect", fmt::format("{} {} {}", condition.id(), yes.id(), no.id()),
               [=](Machine &m) { return m[m[condition][0] ? yes : no]; });
}

Value
Module::load(const Value &pointer)
{
   return emit(pointer.type, "OpLoad", pointer.id(),
               [=](Machine &m) { return slice(m.memory, m[pointer][0], pointer.type); });
}

void
Module::store(const Value &pointer, const Value &value)
{
   emit(fmt::format("OpStore {} {}", pointer.id(), value.id()), [=](Machine &m) {
      std::copy(m[value].begin(), m[value].end(), m.memory.data() + m[pointer][0]);
   });
}

void
Module::copy(const Value &to, const Value &from)
{
   emit(fmt::format("OpCopyMemory {} {}", to.id(), from.id()), [=](Machine &m) {
      const Scalars contents = slice(m.memory, m[from][0], from.type);
      std::ranges::copy(contents, m.memory.data() + m[to][0]);
   });
}

std::string
Module::assembly(const std::string &model, const std::string &mode) const
{
   return fmt::format(R"(OpCapability Shader
OpCapability Int8
OpCapability Int16
OpCapability Int64
OpCapability Float16
%glsl = OpExtInstImport "GLSL.std.450"
OpMemoryModel Logical GLSL450
OpEntryPoint {} %main "main"{}
{}
{}%void = OpTypeVoid
%signature = OpTypeFunction %void
{}{}%main = OpFunction %void None %signature
%start = OpLabel
{}{}OpReturn
OpFunctionEnd
)",
                      model, interface_, mode.empty() ? "" : "OpExecutionMode %main " + mode,
                      decorations, declarations_, functions_, function_.variables, function_.code);
}

void
Module::run(unsigned lanes, std::vector<std::uint32_t> &words,
            std::set<std::string> &features) const
{
   Machine m{initial_values_, {}, Machine::Jump::None, 0, &words, &features};

   for (; m.lane < lanes; ++m.lane) {
      m.memory = initial_memory_;

      for (const Effect &effect : function_.effects)
         effect(m);
   }
}
