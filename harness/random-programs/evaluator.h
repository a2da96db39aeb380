/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <functional>

#include "checker/launch.h"
#include "checker/outcome.h"
#include "backend.h"

// What a generated program computes, worked out from its IR before any pass has touched it.
checker::Outcome evaluate(agx_context *ctx, const checker::UniformFile &uniforms,
                          const std::function<std::uint32_t(unsigned half)> &preloaded,
                          const checker::Memory &memory);
