/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Every statistic that the tool knows. The parser, the reports and the gate follow from this.

#pragma once

#include <algorithm>
#include <array>
#include <string_view>

struct Figure {
   enum Trait {
      MoreIsBetter = 1,
      Gates = 2,    // --fail-on-hurt fails if it gets worse. The others are means to an end.
      EndsLine = 4, // Some Mesa, or some version of this tool, writes it last.
   };

   std::string_view name;
   unsigned traits = 0;
   std::array<std::string_view, 2> synonyms{};

   bool is(Trait trait) const { return traits & trait; }
};

namespace figure {

constexpr Figure instructions = {"instructions", Figure::Gates, {"inst", "instrs"}};
constexpr Figure threads = {"threads", Figure::Gates | Figure::MoreIsBetter};
constexpr Figure constant_moves = {"constant moves"};
constexpr Figure forced_moves = {"forced moves"};
constexpr Figure avoidable_moves = {"avoidable moves"};

} // namespace figure

// In the order of the table's rows
constexpr std::array<Figure, 22> figures = {{
   figure::instructions,
   {"alu"},
   {"fscib"},
   {"ic"},
   {"bytes", 0, {"code size"}},
   {"code bytes", Figure::EndsLine},
   {"table bytes"},
   {"registers", 0, {"halfregs", "gprs"}},
   {"uniforms"},
   figure::threads,
   {"loops"},
   {"loads"},
   {"scratch", Figure::Gates},
   {"spills", Figure::Gates},
   {"fills", Figure::EndsLine},
   {"preamble inst", Figure::EndsLine, {"preamble instructions"}},
   {"constant halves", Figure::EndsLine},
   figure::constant_moves,
   {"constant moves in loops"},
   figure::forced_moves,
   figure::avoidable_moves,
   {"weighted avoidable moves"},
}};

// By any of its names. Of one that a newer Mesa reports, less is taken to be better.
constexpr Figure
find_figure(std::string_view name)
{
   for (const Figure &known : figures) {
      if (name == known.name || name == known.synonyms[0] || name == known.synonyms[1])
         return known;
   }

   return {name};
}

inline bool
is_known_figure(std::string_view name)
{
   return std::ranges::any_of(figures, [&](const Figure &known) { return known.name == name; });
}
