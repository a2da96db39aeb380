/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "checker/outcome.h"
#include "inputs/spirv_pipeline.h"

// Holds what a shader did against what its test says.
checker::Verdict compare_with_test(const SpirvTest &test, const checker::Outcome &outcome);
