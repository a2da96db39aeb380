/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Looks for the inputs that tell the most about a shader, or repeats those that were found.

#pragma once

#include "checker/isa.h"
#include "frontends/front_end.h"

// Draws, and runs the checker on what the driver would send to the GPU. Throws std::runtime_error.
std::map<Stage, Execution> execute(const Job &job, FrontEnd &front_end, const checker::Isa &isa);
