/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <filesystem>
#include <string>
#include <vector>

// What is compiled together: one file, or NAME.vert.spv and then NAME.frag.spv
using Input = std::vector<std::string>;

bool is_spirv(const std::filesystem::path &path);
bool is_shader(const std::filesystem::path &path);

// The named files, and the shaders below the named folders, sorted and without repeats. Throws
// std::runtime_error if a path is missing or nothing is found.
std::vector<Input> find_inputs(const std::vector<std::string> &paths);
