/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "figures.h"
#include "statistics.h"

struct Total {
   std::string name;
   std::int64_t before = 0, after = 0, affected_before = 0, affected_after = 0;
   unsigned helped = 0, hurt = 0;
};

struct ShaderPair {
   ShaderId id;
   Counts before, after;

   // After minus before, or 0 if either side lacks the statistic
   std::int64_t change(const Figure &figure) const;

   // Did any figure that gates get worse?
   bool hurt() const;

   // Of the figures that gate, such as "+2 instructions, +0 threads, +40 spills"
   std::string describe_change() const;

   // Likewise of every figure that got worse, whether it gates or not
   std::string describe_losses() const;

   double instruction_percent() const;
};

struct Comparison {
   Comparison(const Statistics &before, Statistics after);

   std::vector<const ShaderPair *> all() const;

   // Of those that got longer, or of those that got shorter
   std::vector<const ShaderPair *> most_changed(std::size_t count, bool longer) const;

   std::vector<ShaderPair> shared;
   std::vector<ShaderId> lost, gained;
};

// A row for each statistic that both sides report
std::vector<Total> add_up(const std::vector<const ShaderPair *> &shaders);

// Such as "-2.48%"
std::string percent_change(double before, double after);
