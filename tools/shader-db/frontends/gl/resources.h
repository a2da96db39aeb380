/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "compile.h"

// Gives the programs seeded uniforms, blocks and attributes, and textures of the right shapes.
void set_resources(const std::vector<GlProgram> &programs, unsigned seed);
