/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <vector>

#include "inputs/shader_test.h"
#include "context.h"

struct GlProgram {
   GLuint name;
   GLbitfield stages;
};

// Throws Failure if the current context lacks something that the file needs.
void check_requirements(const ShaderTest &test);

// Returns the GLSL programs. Throws Failure if the file is rejected.
std::vector<GlProgram> compile_programs(const ShaderTest &test);
