/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Builds a SPIR-V module and, with each instruction, a function that says what it computes. Running
// those gives the program's results without any compiler.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

struct Type {
   enum Kind { Bool, Unsigned, Signed, Float, Vector, Matrix, Array, Struct };

   Kind kind;
   unsigned bits;                   // Of a scalar
   std::vector<const Type *> parts; // Of a composite, one for each index
   unsigned scalars = 1;
   std::string id{};

   bool is_scalar() const { return kind < Vector; }
};

// A composite is its scalars, in order. A pointer is an index into Machine::memory.
using Scalars = std::vector<std::uint64_t>;

struct Value {
   unsigned number;
   const Type *type;      // For a pointer, of what it points to
   std::string storage{}; // Empty unless it is a pointer

   std::string id() const { return "%" + std::to_string(number); }
};

// The state of one invocation
struct Machine {
   enum class Jump { None, Break, Continue };

   std::vector<Scalars> values;
   Scalars memory;
   Jump jump = Jump::None;
   unsigned lane = 0;

   // Shared by all invocations
   std::vector<std::uint32_t> *words;
   std::set<std::string> *features;

   Scalars &operator[](const Value &value) { return values[value.number]; }
};

using Effect = std::function<void(Machine &)>;
using Body = std::function<void()>;

class Module {
 public:
   const Type *scalar(Type::Kind kind, unsigned bits = 32);
   const Type *repeat(Type::Kind kind, const Type *part, unsigned count);
   const Type *structure(const std::vector<const Type *> &members);
   std::string pointer_to(const Type *type, const std::string &storage);

   // Declares a type or a constant once, and returns its id.
   std::string declare(const std::string &declaration);

   Value constant(const Type *type, const Scalars &scalars);
   Value null(const Type *type);
   Value word(std::uint32_t bits) { return constant(scalar(Type::Unsigned), {bits}); }

   // Like constant(), but some 32-bit integers get their value from the pipeline's settings.
   Value specialized(const Type *type, const Scalars &scalars);

   Value variable(const Type *type, const std::string &storage, const Value *initial = nullptr);

   // Declares an input, an output or a resource.
   std::string interface(const std::string &type_id, const std::string &storage,
                         const std::vector<std::string> &decorations);

   // Adds an instruction, given what follows its result type.
   Value emit(const Type *type, const std::string &opcode, const std::string &operands,
              const std::function<Scalars(Machine &)> &compute);
   void emit(const std::string &line, const Effect &effect = nullptr);

   // Counts a feature as reached, if an invocation gets here.
   void note(const std::string &feature);

   Value element(const Value &pointer, const Value &index);
   Value member(const Value &pointer, unsigned index);
   Value extract(const Value &composite, unsigned index);
   Value construct(const Type *type, const std::vector<Value> &parts);
   Value select(const Value &condition, const Value &yes, const Value &no);
   Value load(const Value &pointer);
   void store(const Value &pointer, const Value &value);
   void copy(const Value &to, const Value &from);

   void branch(const Value &condition, const Body &yes, const Body &no);
   Value phi(const Value &condition, const std::function<Value()> &yes,
             const std::function<Value()> &no);

   // The last case is the default.
   void choose(const Value &selector, const std::vector<Body> &cases);

   // Repeats until it is left. `next` runs between trips.
   void loop(const Body &body, const Body &next);
   void jump_if(const Value &condition, Machine::Jump jump, const Body &before);

   // Calls a new function, whose body gets the parameters and returns a word.
   Value call(const std::vector<Value> &arguments,
              const std::function<Value(const std::vector<Value> &)> &body);

   // The mode follows the entry point's name in OpExecutionMode, if it is not empty.
   std::string assembly(const std::string &model, const std::string &mode) const;
   void run(unsigned lanes, std::vector<std::uint32_t> &words,
            std::set<std::string> &features) const;

   std::string decorations;
   std::map<unsigned, std::uint32_t> specialization;

 private:
   struct Function {
      std::string variables, code, label;
      std::vector<Effect> effects;
   };

   const Type *intern(Type type, const std::string &declaration);
   Value fresh(const Type *type, const std::string &storage = "");
   Value define(const Type *type, const std::string &declaration, const Scalars &scalars);
   Value composite(const Type *type, const Scalars &scalars, bool special);
   Value point_into(const Value &pointer, const Type *type, const Value &index);
   std::string new_label();
   void start_block(const std::string &label);

   // Builds a block and those that follow from it, up to a branch to the target.
   Effect region(const std::string &label, const Body &body, const std::string &target);

   std::map<std::string, Type> types_;
   std::map<std::string, Value> constants_;
   std::map<std::string, std::string> declared_;
   std::string declarations_, functions_, interface_;
   Function function_{"", "", "%start", {}};
   std::vector<std::pair<std::string, std::string>> loops_; // Merge and continue labels

   std::vector<Scalars> initial_values_;
   Scalars initial_memory_;
   unsigned labels_ = 0;
};
