/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "checker/lane.h"
#include "frontends/observer.h"

// What the hardware would start the last draw's main shader with, after running its preamble, whose
// reads of tables are added to the set. Throws checker::Halt if the preamble does not finish.
checker::Launch observed_launch(const checker::Isa &isa, Stage stage, unsigned seed,
                                checker::TableReads &reads);
