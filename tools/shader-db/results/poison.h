/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Where a shader's result is undefined, two right compilers may disagree.

#pragma once

#include "job/job.h"

bool any_trial_differs(const Result &reference, const Result &candidate);

// Makes undefined in the reference whatever is so in its poisoned build, on the same trials.
void copy_poison(const Result &poisoned, Result &reference);
