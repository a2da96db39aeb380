/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <string>

// Reads a saved result file, or one side of a saved JSON report, as lines in shader-db's format.
// Throws std::runtime_error, naming the file, unless they are exactly one whole run.
std::string read_saved_results(const std::string &path, const char *side);
