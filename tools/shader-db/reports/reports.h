/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <string>

#include "results/comparison.h"
#include "results/run.h"

std::string text_report(const Run &run, const Comparison &comparison);
std::string json_report(const Run &run, const Comparison &comparison);

// The page shows the code of these few, if the listings have it.
std::vector<const ShaderPair *> shaders_to_list(const Comparison &comparison);
std::string html_report(const Run &run, const Comparison &comparison,
                        const std::vector<Run::Listing> &listings);
