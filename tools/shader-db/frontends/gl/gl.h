/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "frontends/front_end.h"

// Compiles .shader_test files through EGL. Throws std::runtime_error if the build cannot.
std::unique_ptr<FrontEnd> open_gl(const MesaBuild &build);
