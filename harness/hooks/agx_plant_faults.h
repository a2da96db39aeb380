/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/*
 * Spoils what the Vulkan driver has uploaded, so that tests can see whether --verify notices. The
 * fault is named among the flags of AGX_MESA_DEBUG, where Mesa ignores it.
 */

#pragma once

#include <stdlib.h>
#include <string.h>

static inline void
agx_plant_faults(uint8_t *constants, size_t constants_size, uint8_t *tables, size_t tables_size)
{
   const char *flags = getenv("AGX_MESA_DEBUG");
   if (!flags)
      return;

   if (constants_size && strstr(flags, "plant-wrong-constant"))
      constants[0] ^= 1;
   if (tables_size && strstr(flags, "plant-wrong-byte"))
      tables[5] ^= 1;
   if (tables_size && strstr(flags, "plant-wrong-offset"))
      memmove(tables, tables + 4, tables_size - 4);
   if (tables_size && strstr(flags, "plant-missing-upload"))
      memset(tables, 0, tables_size);
}
