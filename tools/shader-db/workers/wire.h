/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Carries jobs and results between processes.

#pragma once

#include <optional>

#include "job/job.h"

// These return false, or nothing, once the other end has gone.
bool send(int fd, const Job &job);
bool send(int fd, const Result &result);
std::optional<Job> receive_job(int fd);
std::optional<Result> receive_result(int fd);
