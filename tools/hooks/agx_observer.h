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

/* A coefficient register of the next fragment shader to launch holds this component of a slot. */
AGX_HOOK agx_observe_varying(unsigned coefficient, unsigned slot, unsigned component);

/* The Vulkan shader that was just compiled has this constant data. */
AGX_HOOK agx_observe_table(const char *stage, uint64_t gpu, size_t size);

/* The Vulkan driver wrote the records for any variant of a shader that has constant data. */
AGX_HOOK agx_observe_table_launch(const char *stage, const void *records, uint64_t code_base,
                                  uint64_t table);

/* The Vulkan driver compiled this variant. The first is the one that its API reports. */
AGX_HOOK agx_observe_variant(const char *stage, unsigned index, const char *name,
                             const char *statistics, size_t size);

/* Should values that are undefined come from a uniform that nothing writes? */
__attribute__((weak, visibility("default"))) bool agx_observe_poisoning(void);

#define AGX_POISON_UNIFORM 510
#define AGX_POISONING (agx_observe_poisoning && agx_observe_poisoning())

#define AGX_OBSERVE(hook, ...)                                                                     \
   do {                                                                                            \
      if (agx_observe_##hook)                                                                      \
         agx_observe_##hook(__VA_ARGS__);                                                          \
   } while (0)

#ifdef __cplusplus
} /* extern C */
#endif
