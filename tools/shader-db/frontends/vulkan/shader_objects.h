/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <memory>

#include "executable.h"

// Compiles each shader on its own, so it keeps its varyings whatever stages are missing.
std::unique_ptr<Executable> create_shader_objects(Device &device, const SpirvPipeline &source);
