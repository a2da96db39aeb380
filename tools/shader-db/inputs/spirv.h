/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Reads SPIR-V modules, and finds what a pipeline made of them needs.

#pragma once

#include <filesystem>

#include "read_input.h"
#include "spirv_pipeline.h"

// NAME, for NAME.spv, NAME.comp.spv, NAME.vert.spv or NAME.frag.spv
std::string pipeline_name(const std::filesystem::path &module);

// The optional file that gives a pipeline's specialisation constants and robustness
std::filesystem::path settings_path(const std::filesystem::path &module);

// Throws BadFile if a module is cut or invalid, or the settings are.
SpirvPipeline read_spirv(const std::vector<std::string> &modules);
