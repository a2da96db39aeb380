/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "inputs/find_files.h"
#include "reports/reports.h"
#include "reports/save.h"
#include "support/text.h"
#include "workers/worker.h"

namespace fs = std::filesystem;

namespace {

enum ExitCode { Success = 0, Differed = 1, Error = 2, Regressed = 3 };

struct Options {
   Plan plan;
   std::vector<std::string> paths;
   std::string samples, out, html;
   bool json = false, fail_on_hurt = false;
};

void
describe(CLI::App &app, Options &options)
{
   const fs::path data = fs::read_symlink("/proc/self/exe").parent_path() / DATA_FROM_BINDIR;
   Plan &plan = options.plan;
   plan.isa_path = data / "AGX2.xml";
   plan.threads = std::max(std::thread::hardware_concurrency(), 1U);
   options.samples = data / "shaders";

   app.add_option("PATH", options.paths, ".shader_test files, or folders of them");

   // The last value wins, so that a wrapper can give defaults.
   app.option_defaults()->take_last();

   for (std::size_t side = 0; side < 2; ++side) {
      const std::string flag = std::string("--") + side_names[side];
      app.add_option(flag, plan.sides[side].build, "A Mesa build folder, or a saved result file")
         ->type_name("PATH")
         ->required();
      app.add_option(flag + "-debug", plan.sides[side].debug_flags, "AGX_MESA_DEBUG for that build")
         ->type_name("FLAGS");
   }

   app.add_option("--out", options.out, "Save before.txt and after.txt here")->type_name("DIR");
   app.add_option("--html", options.html, "Write a self-contained report")->type_name("FILE");
   auto *json = app.add_flag("--json", options.json, "Print JSON in place of the table");
   app.add_flag("--verify", plan.verify, "Run the machine code, and compare with nopromote");
   app.add_flag("--show", plan.show, "Print each shader's code before and after")->excludes(json);
   app.add_flag("--time", plan.measure_time, "Time the back end and its constant passes");
   app.add_flag("--fail-on-hurt", options.fail_on_hurt,
                "Fail if a shader is lost, grows or loses threads");
   app.add_option("-j,--jobs", plan.threads, "Files to compile at once (default: all cores)")
      ->check(CLI::Range(1, 256).description(""));
   app.add_option("--timeout", plan.time_limit, "Time limit per file and side (default: 60)")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.001, 1e6).description(""));
   app.add_option("--isa", plan.isa_path, "Mesa's AGX2.xml, for --verify and --show")
      ->type_name("FILE");
   app.add_option("--samples", options.samples, "Shaders to use when no PATH is given")
      ->type_name("DIR");
   app.footer("Exit status: 0 success, 1 --verify found a difference, 2 error, 3 --fail-on-hurt.");
}

std::string
read_saved_results(const std::string &path)
{
   std::ifstream file(path, std::ios::binary);
   if (!file)
      throw std::system_error(errno, std::generic_category(), "cannot read " + path);

   std::ostringstream text;
   text << file.rdbuf();

   if (text.str().find('\0') != std::string::npos)
      throw std::runtime_error(path + " is binary or UTF-16; results must be UTF-8 text");
   if (text.str().find(" shader: ") == std::string::npos)
      throw std::runtime_error(path + " has no line of the form \"PATH - STAGE shader: ...\"");

   return text.str();
}

Statistics
parse_side(const std::string &name, const std::string &lines)
try {
   return parse_statistics(lines);
} catch (const std::runtime_error &error) {
   throw std::runtime_error(name + ", " + error.what());
}

ExitCode
compare(Options options)
{
   Plan &plan = options.plan;
   const std::array<std::string, 2> sources = {plan.sides[0].build, plan.sides[1].build};
   std::array<std::string, 2> saved;

   for (std::size_t side = 0; side < 2; ++side) {
      if (fs::is_directory(sources[side]))
         continue;
      if (plan.verify || plan.show)
         throw std::runtime_error("--verify and --show need two build folders");

      saved[side] = read_saved_results(sources[side]);
      plan.sides[side].build.clear();
   }

   if (saved[0].empty() || saved[1].empty())
      plan.files =
         find_shader_tests(options.paths.empty() ? std::vector{options.samples} : options.paths);
   else if (!options.paths.empty())
      throw std::runtime_error("both sides are saved results, so there is nothing to compile");

   const std::array<fs::path, 2> result_paths = {fs::path(options.out) / "before.txt",
                                                 fs::path(options.out) / "after.txt"};
   if (!options.out.empty())
      prepare_to_save(result_paths[0]);
   if (!options.html.empty())
      prepare_to_save(options.html);

   Run results = run(plan);
   results.lines[0] += saved[0];
   results.lines[1] += saved[1];

   const Comparison comparison(parse_side(sources[0], results.lines[0]),
                               parse_side(sources[1], results.lines[1]));
   fmt::print("{}", (options.json ? json_report : text_report)(results, comparison));

   if (comparison.shared.empty() && comparison.lost.empty() && comparison.gained.empty())
      throw std::runtime_error("no shader compiled");

   std::map<fs::path, std::string> files;
   if (!options.out.empty())
      files = {{result_paths[0], results.lines[0]}, {result_paths[1], results.lines[1]}};
   if (!options.html.empty())
      files[options.html] = html_report(results, comparison);
   save(files);

   if (results.verification && !results.verification->differences.empty())
      return Differed;
   if (results.verification && results.verification->agreed == 0)
      throw std::runtime_error("no shader could be judged");

   const bool regressed = !comparison.lost.empty() ||
                          std::any_of(comparison.shared.begin(), comparison.shared.end(),
                                      [](const ShaderPair &shader) { return shader.hurt(); });
   return options.fail_on_hurt && regressed ? Regressed : Success;
}

} // namespace

int
main(int argc, char **argv)
try {
   if (argc == 4 && argv[1] == std::string("--worker"))
      return run_worker(argv[2], argv[3]);

   CLI::App app("Compares what two builds of Mesa's AGX compiler make of the same shaders.",
                "agx-shader-db");
   Options options;
   describe(app, options);

   try {
      app.parse(argc, argv);
   } catch (const CLI::ParseError &error) {
      return app.exit(error) ? Error : Success;
   }

   // A worker's death should be reported, not shared.
   std::signal(SIGPIPE, SIG_IGN);
   return compare(options);
} catch (const std::exception &error) {
   std::fflush(stdout);
   std::fprintf(stderr, "agx-shader-db: %s\n", printable(error.what()).c_str());
   return Error;
}
