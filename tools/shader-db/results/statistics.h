/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Shader statistics in shader-db's line format: "PATH - STAGE shader: 12 inst, 96 bytes, ...".

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

struct ShaderId {
   std::string file, stage;
   unsigned repeat = 0; // A file may compile one stage more than once.

   bool operator<(const ShaderId &other) const;
};

// Whichever way the path and the stage are spelled
ShaderId shader_id(std::string_view file, std::string_view stage);

using Counts = std::map<std::string, std::int64_t, std::less<>>;
using Statistics = std::map<ShaderId, Counts>;

// Ignores lines of other kinds, and gives each statistic one name whatever the Mesa release.
// Throws std::runtime_error, naming the line, if a statistic is malformed.
Statistics parse_statistics(std::string_view text);

// The same for a saved file, which must also hold exactly one whole run.
Statistics parse_saved_statistics(std::string_view text);
