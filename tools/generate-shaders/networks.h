/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <string>

// GLSL for a 3x3 convolution layer with random weights, like those of video upscalers. It takes
// some groups of four channels to as many.

// A fragment shader that computes one group, chosen by where it is in a wide texture
std::string fp32_layer(unsigned seed, unsigned groups);

// A compute shader that computes every group, from a tile in shared memory
std::string fp16_layer(unsigned seed, unsigned groups);
