#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <nlohmann/json.hpp>

#include "build_systems/options/discover.hpp"
#include "build_systems/options/draft_text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "model/notation.hpp"
#include "sampling/scope.hpp"
#include "sampling/t_wise.hpp"
#include "support/shell_word.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

constexpr const char* model_file_name = "features.uvl";

struct InitArguments {
  std::string folder = ".";
  std::string system;
  bool force = false;
  bool no_tests = false;
  build_systems::OptionSearch search;
};

/// What the next commands will cost on one processor, going by the trial.
struct Estimate {
  std::size_t configurations = 0;
  double scan_seconds = 0;
  double hunt_seconds = 0;
};

Estimate estimate_of(const build_systems::Draft& draft, const build_systems::Trial& trial,
                     const std::stop_token& stop) {
  // A scan of a project without faults usually costs 2 to 11 builds; see docs/figures.md.
  constexpr double builds_of_a_scan = 8;
  constexpr std::size_t obvious_products = 3;
  Cnf cnf = encode(draft.model);
  for (const auto& [literal, reason] : draft.pins) cnf.clauses.push_back({literal});
  std::vector<FeatureId> features = sampling::features_to_cover(draft.model, sampling::Scope::concrete);
  std::erase_if(features, [&](FeatureId feature) { return !draft.varies(feature); });
  constexpr std::size_t most_sampled = 3000;
  features.resize(std::min(features.size(), most_sampled));
  const std::size_t rows = sampling::sample_t_wise(cnf, {2, features}, {.steps = 0, .stop = stop}).rows.size();
  const std::size_t configurations = rows + (features.size() > 2 ? obvious_products : 0);
  const double scan = builds_of_a_scan * trial.build.seconds;
  return {configurations, scan,
          scan + static_cast<double>(configurations) * (trial.build.seconds + trial.test_seconds)};
}

std::string rough_time(double seconds) {
  constexpr double minute = 60;
  if (seconds < 2 * minute) return counted(static_cast<std::size_t>(std::ceil(seconds)), "second");
  if (seconds < 2 * minute * minute) return counted(static_cast<std::size_t>(std::round(seconds / minute)), "minute");
  return counted(static_cast<std::size_t>(std::round(seconds / minute / minute)), "hour");
}

void print_trial(const build_systems::Trial& trial, const Estimate& estimate) {
  if (!trial.build.passed()) {
    const std::string why = toolchain::signature_of(trial.build);
    return fmt::print("The defaults do not build, which a hunt will report:\n  {}\n",
                      why.empty() ? toolchain::ending_of(trial.build) : why);
  }
  fmt::print("The defaults build in {}.", rough_time(trial.build.seconds));
  if (trial.tests > 0)
    fmt::print(" Of {}, {} ran and {} failed.", counted(trial.tests, "test"), trial.tests_run,
               trial.failed_tests.size());
  if (!trial.failed_tests.empty()) fmt::print("\n  {}", some_of(trial.failed_tests, "\n  "));
  fmt::print("\nOn one processor a scan will take about {}, and a hunt of about {} {}. Each fault adds to that.\n",
             rough_time(estimate.scan_seconds), counted(estimate.configurations, "configuration"),
             rough_time(estimate.hunt_seconds));
}

nlohmann::ordered_json draft_json(const build_systems::Discovery& found, const Estimate& estimate,
                                  const Strings& files) {
  const auto& [draft, trial] = found;
  const auto list = [](const std::vector<build_systems::Remark>& remarks, const char* key) {
    auto items = nlohmann::ordered_json::array();
    for (const build_systems::Remark& remark : remarks)
      items.push_back({{key, remark.subject}, {"reason", remark.reason}});
    return items;
  };
  Strings features;
  for (const Feature& feature : draft.model.features()) {
    if (!feature.abstract) features.push_back(feature.name);
  }
  Strings constraints;
  for (const Constraint& constraint : draft.model.constraints)
    constraints.push_back(to_text(draft.model, constraint.formula));
  return {{"system", draft.build.system},
          {"source", draft.build.source.string()},
          {"files", files},
          {"features", features},
          {"constraints", constraints},
          {"tests", draft.has_tests},
          {"pinned", list(build_systems::pins_of(draft), "literal")},
          {"ignored", list(draft.ignored, "name")},
          {"left_out", list(draft.left_out, "name")},
          {"guesses", draft.guesses},
          {"headers", draft.build.headers},
          {"check",
           {{"builds", trial.build.passed()},
            {"signature", toolchain::signature_of(trial.build)},
            {"seconds", trial.build.seconds},
            {"tests", trial.tests},
            {"tests_run", trial.tests_run},
            {"failed_tests", trial.failed_tests}}},
          {"estimate",
           {{"configurations", estimate.configurations},
            {"scan_seconds", estimate.scan_seconds},
            {"hunt_seconds", estimate.hunt_seconds}}}};
}

