#include "build_systems/build_steps.hpp"

#include <algorithm>
#include <cstdio>

#include "build_systems/build_system.hpp"
#include "project/variables.hpp"

namespace faultline::build_systems {

void BuildSteps::add(const toolchain::Step& part) {
  if (passed()) {
    whole_.verdict = part.verdict;
    whole_.exit = part.exit;
    whole_.skip = part.skip;
    whole_.failure_start = whole_.output.size();
  }
  whole_.seconds += part.seconds;
  whole_.output += part.output;
  std::ranges::copy(part.diagnostics, std::back_inserter(whole_.diagnostics));
}

void BuildSteps::run(Strings command, const process::Environment& extra) {
  if (passed()) add(context_.run(std::move(command), time_limit_, extra));
}

void BuildSteps::install(Strings command) {
  if (context_.only_checks || !context_.project.build.installs) return;
  run(std::move(command), {{"DESTDIR", install_folder(context_).string()}});
  std::error_code read_only;
  std::filesystem::remove_all(install_folder(context_), read_only);
}

std::filesystem::path install_folder(const BuildContext& context) { return context.folder / "faultline-install"; }

void BuildSteps::fail_with(std::vector<toolchain::Diagnostic> diagnostics) {
  if (diagnostics.empty() || !passed()) return;
  for (const toolchain::Diagnostic& diagnostic : diagnostics) {
    if (context_.echo) std::fputs(diagnostic.excerpt.c_str(), stderr);
  }
  toolchain::Step failure = toolchain::Step::failure();
  failure.diagnostics = std::move(diagnostics);
  add(failure);
}

Strings system_arguments(const BuildContext& context) {
  const project::Project& project = context.project;
  const auto argument = system_of(project)->argument;
  Strings words = project.build.arguments;
  for (const auto& [name, selected] : project::plain_settings(project.model, context.configuration, project.mappings)) {
    if (argument != nullptr) words.push_back(argument(name, selected));
  }
  std::erase(words, "");
  if (const auto respell = system_of(project)->respell) respell(project.build.source, words);
  std::ranges::copy(project::effect_of(project.mappings, context.configuration).arguments, std::back_inserter(words));
  return words;
}

}  // namespace faultline::build_systems
