/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <string>

#include "program.h"

namespace checker {

// One line per instruction, noting the value of each uniform read from the given slots.
std::string list(const Program &program, const UniformFile &uniforms, unsigned first_constant,
                 unsigned constant_count);

} // namespace checker
