/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <string>

// A .shader_test file
std::string procedural_shader(unsigned seed);
