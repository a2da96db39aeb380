/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "shader_test.h"

#include <algorithm>
#include <set>
#include <sstream>

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

#include "support/text.h"

namespace {

std::string
without_spaces(std::string_view line)
{
   std::string text(line);
   std::erase_if(text, boost::is_space());
   return text;
}

// The words of a line such as "[vertex shader]", or nothing. GLSL may start a line with a
// subscript, so only the kinds of section that exist are taken for one.
std::string
section_name(std::string_view line)
{
   if (!line.starts_with("["))
      return "";

   std::string name(line.substr(1, line.find(']') - 1));
   const bool is_section = name == "require" || name == "test" || name == "vertex data" ||
                           name == "geometry layout" || name.starts_with("shader ") ||
                           name.contains(" shader") || name.ends_with(" program");
   return is_section ? name : "";
}

void
parse_requirement(ShaderTest &test, std::string_view line)
{
   const std::string text = without_spaces(line.substr(0, line.find('#')));

   if (text.starts_with("GLES") || text.starts_with("GLSLES"))
      test.es = true;

   if (text.starts_with("GLCORE"))
      test.core = true;
   if (text.starts_with("GLSL") && !text.contains("<")) {
      std::istringstream version(text.substr(std::min(text.find_first_of("01234"), text.size())));
      double number = 0;

      // Mesa's captures may say 0.00, which leaves it to the shaders.
      if (!(version >> number) || number >= 10)
         throw BadFile(fmt::format("cannot read the GLSL version in \"{}\"", line.substr(0, 80)));

      test.glsl_version = static_cast<int>(100 * number + 0.1);
   } else if (text == "SSOENABLED" || text == "SEPARABLEPROGRAMENABLED") {
      test.separable = true;
   } else if (text.starts_with("GL_") && text.find_first_of("<=>") == std::string::npos) {
      test.extensions.push_back(text);
   }
}

std::string
passthrough_shader(const ShaderTest &test)
{
   const bool has_in = test.glsl_version >= 130;
   return fmt::format("{} vec4 piglit_vertex;\nvoid main() {{ gl_Position = piglit_vertex; }}\n",
                      has_in ? "in" : "attribute");
}

// Comments can mention the directive without being one.
bool
has_version(std::string_view source)
{
   while (!source.empty()) {
      std::size_t skip = 1;

      if (source.starts_with("//"))
         skip = source.find('\n');
      else if (source.starts_with("/*"))
         skip = std::min(source.find("*/", 2), source.size()) + 2;
      else if (source[0] == '#' && without_spaces(source.substr(0, 40)).starts_with("#version"))
         return true;

      source.remove_prefix(std::min(skip, source.size()));
   }

   return false;
}

// Piglit runs the GLSL that stands beside SPIR-V, unless asked otherwise.
void
prefer_glsl(std::vector<ShaderTest::Section> &sections)
{
   std::set<std::string> unneeded;
   for (const ShaderTest::Section &section : sections)
      unneeded.insert({section.name + " spirv", section.name + " specializations"});

   std::erase_if(sections, [&](const auto &section) { return unneeded.contains(section.name); });
}

} // namespace
ShaderTest
parse_shader_test(std::string_view text)
{
   if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
      throw BadFile("the file is UTF-16; save it as UTF-8");
   if (text.contains('\0'))
      throw BadFile("the file is binary");
   if (text.find_first_not_of(" \t\r\n") == std::string_view::npos)
      throw BadFile("the file is empty");

   ShaderTest test;
   std::string current;
   bool in_code = false;

   for (const std::string_view line : split_lines(text)) {
      if (std::string name = section_name(line); !name.empty()) {
         current = std::move(name);
         in_code = current.contains("shader") || current.ends_with("program");

         if (in_code)
            test.sections.push_back({current, ""});
      } else if (in_code) {
         test.sections.back().source.append(line).push_back('\n');
      } else if (current == "require") {
         parse_requirement(test, line);
      }
   }

   if (test.sections.empty())
      throw BadFile("the file has no shader section, such as [fragment shader]");

   for (ShaderTest::Section &section : test.sections) {
      if (section.name == "vertex shader passthrough")
         section = {"vertex shader", passthrough_shader(test)};

      if (test.glsl_version && section.name.ends_with("shader") && !has_version(section.source)) {
         const char *profile = test.es && test.glsl_version > 100 ? " es" : "";
         section.source.insert(0, fmt::format("#version {}{}\n", test.glsl_version, profile));
      }
   }

   prefer_glsl(test.sections);
   return test;
}
