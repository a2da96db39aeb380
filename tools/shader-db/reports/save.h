/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Writes results whole or not at all. Every function throws std::runtime_error.

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

// Creates the file's folder, so that a bad path fails before the work rather than after. Refuses a
// shader, and any of the other files that the run uses.
void prepare_to_save(const std::filesystem::path &path, const std::vector<std::string> &in_use);

void save(const std::map<std::filesystem::path, std::string> &files);

void print(const std::string &text);
