/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/*
 * Spoils what the driver compiles or uploads, so that tests can see whether --verify notices. The
 * fault is named among the flags of AGX_MESA_DEBUG, where Mesa ignores it.
 */

#pragma once

#include <stdlib.h>
#include <string.h>

static inline const char *
agx_planted(const char *name)
{
   const char *flags = getenv("AGX_MESA_DEBUG");
   const char *found = flags ? strstr(flags, name) : NULL;
   return found ? found + strlen(name) : NULL;
}

static inline void
agx_plant_faults(uint8_t *constants, size_t constants_size, uint8_t *tables, size_t tables_size)
{
   const char *place = agx_planted("plant-wrong-byte");

   if (constants_size && agx_planted("plant-wrong-constant"))
      constants[0] ^= 1;
   if (tables_size && place)
      tables[(*place == '-' ? strtoul(place + 1, NULL, 10) : 5) % tables_size] ^= 1;
   if (tables_size && agx_planted("plant-wrong-offset"))
      memmove(tables, tables + 4, tables_size - 4);
   if (tables_size && agx_planted("plant-missing-upload"))
      memset(tables, 0, tables_size);
}
