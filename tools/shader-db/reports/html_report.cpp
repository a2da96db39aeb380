/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// The page is built as a tree of nodes, so no file name can become markup.

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <sstream>

#include <fmt/ranges.h>
#include <pugixml.hpp>

#include "reports.h"
#include "verdict.h"

namespace {

using Node = pugi::xml_node;
using Row = std::vector<std::string>;
using Shaders = std::vector<const ShaderPair *>;

constexpr const char *style = R"(
:root { color-scheme: light dark; font: 14px/1.4 system-ui, sans-serif; }
body { max-width: 92rem; margin: 1.5rem auto; padding: 0 1rem; }
main { display: grid; gap: 0 3rem; grid-template-columns: repeat(auto-fit, minmax(min(36rem, 100%), 1fr)); }
section { overflow-x: auto; }
h1 { margin: 0; font-size: 1.5rem; } h2 { font-size: 1.1rem; margin: 1.5rem 0 .4rem; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .15rem .5rem; text-align: right; border-bottom: 1px solid #8883; }
th:first-child, td:first-child { text-align: left; overflow-wrap: anywhere; min-width: 7.5rem; }
header, details { margin: .6rem 0; padding: .5rem .8rem; border-left: .4rem solid #888; background: #8881; }
.good { border-color: #2e8b57; } .doubtful { border-color: #d99a1b; } .bad { border-color: #d92b2b; background: #d92b2b22; }
ul { margin: .4rem 0 0; padding: 0; list-style: none; } li, summary { overflow-wrap: anywhere; }
summary { font-weight: 600; cursor: pointer; }
.sides { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); }
pre { overflow: auto; max-height: 30rem; font-size: 12px; }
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

void
add_distribution(Node parent, const Shaders &shaders)
{
   const Row labels = {"over 10% fewer", "5 to 10% fewer", "2 to 5% fewer",
                       "under 2% fewer", "unchanged",      "under 2% more",
                       "2 to 5% more",   "5 to 10% more",  "over 10% more"};
   constexpr int unchanged = 4;
   std::vector<unsigned> counts(labels.size());

   for (const ShaderPair *shader : shaders) {
      const double percent = shader->instruction_percent(), size = std::fabs(percent);
      const int distance = (size > 0) + (size >= 2) + (size >= 5) + (size > 10);
      ++counts[percent < 0 ? unchanged - distance : unchanged + distance];
   }

   const Node table = add_table(parent, "Change per shader", {"Instructions", "Shaders", ""});
   const double most = std::max(*std::ranges::max_element(counts), 1U);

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
   const auto end = std::ranges::mismatch(first, last).in1;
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
add_most_helped(Node parent, const Comparison &comparison, std::size_t prefix)
{
   const Node table = add_table(parent, "Most helped", {"Shader", "Change", "In instructions"});

   for (const ShaderPair *shader : comparison.most_changed(10, false))
      add_row(table,
              {shader->id.file.substr(prefix) + " " + shader->id.stage, shader->describe_change(),
               fmt::format("{:+.2f}%", shader->instruction_percent())});
}

Node
add_folded(Node parent, const std::string &summary, bool open)
{
   Node details = add(parent, "details");
   add(details, "summary", summary);

   if (open)
      details.append_attribute("open") = "";
   return details;
}

void
add_list(Node parent, const std::vector<std::string> &items)
{
   const Node list = add(parent, "ul");
   for (const std::string &item : items)
      add(list, "li", item);
}

void
add_verdict(Node parent, const Verdict &verdict)
{
   const auto class_of = [](Verdict::Level level) {
      return std::array{"good", "doubtful", "bad"}.at(static_cast<std::size_t>(level));
   };

   Node header = add(parent, "header");
   header.append_attribute("class") = class_of(verdict.level);
   add(header, "h1", verdict.headline);
   add_list(header, verdict.facts);

   for (const auto &[level, summary, items] : verdict.findings) {
      Node details =
         add_folded(parent, summary, level == Verdict::Level::Bad || items.size() <= 10);
      details.append_attribute("class") = class_of(level);
      add_list(details, items);
   }
}

void
add_losses(Node parent, const Shaders &shaders, std::size_t prefix)
{
   std::vector<std::string> items;

   for (const ShaderPair *shader : shaders) {
      if (const std::string losses = shader->describe_losses(); !losses.empty())
         items.push_back(
            fmt::format("{} {}: {}", shader->id.file.substr(prefix), shader->id.stage, losses));
   }

   if (!items.empty())
      add_list(add_folded(parent, fmt::format("{} hurt in any figure", items.size()), false),
               items);
}

void
add_code(Node parent, const Comparison &comparison, const std::vector<Run::Listing> &listings)
{
   for (const ShaderPair *shader : shaders_to_list(comparison)) {
      Node sides;

      for (const auto &[file, label, side, code] : listings) {
         if (shader_id(file, label) < shader->id || shader->id < shader_id(file, label))
            continue;

         if (!sides) {
            sides = add(add_folded(parent,
                                   fmt::format("Code of {} {}: {}", file, shader->id.stage,
                                               shader->describe_change()),
                                   false),
                        "div");
            sides.append_attribute("class") = "sides";
         }

         add(sides, "pre", fmt::format("{}:\n{}", side_names[side], code));
      }
   }
}

} // namespace

std::vector<const ShaderPair *>
shaders_to_list(const Comparison &comparison)
{
   Shaders shaders = comparison.most_changed(2, true);
   const Shaders helped = comparison.most_changed(2, false);
   shaders.insert(shaders.end(), helped.begin(), helped.end());
   return shaders;
}

std::string
html_report(const Run &run, const Comparison &comparison, const std::vector<Run::Listing> &listings)
{
   pugi::xml_document document;
   Node html = add(document, "html");
   html.append_attribute("lang") = "en";

   const Node head = add(html, "head"), body = add(html, "body");
   add(head, "title", "AGX shader-db comparison");
   add(head, "style", style);

   const Shaders shaders = comparison.all();
   const std::size_t prefix = common_prefix(comparison);
   add_verdict(body, reach_verdict(run, comparison));
   add_losses(body, shaders, prefix);

   const Node main = add(body, "main");
   const Node totals =
      add_table(main, "Totals", {"Statistic", "Before", "After", "Change", "Helped", "Hurt"});
   std::vector<std::string> unchanged;

   for (const Total &total : add_up(shaders)) {
      if (total.helped || total.hurt)
         add_row(totals, total_row(total.name, total));
      else
         unchanged.push_back(total.name);
   }

   if (!unchanged.empty())
      add(totals.parent(), "p", fmt::format("Unchanged: {}", fmt::join(unchanged, ", ")));

   add_distribution(main, shaders);
   add_applications(main, shaders, prefix);
   add_most_helped(main, comparison, prefix);
   add_code(body, comparison, listings);

   std::ostringstream page;
   page << "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n"
           "<meta name=\"viewport\" content=\"width=device-width\">\n";
   html.print(page, "", pugi::format_no_empty_element_tags);
   return page.str();
}
