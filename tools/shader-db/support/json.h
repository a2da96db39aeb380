/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <nlohmann/json.hpp>

// Allows comments. Copying a value recurses, so nesting is limited. Throws std::exception.
inline nlohmann::json
parse_json(const std::string &text)
{
   const auto limit = [](int depth, nlohmann::json::parse_event_t, const nlohmann::json &) {
      return depth <= 32
                ? true
                : throw std::runtime_error("the JSON is nested past the limit of 32 levels");
   };

   return nlohmann::json::parse(text, limit, true, true);
}
