/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <cstdint>

#include "gl.h"

// Draws with seeded uniforms, uniform blocks and attributes. Throws std::runtime_error if GL
// refuses.
void draw(GLuint program, std::uint64_t seed);
