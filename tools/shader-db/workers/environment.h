/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Mesa reads dozens of variables, driconf's options among them, so a worker inherits only a few.

#pragma once

#include <string>
#include <vector>

#include "inputs/mesa_build.h"

// As NAME=VALUE
std::vector<std::string> worker_environment(const MesaBuild &build, const std::string &debug_flags);

// A line for each of the user's variables that is meant for Mesa, saying what becomes of it
std::string describe_environment();
