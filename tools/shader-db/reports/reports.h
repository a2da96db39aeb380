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
std::string html_report(const Run &run, const Comparison &comparison);
