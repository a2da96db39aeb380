/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <string>
#include <vector>

// The named files, and the .shader_test files below the named folders, sorted and without repeats.
// Throws std::runtime_error if a path is missing or nothing is found.
std::vector<std::string> find_shader_tests(const std::vector<std::string> &paths);
