/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/* Draws through the driver, whose own headers are not valid C++. */

#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct agx_test_shader {
   bool fragment;

   /* The shader multiplies by each of these in turn. */
   const float *constants;
   unsigned nr_constants;

   /* For a vertex shader. Each has an attribute of its own. */
   unsigned nr_vertex_buffers;

   /* Should a preamble load from a uniform buffer? */
   bool preamble;
};

/* What the hardware was told to load, decoded from the last draw's records */
struct agx_test_uniforms {
   uint16_t values[512];
   uint8_t times_written[512];

   /* Address of each slot's value */
   uint64_t sources[512];

   /* Did one record span the low and high halves of the file? */
   bool crossed_256;

   /* Where the compiler put the constants, and how many slots it counted */
   unsigned constants_base, push_count;
};

/* Starts a new batch and binds the shader. */
void agx_test_bind(const struct agx_test_shader *shader);

void agx_test_flush(void);

/* Draws, with every piece of state dirty. */
void agx_test_draw(void);

/* After a draw, replaces the block that the compiler made. It may be empty. */
void agx_test_replace_constants(unsigned base, const uint16_t *data,
                                unsigned length);

void agx_test_read_uniforms(struct agx_test_uniforms *uniforms);

#ifdef __cplusplus
} /* extern C */
#endif
