/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "stage.h"

// What is compiled together: one file, or each NAME.STAGE.spv of a graphics pipeline, in order
using Input = std::vector<std::string>;

const std::string &file_of(const Input &input, Stage stage);

// By its magic number, or by its name if that ends in .spv
bool is_spirv(const std::filesystem::path &path);
bool is_fossilize(const std::filesystem::path &path);
bool is_shader(const std::filesystem::path &path);

// The named files, and the shaders below the named folders, sorted and without repeats. Throws
// std::runtime_error if a path is missing or nothing is found.
std::vector<Input> find_inputs(const std::vector<std::string> &paths);
