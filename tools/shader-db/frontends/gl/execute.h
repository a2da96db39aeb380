/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "checker/isa.h"
#include "gl.h"
#include "frontends/job.h"

// Draws with the program, and runs the checker on what the driver would send to the GPU. Throws
// std::runtime_error if there is nothing to run.
std::map<std::string, Execution> execute(const Job &job, GLuint program, const checker::Isa &isa);
