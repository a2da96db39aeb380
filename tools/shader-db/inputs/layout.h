/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <cstdint>
#include <map>

enum class Scalar {
   Boolean,
   Integer8,
   Integer16,
   Integer,
   Integer64,
   Half,
   Float,
   Double,
   Address,
   SignedInteger, // Only where an interface tells it from Integer
};

// What a buffer holds, so that it can be filled with values of the right types.
struct Layout {
   // By offset. Each type goes on until the next.
   std::map<std::uint32_t, Scalar> fields;
   std::uint32_t size = 0;

   // If not 0, the last this many bytes are an element of an array with no fixed length.
   std::uint32_t stride = 0;
};
