#include "project/site.hpp"

#include <fnmatch.h>

#include <set>
#include <utility>

#include "execution/signature.hpp"
#include "project/behavior_tests.hpp"
#include "project/missing_dependency.hpp"
#include "project/preset.hpp"
#include "project/variables.hpp"
#include "support/wording.hpp"

namespace faultline {
namespace {

Listing list_own_tests(const Site& site, std::optional<double> time_limit) {
  const Project& project = site.project;
  if (project.test.by_preset) return project.build.preset->list(site, time_limit);
  if (project.test.run.empty()) return {};
  if (project.test.list.empty()) return {.tests = {whole_suite}};
  process::Process command = site.process(process::shell_command(project.test.list), time_limit);
  command.largest_result = std::size_t{16} << 20U;
  const auto [step, names] = ask(std::move(command), site.stop);
  Listing listing{step};
  if (!listing.step.passed()) return listing;
  std::set<std::string_view> seen{""};
  for (const std::string_view line : split_lines(names)) {
    if (seen.insert(trim(line)).second) listing.tests.emplace_back(trim(line));
  }
  return listing;
}

Step build_by_command(const Site& site, std::optional<double> time_limit) {
  Strings command = process::shell_command(site.project.build.command);
  command.emplace_back("sh");
  std::ranges::copy(effect_of(site.project.mappings, site.configuration).arguments, std::back_inserter(command));
  return site.run(std::move(command), time_limit);
}

}  // namespace

Site::Site(const Project& of, Configuration product, std::filesystem::path build_folder,
           const std::filesystem::path& configuration_file, std::stop_token token)
    : project(of), configuration(std::move(product)), folder(std::move(build_folder)), stop(std::move(token)) {
  std::filesystem::create_directories(folder);
  environment = publish_configuration(project.model, configuration, configuration_file, project.mappings);
  environment.insert(
      {{"FAULTLINE_SOURCE", project.folder.string()}, {"FAULTLINE_CFLAGS", ""}, {"PWD", folder.string()}});
}

process::Process Site::process(std::vector<std::string> arguments, std::optional<double> time_limit,
                               const process::Environment& extra) const {
  process::Environment all = extra;
  all.insert(environment.begin(), environment.end());
  return {std::move(arguments), folder, std::move(all), time_limit, echo};
}

Step Site::run(std::vector<std::string> arguments, std::optional<double> time_limit,
               const process::Environment& extra) const {
  return judge(process::run_process(process(std::move(arguments), time_limit, extra), stop));
}

Step Site::build(std::optional<double> time_limit) const {
  // Errors are recognised by their English wording.
  Site in_english = *this;
  in_english.environment["LANGUAGE"] = "C";
  Step step =
      (project.build.preset == nullptr ? build_by_command : project.build.preset->build)(in_english, time_limit);
  if (step.verdict != Verdict::failed) return step;
  if (const std::string lacking = missing_dependency(step.output, project); !lacking.empty()) {
    step.verdict = Verdict::unjudged;
    step.ending = std::string(not_installed_mark) + lacking;
  }
  return step;
}

Listing Site::list_tests(std::optional<double> time_limit) const {
  Listing listing = list_own_tests(*this, time_limit);
  for (const std::string& pattern : project.test.skip) {
    std::erase_if(listing.tests, [&](const std::string& name) {
      return name == pattern || fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
    });
  }
  if (!project.test.behavior || !listing.step.passed()) return listing;
  const std::vector<std::string> sequences = project.test.behavior->runnable_in(configuration);
  listing.tests.insert(listing.tests.begin(), sequences.begin(), sequences.end());
  return listing;
}

Step Site::run_test(const std::string& name, std::optional<double> time_limit,
                    const process::Environment& extra) const {
  const TestSettings& test = project.test;
  const bool played = test.behavior && (test.behavior->has(name) || (test.run.empty() && !test.by_preset));
  if (!played && test.by_preset) return project.build.preset->test(*this, name, time_limit, extra);
  process::Process command =
      process(process::shell_command(played ? test.behavior->play : test.run), time_limit, extra);
  command.environment["FAULTLINE_TEST"] = !played && test.list.empty() ? "" : name;
  return judge(process::run_process(command, stop));
}

bool reuses_build_trees(const Project& project) {
  // Build systems remember their probes of the compiler, which flags and variables would have changed.
  const auto only_arguments = [](const auto& entry) {
    return entry.second.flags.empty() && entry.second.environment.empty();
  };
  return project.build.preset != nullptr && project.build.preset->reuses_trees &&
         std::ranges::all_of(project.mappings, only_arguments);
}

}  // namespace faultline
