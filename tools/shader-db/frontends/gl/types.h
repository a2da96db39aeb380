/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// What the types of GLSL's variables need from the application.

#pragma once

#include <map>
#include <string>

#include "inputs/layout.h"
#include "context.h"

struct ValueType {
   Scalar scalar;
   std::string setter; // The function's name, after "glUniform"
   GLuint columns = 1;
};

// Null for a sampler, an image or an atomic counter
const ValueType *value_type(GLenum type);

// The texture target that a sampler or image reads, or 0
GLenum texture_target(GLenum type);

bool is_image(GLenum type);
