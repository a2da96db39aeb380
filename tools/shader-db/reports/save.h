/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Writes results whole or not at all. Both functions throw std::runtime_error.

#pragma once

#include <filesystem>
#include <map>
#include <string>

// Creates the file's folder, so that a bad path fails before the work rather than after.
void prepare_to_save(const std::filesystem::path &path);

void save(const std::map<std::filesystem::path, std::string> &files);
