/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// A libFuzzer target. Any input may be refused, but none may crash.

#include <cstdint>

#include "inputs/shader_test.h"
#include "results/statistics.h"

extern "C" int
LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size)
{
   const std::string_view text(reinterpret_cast<const char *>(data), size);

   try {
      parse_shader_test(text);
   } catch (const BadFile &) { // NOLINT(bugprone-empty-catch): refusal is fine
   }

   try {
      parse_statistics(text);
   } catch (const std::runtime_error &) { // NOLINT(bugprone-empty-catch)
   }

   return 0;
}
