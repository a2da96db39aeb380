/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <string>
#include <string_view>
#include <vector>

// Splits at LF, CRLF or CR, after dropping a UTF-8 byte-order mark.
std::vector<std::string_view> split_lines(std::string_view text);

// Spells control characters and invalid UTF-8 as \xNN, so that a name stays one line of text.
std::string printable(std::string_view text);
