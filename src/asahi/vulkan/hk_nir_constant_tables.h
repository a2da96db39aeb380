/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "nir.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Reads local arrays that hold constants from the shader's constant data. Must
 * run before indirect access to variables is lowered. The early run leaves
 * small tables for a later one, after loops have been unrolled.
 */
bool hk_nir_opt_constant_tables(nir_shader *nir, bool early);

/* Reads constant data through the address in a 64-bit uniform. */
bool hk_nir_lower_load_constant(nir_shader *nir, unsigned uniform);

#ifdef __cplusplus
} /* extern C */
#endif