void print_remarks(std::string_view title, const std::vector<build_systems::Remark>& remarks, std::string_view file) {
  constexpr std::size_t most = 12;
  if (!remarks.empty()) fmt::print("{}:\n", title);
  for (const build_systems::Remark& remark : std::span(remarks).first(std::min(most, remarks.size())))
    fmt::print("  {}: {}\n", remark.subject, remark.reason);
  if (remarks.size() > most) fmt::print("  and {} more, in {}\n", remarks.size() - most, file);
}

void print_draft(const build_systems::Discovery& found, const Estimate& estimate, const Strings& files,
                 const std::string& folder) {
  const build_systems::Draft& draft = found.draft;
  const std::size_t features = std::ranges::count(draft.model.features(), false, &Feature::abstract);
  fmt::print("Found {} and {} in the {} project{}.\n", counted(features, "feature"),
             counted(draft.model.constraints.size(), "constraint"), draft.build.system,
             draft.build.source == "." ? "" : " in " + draft.build.source.string() + '/');
  print_remarks("Pinned", build_systems::pins_of(draft), project::project_file_name);
  print_remarks("Left to the build system", draft.ignored, project::project_file_name);
  print_remarks("Left out", draft.left_out, model_file_name);
  if (!draft.guesses.empty()) fmt::print("Guessed:\n  {}\n", fmt::join(draft.guesses, "\n  "));
  print_trial(found.trial, estimate);
  fmt::print("Wrote {}. A hunt will {}.\nNext: faultline hunt{}\n", fmt::join(files, " and "),
             draft.has_tests ? "build the project and run its tests" : "judge only builds",
             folder == "." ? "" : " " + shell_word(folder));
}

ExitStatus run_init(InitArguments& arguments, const Context& context) {
  const std::filesystem::path folder = arguments.folder;
  if (!std::filesystem::is_directory(folder))
    throw InputError(fmt::format("there is no folder '{}'", arguments.folder), "name the project's top folder");
  Strings files{(folder / model_file_name).lexically_normal(),
                (folder / project::project_file_name).lexically_normal()};
  for (const std::string& file : files) {
    if (!arguments.force && std::filesystem::exists(std::filesystem::symlink_status(file)))
      throw InputError(fmt::format("'{}' exists", file), "give --force to replace it");
  }
  build_systems::OptionSearch& search = arguments.search;
  search.with_tests = !arguments.no_tests;
  search.stop = context.stop_on_interrupt();
  search.progress = [](const std::string& line) { fmt::print(stderr, "{}\n", line); };
  const build_systems::Discovery found = build_systems::discover(folder, arguments.system, search);
  const build_systems::Draft& draft = found.draft;
  const Estimate estimate = estimate_of(draft, found.trial, search.stop);
  if (draft.own_model.empty()) {
    write_file(files[0], build_systems::model_text(draft));
  } else {
    files.erase(files.begin());
  }
  write_file(files.back(),
             build_systems::settings_text(draft, draft.own_model.empty() ? model_file_name : draft.own_model));
  context.json ? print_json(draft_json(found, estimate, files)) : print_draft(found, estimate, files, arguments.folder);
  return ExitStatus::answered;
}

}  // namespace

Command init_command() {
  const auto arguments = std::make_shared<InitArguments>();
  return {.name = "init",
          .summary = "Find a project's options, and write features.uvl and faultline.toml for a hunt",
          .example = "faultline init && faultline hunt",
          .options = {{"DIR", &arguments->folder, "The project's top folder"},
                      {"--system", &arguments->system,
                       "cmake, cargo, meson, autoconf, kconfig, make, c or featureide (default: detect it)", "S"},
                      {"--argument", &arguments->search.arguments,
                       "Give this to the build system, now and in hunts, as in --argument=-DX=1", "A"},
                      {"--vary", &arguments->search.further_axes,
                       "Also vary sanitizers, warnings, m32 or standards; may be repeated", "WHAT"},
                      {"--composer", &arguments->search.composer,
                       "For FeatureIDE: antenna, munge, or a command that composes", "C"},
                      {"--no-tests", &arguments->no_tests, "Have hunts judge only builds"},
                      {"--force", &arguments->force, "Replace the two files if they exist"}},
          .run = [arguments](const Context& context) { return run_init(*arguments, context); }};
}

}  // namespace faultline::cli
