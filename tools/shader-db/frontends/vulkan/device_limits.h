/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "inputs/spirv_pipeline.h"

// Throws std::runtime_error, naming the limit, if a pipeline is past one. A driver need not check.
void check_limits(const SpirvPipeline &source, const VkPhysicalDeviceLimits &limits);
