/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "checker/isa.h"
#include "front_end.h"

// What the hardware would start the last draw's main shader with, after running its preamble.
// Throws checker::Halt if the preamble does not finish.
checker::Launch observed_launch(const checker::Isa &isa, const std::string &stage, unsigned seed);

// Draws, and runs the checker on what the driver would send to the GPU. Throws std::runtime_error.
std::map<std::string, Execution> execute(const Job &job, FrontEnd &front_end,
                                         const checker::Isa &isa);
