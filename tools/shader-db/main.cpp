/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <sstream>
#include <thread>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "inputs/find_files.h"
#include "reports/reports.h"
#include "reports/save.h"
#include "results/saved.h"
#include "support/text.h"
#include "workers/environment.h"
#include "workers/run.h"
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
   options.samples = data / "samples";

   app.add_option("PATH", options.paths, ".shader_test files, SPIR-V modules, or folders of them");

   // The last value wins, so that a wrapper can give defaults.
   app.option_defaults()->take_last();

   for (std::size_t side = 0; side < 2; ++side) {
      const std::string flag = std::string("--") + side_names[side];
      app.add_option(flag, plan.sides[side].build, "A Mesa build folder, or a saved result file")
         ->type_name("PATH")
         ->required();
      app.add_option(flag + "-debug", plan.sides[side].debug_flags,
                     "Add to that build's AGX_MESA_DEBUG")
         ->type_name("FLAGS")
         ->join(',');
   }

   app.add_option("--reference", plan.reference.build,
                  "The build that --verify trusts (default: --before)")
      ->type_name("PATH");

   app.add_option("--out", options.out, "Save before.txt and after.txt here")->type_name("DIR");
   app.add_option("--html", options.html, "Write a self-contained report")->type_name("FILE");
   auto *json = app.add_flag("--json", options.json, "Print JSON in place of the table");
   app.add_flag("--verify", plan.verify, "Run the machine code, and compare with the reference's");
   app.add_flag("--show", plan.show, "Print each shader's code before and after")->excludes(json);
   app.add_flag("--time", plan.measure_time, "Time the back end and its constant passes");
   app.add_flag("--fail-on-hurt", options.fail_on_hurt,
                "Fail if a shader is lost, grows, spills more or loses threads");
   app.add_option("-j,--jobs", plan.threads, "Files to compile at once (default: all cores)")
      ->check(CLI::Range(1, 256).description(""));
   app.add_option("--timeout", plan.time_limit, "CPU time limit per file and side (default: 60)")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.001, 1e6).description(""));
   app.add_option("--isa", plan.isa_path, "Mesa's AGX2.xml, for --verify and --show")
      ->type_name("FILE");
   app.add_option("--samples", options.samples, "Shaders to use when no PATH is given")
      ->type_name("DIR");
   app.footer("Exit status: 0 success, 1 --verify failed, 2 error, 3 --fail-on-hurt.");
}

// The files to write for each side, and then the report's. A path is empty if there is none.
std::array<fs::path, 3>
prepare_outputs(const Options &options, const std::array<std::string, 2> &sources)
{
   std::vector<std::string> in_use = {sources[0], sources[1], options.plan.isa_path};
   std::array<fs::path, 3> outputs = {"", "", options.html};

   for (const Input &input : options.plan.inputs) {
      in_use.insert(in_use.end(), input.begin(), input.end());

      if (is_spirv(input.front()))
         in_use.push_back(settings_path(input.front()));
   }

   for (std::size_t side = 0; side < 2 && !options.out.empty(); ++side) {
      const fs::path path = fs::path(options.out) / fmt::format("{}.txt", side_names[side]);

      // A side that was read from its own file is already saved.
      if (std::error_code missing; !fs::equivalent(path, sources[side], missing))
         outputs[side] = path;
   }

   for (const fs::path &output : outputs) {
      if (!output.empty()) {
         prepare_to_save(output, in_use);
         in_use.push_back(output);
      }
   }

   return outputs;
}

std::string
describe_origin(const Configuration &side, const std::string &source)
{
   if (side.build.empty())
      return source;

   const std::string commit = MesaBuild(side.build).commit;
   return source + (commit.empty() ? "" : " at commit " + commit) +
          (side.debug_flags.empty() ? "" : " with " + side.debug_flags);
}

// Compiles again the few files whose code the page shows.
std::vector<Run::Listing>
list_most_changed(Plan plan, const Comparison &comparison)
{
   const std::vector<const ShaderPair *> shaders = shaders_to_list(comparison);
   const auto unwanted = [&](const Input &input) {
      return std::ranges::none_of(shaders, [&](const ShaderPair *shader) {
         return std::ranges::any_of(input, [&](const std::string &file) {
            return shader->id.file.starts_with(shader_id(file, "").file);
         });
      });
   };

   std::erase_if(plan.inputs, unwanted);
   plan.show = true;
   plan.verify = plan.measure_time = false;
   return fs::exists(plan.isa_path) ? run(plan).listings : std::vector<Run::Listing>();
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

      saved[side] = read_saved_results(sources[side], side_names[side]);
      plan.sides[side].build.clear();
   }

   if (saved[0].empty() || saved[1].empty())
      plan.inputs =
         find_inputs(options.paths.empty() ? std::vector{options.samples} : options.paths);
   else if (!options.paths.empty())
      throw std::runtime_error("both sides are saved results, so there is nothing to compile");

   // Whatever promotion the reference does is under suspicion too.
   plan.reference = {plan.reference.build.empty() ? sources[0] : plan.reference.build, "nopromote"};
   const std::array<fs::path, 3> outputs = prepare_outputs(options, sources);

   if (!plan.inputs.empty())
      fmt::print(stderr, "{}", describe_environment());

   Run results = run(plan);

   for (std::size_t side = 0; side < 2; ++side) {
      results.lines[side] += saved[side];
      results.origins[side] = describe_origin(plan.sides[side], sources[side]);
   }

   const Comparison comparison(parse_statistics(results.lines[0]),
                               parse_statistics(results.lines[1]));
   const bool any =
      !comparison.shared.empty() || !comparison.lost.empty() || !comparison.gained.empty();
   std::map<fs::path, std::string> files;

   for (std::size_t i = 0; i < outputs.size() && any; ++i) {
      if (!outputs[i].empty())
         files[outputs[i]] =
            i < 2 ? results.lines[i]
                  : html_report(results, comparison, list_most_changed(plan, comparison));
   }

   // If either of these fails, the other still keeps the work.
   try {
      print((options.json ? json_report : text_report)(results, comparison));
   } catch (const std::system_error &) {
      save(files);
      throw;
   }

   save(files);

   if (results.verification && results.verification->failed())
      return Differed;
   if (!any)
      throw std::runtime_error("no shader compiled");
   if (results.verification && results.verification->agreed == 0)
      throw std::runtime_error("no shader could be judged");

   const bool regressed = !comparison.lost.empty() ||
                          std::ranges::any_of(comparison.shared, [](const ShaderPair &shader) {
                             return shader.hurt();
                          });
   return options.fail_on_hurt && regressed ? Regressed : Success;
}

} // namespace

int
main(int argc, char **argv)
try {
   const std::string first = argc == 4 ? argv[1] : "";
   if (first == "--worker" || first == "--vulkan-worker")
      return run_worker(argv[2], argv[3], first != "--worker");

   // A worker's death, or a closed pipe, should be reported.
   std::signal(SIGPIPE, SIG_IGN);
   CLI::App app("Compares what two builds of Mesa's AGX compiler make of the same shaders.",
                "agx-shader-db");
   Options options;
   describe(app, options);

   try {
      app.parse(argc, argv);
   } catch (const CLI::ParseError &error) {
      std::ostringstream help;
      const bool failed = app.exit(error, help);
      print(help.str());
      return failed ? Error : Success;
   }
   return compare(options);
} catch (const std::exception &error) {
   std::fflush(stdout);
   std::fprintf(stderr, "agx-shader-db: %s\n", printable(error.what()).c_str());
   return Error;
}
