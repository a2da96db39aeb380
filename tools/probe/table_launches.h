/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <string>

#include "checker/isa.h"

// Names the stage of each launch, in the last draw, of a shader that has a table. Throws
// std::runtime_error unless its code reads the table's address from a uniform.
std::string check_table_launches(const checker::Isa &isa);
