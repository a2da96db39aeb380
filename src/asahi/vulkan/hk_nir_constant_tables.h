/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "nir.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Moves local arrays that only ever hold constants to the shader's constant
 * data, if they have at least this many scalars. Must run before indirect
 * access to variables is lowered.
 */
bool hk_nir_opt_constant_tables(nir_shader *nir, unsigned min_scalars);

/* Reads constant data through the address in a 64-bit uniform. */
bool hk_nir_lower_load_constant(nir_shader *nir, unsigned uniform);

#ifdef __cplusplus
} /* extern C */
#endif
