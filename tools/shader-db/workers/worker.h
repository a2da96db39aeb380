/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <string>

// The socket on which a worker process takes jobs and gives results.
constexpr int worker_socket = 3;

// Loads a Mesa build once, then forks for each job, so that no file can affect another. The first
// result it sends says whether the build loaded. The ISA path may be empty.
int run_worker(const std::string &build_folder, const std::string &isa_path, bool vulkan);
