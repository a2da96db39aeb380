/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "agx_compiler.h"
#include "agx_observer.h"

/* Finds the moves that a uniform could replace. Needs SSA form. */
void agx_find_avoidable_moves(agx_context *ctx);

/* Counts those, and all moves of constants. Needs allocated registers. */
void agx_report_constant_moves(agx_context *ctx, struct agx_slot_range constants);
