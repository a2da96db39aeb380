/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include <gtest/gtest.h>

#include "shader_test.h"

namespace {

const std::string minimal = "[require]\nGLSL >= 1.30\n\n[fragment shader]\nvoid main() {}\n";

std::string
first_source(const std::string &text)
{
   return parse_shader_test(text).sections.at(0).source;
}

TEST(ShaderTest, RequirementImpliesVersion)
{
   EXPECT_EQ(first_source(minimal), "#version 130\nvoid main() {}\n");
   EXPECT_EQ(first_source("[require]\nGLSL ES >= 3.00\n[vertex shader]\n"), "#version 300 es\n");
   EXPECT_EQ(first_source("[require]\nGLSL ES >= 1.00\n[vertex shader]\n"), "#version 100\n");
}

TEST(ShaderTest, CapturedVersionZeroImpliesNothing)
{
   EXPECT_EQ(first_source("[require]\nGLSL >= 0.00\n\n[vertex shader]\nx\n"), "x\n");
}

TEST(ShaderTest, OnlyARealDirectiveCountsAsAVersion)
{
   EXPECT_EQ(first_source("[require]\nGLSL >= 1.30\n[vertex shader]\n # version 120\n"),
             " # version 120\n");
   EXPECT_EQ(first_source(minimal + "// #version 120\n/* #version */\n").rfind("#version 130"), 0U);
}

TEST(ShaderTest, LineEndingsAndByteOrderMarkChangeNothing)
{
   for (const char *ending : {"\r\n", "\r"}) {
      std::string text = "\xef\xbb\xbf";
      for (const char c : minimal)
         text += c == '\n' ? ending : std::string(1, c);

      EXPECT_EQ(first_source(text), first_source(minimal));
   }
}

TEST(ShaderTest, DataAndCommandsAreNotCode)
{
   const ShaderTest test = parse_shader_test(
      "# comment\n" + minimal + "[vertex data]\na/float/1\n[test] # go\ndraw rect 0 0 1 1\n");

   ASSERT_EQ(test.sections.size(), 1U);
   EXPECT_EQ(test.sections[0].source, first_source(minimal));
}

TEST(ShaderTest, SubscriptAtStartOfLineIsCode)
{
   EXPECT_EQ(first_source("[vertex shader]\nx = a\n[2];\n"), "x = a\n[2];\n");
}

TEST(ShaderTest, PassthroughBecomesAVertexShader)
{
   const ShaderTest test = parse_shader_test("[vertex shader passthrough]\n" + minimal);

   EXPECT_EQ(test.sections[0].name, "vertex shader");
   EXPECT_EQ(test.sections[0].source.rfind("#version 130\nin vec4 piglit_vertex;"), 0U);
}

TEST(ShaderTest, ReadsExtensionsButNotLimits)
{
   const ShaderTest test = parse_shader_test("[require]\n  GL_ARB_a # why\n!GL_ARB_b\nSSO ENABLED\n"
                                             "GL_MAX_VERTEX_ATTRIBS >= 4\n[vertex shader]\n");

   EXPECT_EQ(test.extensions, std::vector<std::string>{"GL_ARB_a"});
   EXPECT_TRUE(test.separable);
}

TEST(ShaderTest, RefusesVersionItCannotRead)
{
   EXPECT_THROW(parse_shader_test("[require]\nGLSL >= new\n[vertex shader]\n"), BadFile);
}

} // namespace
