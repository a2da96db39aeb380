/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// The page is built as a tree of nodes, so no file name can become markup.

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <sstream>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "reports.h"
#include "support/text.h"

namespace {

using Node = pugi::xml_node;
using Row = std::vector<std::string>;
using Shaders = std::vector<const ShaderPair *>;

constexpr const char *style = R"(
:root { color-scheme: light dark; font: 14px/1.4 system-ui, sans-serif; }
body { max-width: 92rem; margin: 1.5rem auto; padding: 0 1rem; }
main { display: grid; gap: 0 3rem; grid-template-columns: repeat(auto-fit, minmax(min(36rem, 100%), 1fr)); }
section { overflow-x: auto; }
h1 { margin-bottom: 0; } h2 { font-size: 1.1rem; margin: 1.5rem 0 .4rem; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .15rem .5rem; text-align: right; border-bottom: 1px solid #8883; }
th:first-child, td:first-child, .prose td, .prose th { text-align: left; overflow-wrap: anywhere; }
.bar { width: 55%; } .bar div { height: .9rem; background: #888; }
.bar .helped { background: #2a7ab9; } .bar .hurt { background: #d9622b; }
)";

Node
add(Node parent, const char *tag, const std::string &text = "")
{
   Node node = parent.append_child(tag);
   if (!text.empty())
      node.text() = text.c_str();
   return node;
}

Node
add_row(Node table, const Row &cells, const char *tag = "td")
{
   const Node row = add(table, "tr");
   for (const std::string &cell : cells)
      add(row, tag, cell);
   return row;
}

Node
add_table(Node parent, const std::string &title, const Row &headings)
{
   const Node section = add(parent, "section");
   add(section, "h2", title);
   const Node table = add(section, "table");
   add_row(table, headings, "th");
   return table;
}

Row
total_row(const std::string &label, const Total &total)
{
   return {label,
           std::to_string(total.before),
           std::to_string(total.after),
           percent_change(static_cast<double>(total.before), static_cast<double>(total.after)),
           std::to_string(total.helped),
           std::to_string(total.hurt)};
}

double
instruction_percent(const ShaderPair &shader)
{
   const std::int64_t change = shader.change(figure::instructions);
   return change ? 100.0 * static_cast<double>(change) /
                      std::max(
                         static_cast<double>(shader.before.find(figure::instructions.name)->second),
                         1.0)
                 : 0;
}

void
add_distribution(Node parent, const Shaders &shaders)
{
   const Row labels = {"over 10% fewer", "5 to 10% fewer", "2 to 5% fewer",
                       "under 2% fewer", "unchanged",      "under 2% more",
                       "2 to 5% more",   "5 to 10% more",  "over 10% more"};
   constexpr int unchanged = 4;
   std::vector<unsigned> counts(labels.size());

   for (const ShaderPair *shader : shaders) {
      const double percent = instruction_percent(*shader), size = std::fabs(percent);
      const int distance = (size > 0) + (size >= 2) + (size >= 5) + (size > 10);
      ++counts[percent < 0 ? unchanged - distance : unchanged + distance];
   }

   const Node table = add_table(parent, "Change per shader", {"Instructions", "Shaders", ""});
   const double most = std::max(*std::max_element(counts.begin(), counts.end()), 1U);

   for (std::size_t i = 0; i < labels.size(); ++i) {
      Node cell = add(add_row(table, {labels[i], std::to_string(counts[i])}), "td");
      Node bar = add(cell, "div");
      cell.append_attribute("class") = "bar";
      bar.append_attribute("class") = i < unchanged ? "helped" : i > unchanged ? "hurt" : "";
      bar.append_attribute("style") = fmt::format("width:{:.1f}%", 100 * counts[i] / most).c_str();
   }
}

// The length of the folders that all the paths start with
std::size_t
common_prefix(const Comparison &comparison)
{
   if (comparison.shared.empty())
      return 0;

   const std::string &first = comparison.shared.front().id.file;
   const std::string &last = comparison.shared.back().id.file;
   const auto end = std::mismatch(first.begin(), first.end(), last.begin(), last.end()).first;
   return std::string(first.begin(), end).rfind('/') + 1;
}

void
add_applications(Node parent, const Shaders &shaders, std::size_t prefix)
{
   std::map<std::string, Shaders> applications;

   for (const ShaderPair *shader : shaders) {
      const std::string folder =
         std::filesystem::path(shader->id.file.substr(prefix)).parent_path();
      applications[folder.empty() ? "." : folder].push_back(shader);
   }

   const Node table = add_table(parent, "Instructions per application",
                                {"Folder", "Before", "After", "Change", "Helped", "Hurt"});

   for (const auto &[folder, members] : applications) {
      for (const Total &total : add_up(members)) {
         if (total.name == figure::instructions.name)
            add_row(table, total_row(folder, total));
      }
   }
}

void
add_ranking(Node parent, Shaders shaders, std::size_t prefix, bool hurt)
{
   constexpr unsigned most_rows = 10;
   const Node table = add_table(parent, hurt ? "Most hurt" : "Most helped",
                                {"Shader", "Change", "In instructions"});

   std::stable_sort(shaders.begin(), shaders.end(), [&](const auto *a, const auto *b) {
      return instruction_percent(*(hurt ? b : a)) < instruction_percent(*(hurt ? a : b));
   });

   unsigned rows = 0;

   for (const ShaderPair *shader : shaders) {
      if ((hurt ? shader->hurt() : shader->change(figure::instructions) < 0) &&
          rows++ < most_rows) {
         add_row(table, {shader->id.file.substr(prefix) + " " + shader->id.stage,
                         shader->describe_change(),
                         fmt::format("{:+.2f}%", instruction_percent(*shader))});
      }
   }

   if (!rows)
      add_row(table, {"None", "", ""});
}

void
add_left_out(Node parent, const Run &run, const Comparison &comparison)
{
   std::vector<Row> rows;

   if (run.verification) {
      for (const auto &[file, stage, input, detail] : run.verification->differences)
         rows.push_back(
            {file, "different", printable(fmt::format("{}, {}: {}", stage, input, detail))});
   }

   for (const ShaderId &id : comparison.lost)
      rows.push_back({id.file, "lost", id.stage});
   for (const ShaderId &id : comparison.gained)
      rows.push_back({id.file, "gained", id.stage});
   for (const auto &[file, side, status, cause] : run.problems)
      rows.push_back({file, fmt::format("{} ({})", to_string(status), side), cause});

   if (rows.empty())
      return;

   Node table = add_table(parent, "Files that need a look", {"File", "Outcome", "Detail"});
   table.append_attribute("class") = "prose";

   for (const Row &row : rows)
      add_row(table, row);
}

} // namespace

std::string
html_report(const Run &run, const Comparison &comparison)
{
   pugi::xml_document document;
   Node html = add(document, "html");
   html.append_attribute("lang") = "en";

   const Node head = add(html, "head"), body = add(html, "body");
   add(head, "title", "AGX shader-db comparison");
   add(head, "style", style);
   add(body, "h1", "AGX shader-db comparison");

   std::string summary =
      fmt::format("{} shaders compiled on both sides, {} lost, {} gained.",
                  comparison.shared.size(), comparison.lost.size(), comparison.gained.size());
   if (run.verification) {
      summary +=
         fmt::format(" Verified: {} agreed, {} differed, {} unjudged.", run.verification->agreed,
                     run.verification->differences.size(), run.verification->unjudged_count());
   }
   add(body, "p", summary);

   const Node main = add(body, "main");
   const Shaders shaders = comparison.all();
   const std::size_t prefix = common_prefix(comparison);

   const Node totals =
      add_table(main, "Totals", {"Statistic", "Before", "After", "Change", "Helped", "Hurt"});
   for (const Total &total : add_up(shaders))
      add_row(totals, total_row(total.name, total));

   add_distribution(main, shaders);
   add_applications(main, shaders, prefix);

   const Node rankings = add(main, "div");
   add_ranking(rankings, shaders, prefix, false);
   add_ranking(rankings, shaders, prefix, true);
   add_left_out(body, run, comparison);

   std::ostringstream page;
   page << "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n"
           "<meta name=\"viewport\" content=\"width=device-width\">\n";
   html.print(page, "", pugi::format_no_empty_element_tags);
   return page.str();
}
