/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Reads SPIR-V modules, and finds what a pipeline made of them needs.

#pragma once

#include <filesystem>

#include "read_input.h"
#include "spirv_pipeline.h"

// NAME, for NAME.spv, NAME.STAGE.spv or NAME.STAGE
std::string pipeline_name(const std::filesystem::path &module);

// The optional file that gives a pipeline's specialisation constants, robustness and test
std::filesystem::path settings_path(const std::filesystem::path &module);

struct SpirvInput {
   std::vector<SpirvPipeline> pipelines; // Between them, they have every entry point...
   std::vector<std::string> others;      // ...but for these, which are of other stages.
};

// Throws BadFile if a module is cut or invalid, or the settings are.
SpirvInput read_spirv(const std::vector<std::string> &modules);
