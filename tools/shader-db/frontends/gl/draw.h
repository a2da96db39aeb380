/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "compile.h"

// Draws or dispatches with seeded inputs, in state that lets every output through. Throws
// std::runtime_error if GL refuses.
void draw(const ShaderTest &test, const std::vector<GlProgram> &programs, unsigned seed);
