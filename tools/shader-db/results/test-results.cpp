/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include <gmock/gmock.h>

#include "comparison.h"

namespace {

TEST(Statistics, BothReleasesGetTheSameNames)
{
   const Statistics expected = {
      {{"a - b shader: c", "FS"},
       {{"instructions", 5}, {"registers", 7}, {"spills", 1}, {"fills", 2}}}};

   for (
      const char *text :
      {"a - b shader: c - MESA_SHADER_FRAGMENT shader: 5 inst, 7 halfregs, 1:2 spills:fills",
       "Thread 0 took 1 s\r\na - b shader: c - FS shader: 5 instrs, 7 gprs, 1:2 spills:fills\r\n"}) {
      const Statistics parsed = parse_statistics(text);
      ASSERT_EQ(parsed.size(), 1U);
      EXPECT_EQ(parsed.at(expected.begin()->first), expected.begin()->second);
   }
}

TEST(Statistics, RefusesMalformedCount)
{
   EXPECT_THROW(parse_statistics("a - FS shader: 1,000 inst"), std::runtime_error);
   EXPECT_THROW(parse_statistics("a - FS shader: 1.5 inst"), std::runtime_error);
}

TEST(Comparison, MoreThreadsHelpAndMoreInstructionsHurt)
{
   const Comparison comparison(
      parse_statistics("a - FS shader: 10 inst, 512 threads\nb - FS shader: 7 inst, 64 threads\n"
                       "lost - FS shader: 1 inst"),
      parse_statistics("a - FS shader: 12 inst, 640 threads\nb - FS shader: 7 inst, 64 threads\n"
                       "a - FS shader: 1 inst"));
   const std::vector<Total> totals = add_up(comparison.all());

   ASSERT_EQ(totals.size(), 2U);
   EXPECT_EQ(std::tie(totals[0].after, totals[0].affected_after, totals[0].hurt),
             std::tuple(19, 12, 1U));
   EXPECT_EQ(std::tie(totals[1].helped, totals[1].hurt), std::tuple(1U, 0U));
   EXPECT_EQ(comparison.lost.size(), 1U);
   EXPECT_EQ(comparison.gained.size(), 1U);
}

const std::string tail = " threads, 0:0 spills:fills, 3 preamble inst";
const std::string one_run = "a - VS shader: 9 instrs, 64" + tail + "\nb - FS shader: 7 instrs, 64" +
                            tail + "\na - FS shader: 12 instrs, 64" + tail + "\n";

std::string
refusal(const std::string &text)
try {
   parse_saved_statistics(text);
   return "";
} catch (const std::runtime_error &error) {
   return error.what();
}

TEST(SavedStatistics, EveryCutInMidLineIsRefused)
{
   for (std::size_t size = 1; size < one_run.size(); ++size) {
      const std::string cut = one_run.substr(0, size);
      const bool whole = cut.back() == '\n' || one_run[size] == '\n';

      // Alone, a line that ends as Mesa 22.3's do cannot be told from one.
      if (size != one_run.find(", 3 preamble")) {
         EXPECT_THAT(refusal(cut), testing::ContainsRegex(whole ? "^$" : "cut")) << cut;
      }
   }
}

TEST(SavedStatistics, SecondRunIsRefused)
{
   const std::string first_line = one_run.substr(0, one_run.find('\n') + 1);

   EXPECT_THAT(refusal(one_run + one_run), testing::HasSubstr("second run"));
   EXPECT_THAT(refusal(first_line + first_line), testing::HasSubstr("second run"));
   EXPECT_THAT(refusal(one_run + "./b - FS shader: 7 instrs, 64" + tail),
               testing::HasSubstr("second run"));
   EXPECT_THAT(refusal(one_run.substr(0, 28) + one_run), testing::HasSubstr("cut"));
   EXPECT_EQ(refusal(one_run + first_line), "");
}

TEST(SavedStatistics, MovedOrRecasedColumnsAreRefused)
{
   for (const char *line :
        {"64 threads, c - FS shader: 7 instrs, 0:0 spills:fills, 3 preamble inst",
         "c - FS shader: 64 threads, 7 instrs, 0:0 spills:fills",
         "C - FS SHADER: 7 INSTRS, 64 THREADS, 0:0 SPILLS:FILLS"})
      EXPECT_THAT(refusal(one_run + line + "\n"), testing::HasSubstr("line 4: ")) << line;
}

TEST(SavedStatistics, OtherLinesAndSpellingsChangeNothing)
{
   const std::string log = "ATTENTION: default value overridden\n./" + one_run +
                           "a - FS shader: 0:3(1): warning: unused, perhaps\n"
                           "c - compiling VS shader: failed\nThread 0 took 1.5 seconds\n";

   EXPECT_EQ(Comparison(parse_saved_statistics(log), parse_statistics(one_run)).shared.size(), 3U);
   EXPECT_EQ(parse_saved_statistics(log).size(), 3U);
}

TEST(Comparison, SpillsAndScratchHurtAndEveryFigureIsShown)
{
   const auto compare = [](const std::string &after) {
      return Comparison(
         parse_statistics("a - FS shader: 9 inst, 5 alu, 0 scratch, 0:0 spills:fills, 1 novel"),
         parse_statistics("a - FS shader: 9 inst, " + after));
   };

   EXPECT_TRUE(compare("40:0 spills:fills").shared[0].hurt());
   EXPECT_TRUE(compare("16 scratch").shared[0].hurt());

   const Comparison others = compare("6 alu, 2 novel");
   EXPECT_FALSE(others.shared[0].hurt());
   EXPECT_EQ(add_up(others.all()).at(1).hurt, 1U);
   EXPECT_EQ(add_up(others.all()).at(2).name, "novel");
}

} // namespace
