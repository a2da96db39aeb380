/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

// The standard's distributions differ between libraries, but its engines do not.
class Random {
 public:
   explicit Random(unsigned seed) : engine_(seed) {}

   unsigned below(unsigned bound) { return engine_() % bound; }
   bool one_in(unsigned count) { return below(count) == 0; }
   double unit() { return below(1 << 20) * 0x1p-20; }

   std::uint64_t bits()
   {
      const std::uint64_t high = engine_();
      return high << 32 | engine_();
   }

   template <typename T> T among(std::initializer_list<T> items)
   {
      return items.begin()[below(items.size())];
   }

   template <typename T> const T &among(const std::vector<T> &items)
   {
      return items[below(items.size())];
   }

 private:
   std::mt19937 engine_;
};
