/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <cstdint>
#include <set>
#include <utility>
#include <vector>

// A struct's type, and the index of a member
using Members = std::set<std::pair<std::uint32_t, std::uint32_t>>;

// The integer members of blocks from which a valid module makes pointers
Members find_addresses(const std::vector<std::uint32_t> &words);
