/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "read_input.h"
#include "spirv_pipeline.h"

using Specialization = std::map<std::uint32_t, double>;

// Adds a valid module's stages, and what they read, to a pipeline. Throws std::runtime_error.
void reflect(const std::string &code, std::vector<std::uint32_t> words,
             const Specialization &values, SpirvPipeline &pipeline);
