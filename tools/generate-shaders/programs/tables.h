/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Constant tables, in the forms that front ends give them, and what programs do with them

#pragma once

#include "arithmetic.h"

class Tables {
 public:
   // Each source gives a new word: one that differs between lanes, and one that does not.
   struct Sources {
      std::function<Value()> varying, uniform;
   };

   Tables(Module &module, Random &random, Arithmetic &arithmetic)
       : module_(module), random_(random), arithmetic_(arithmetic)
   {
   }

   // Declares, copies, chooses or changes a table, and returns the digest of a read from it.
   Value statement(const Sources &sources);

   // Tables that the body fills may be undefined after it, so they are forgotten.
   void scope(const Body &body);

 private:
   const Type *random_scalar();
   const Type *random_type(unsigned scalars, unsigned depth);
   Value random_contents(const Type *type);

   Value index(unsigned length, const Sources &sources);
   Value descend(Value pointer, unsigned levels, const Sources *sources);
   Value read(const Value &table, const Sources &sources);

   Value declare();
   Value copy(const Value &from);
   Value choose(const Value &like, const Sources &sources);
   Value pass(const Value &table, const Sources &sources);
   void overwrite(const Value &table, const Sources &sources);

   Module &module_;
   Random &random_;
   Arithmetic &arithmetic_;
   std::vector<Value> tables_, contents_;
};
