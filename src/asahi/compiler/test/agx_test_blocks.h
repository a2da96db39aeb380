/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include "agx_test_version.h"

/* If inlined, GCC 12 warns of an impossible path through util_dynarray. */
ATTRIBUTE_NOINLINE UNUSED static void
agx_test_edge(agx_block *from, agx_block *to)
{
   from->successors[from->successors[0] ? 1 : 0] = to;
   *(agx_block **)util_dynarray_grow(&to->predecessors, agx_block *, 1) = from;
}
