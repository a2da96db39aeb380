/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "text.h"

#include <boost/locale/utf.hpp>
#include <fmt/format.h>

std::vector<std::string_view>
split_lines(std::string_view text)
{
   std::vector<std::string_view> lines;

   if (text.starts_with("\xef\xbb\xbf"))
      text.remove_prefix(3);

   while (!text.empty()) {
      lines.push_back(text.substr(0, text.find_first_of("\r\n")));
      text.remove_prefix(lines.back().size());

      if (!text.empty())
         text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
   }

   return lines;
}

std::string
printable(std::string_view text)
{
   std::string result;

   for (const auto *start = text.begin(); start != text.end();) {
      const auto *end = start;
      const auto code = boost::locale::utf::utf_traits<char>::decode(end, text.end());

      if (code < 0x20 || (code >= 0x7f && code < 0xa0) || code > 0x10ffff) {
         result += fmt::format("\\x{:02x}", static_cast<unsigned char>(*start++));
      } else {
         result.append(start, end);
         start = end;
      }
   }

   return result;
}
