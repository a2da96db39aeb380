/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "gl.h"
#include "frontends/job.h"

// Compiles in the current context, setting the result's status, cause and statistics. Returns the
// GLSL program, or 0 if there is none.
GLuint compile(const ShaderTest &test, Result &result);
