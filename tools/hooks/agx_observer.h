/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/*
 * Hooks through which our tools watch the driver. The harness patches call
 * them, and they do nothing unless the program that loads Mesa defines them.
 */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct agx_slot_range {
   unsigned base, length;
};

#define AGX_HOOK __attribute__((weak, visibility("default"))) void

/* GPU memory was allocated, perhaps out of an earlier allocation. */
AGX_HOOK agx_observe_memory(uint64_t gpu, const void *cpu, size_t size);

/* The driver wrote the USC records that launch a shader: "VS", "FS" or "CS". */
AGX_HOOK agx_observe_pipeline(const char *stage, const void *records, uint64_t code_base,
                              struct agx_slot_range constants, const uint16_t *workgroup_size);

/* The shader writes these channels of a colour, perhaps as a second source for blending. */
AGX_HOOK agx_observe_colour(unsigned location, unsigned channel_mask, bool dual_source);

/* The compiler packed a main shader, whose code is the end of the binary. */
AGX_HOOK agx_observe_code(const uint8_t *binary, size_t code_offset, size_t size,
                          struct agx_slot_range constants, const uint16_t *constant_data);

/* The compiler took a path that tests want to be sure of reaching. */
AGX_HOOK agx_observe_event(const char *name);

/* One more statistic of the shader being compiled */
AGX_HOOK agx_observe_count(const char *name, uint64_t count);

/* Brackets around a part of the compiler */
AGX_HOOK agx_observe_begin(const char *name);
AGX_HOOK agx_observe_end(const char *name);

/* An address whose contents are undefined, if reads past the end of a local array should give them
 */
__attribute__((weak, visibility("default"))) uint64_t agx_observe_poison_address(void);

#define AGX_OBSERVE(hook, ...)                                                                     \
   do {                                                                                            \
      if (agx_observe_##hook)                                                                      \
         agx_observe_##hook(__VA_ARGS__);                                                          \
   } while (0)

#ifdef __cplusplus
} /* extern C */
#endif
