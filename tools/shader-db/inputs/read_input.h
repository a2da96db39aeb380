/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

// A file that cannot be used. The run lists it and goes on.
struct BadFile : std::runtime_error {
   using std::runtime_error::runtime_error;
};

// Throws BadFile, also for a file that is over the limit for inputs.
std::string read_input(const std::filesystem::path &path);
