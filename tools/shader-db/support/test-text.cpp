/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include <gtest/gtest.h>

#include "text.h"

namespace {

TEST(Text, PrintableKeepsAccentsAndEscapesTheRest)
{
   EXPECT_EQ(printable("caf\xc3\xa9 \n\x1b\xe9"), "caf\xc3\xa9 \\x0a\\x1b\\xe9");
}

} // namespace
