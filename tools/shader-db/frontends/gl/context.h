/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// OpenGL from a Mesa build, never from the system's libraries.

#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include <string>

#include "inputs/mesa_build.h"

// Loads the build and makes a desktop GL context current. Throws std::runtime_error.
void open_driver(const MesaBuild &build);

enum class Profile { Compatibility, Core, Es };

// Makes a new context current, if the driver has that profile.
bool create_context(Profile profile);

void *gl_function(const char *name);

#define GL(name) reinterpret_cast<decltype(&gl##name)>(gl_function("gl" #name))

inline GLint
gl_integer(GLenum name)
{
   GLint value = 0;
   GL(GetIntegerv)(name, &value);
   return value;
}

inline std::string
gl_string(GLenum name)
{
   return reinterpret_cast<const char *>(GL(GetString)(name));
}
