/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <filesystem>

#include "spirv_pipeline.h"

using Specialization = std::map<std::uint32_t, double>;

struct Settings {
   Specialization specialization;
   bool robust = false;
   SpirvTest test;
};

// Reads NAME.pipeline.json, if there is one. Throws BadFile.
Settings read_settings(const std::filesystem::path &path);
