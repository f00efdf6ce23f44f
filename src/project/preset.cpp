#include "project/preset.hpp"

#include <algorithm>

#include "project/presets/autoconf.hpp"
#include "project/presets/cargo.hpp"
#include "project/presets/cmake.hpp"
#include "project/presets/featureide.hpp"
#include "project/presets/kconfig.hpp"
#include "project/presets/make.hpp"
#include "project/presets/plain_c.hpp"
#include "project/variables.hpp"
#include "support/wording.hpp"

namespace faultline {

std::span<const Preset> presets() {
  static const std::vector all{featureide_preset(), kconfig_preset(), cmake_preset(),  cargo_preset(),
                               autoconf_preset(),   make_preset(),    plain_c_preset()};
  return all;
}

Strings preset_names() {
  Strings names;
  for (const Preset& preset : presets()) names.push_back(preset.name);
  return names;
}

const Preset* find_preset(std::string_view name) {
  const auto found = std::ranges::find(presets(), lower_case(name), &Preset::name);
  return found == presets().end() ? nullptr : &*found;
}

Strings preset_arguments(const Site& site) {
  const Project& project = site.project;
  Strings words = project.build.arguments;
  for (const auto& [name, selected] : plain_settings(project.model, site.configuration, project.mappings)) {
    if (project.build.preset->argument != nullptr) words.push_back(project.build.preset->argument(name, selected));
  }
  std::erase(words, "");
  std::ranges::copy(effect_of(project.mappings, site.configuration).arguments, std::back_inserter(words));
  return words;
}

void BuildSteps::add(const Step& part) {
  const Step& decisive = passed() ? part : whole_;
  whole_ = {decisive.verdict, decisive.ending, whole_.seconds + part.seconds, whole_.output + part.output};
}

void BuildSteps::run(Strings command, const process::Environment& extra) {
  if (passed()) add(site_.run(std::move(command), time_limit_, extra));
}

void BuildSteps::fail_with(const std::string& lines) {
  if (lines.empty() || !passed()) return;
  if (site_.echo) std::fputs(lines.c_str(), stderr);
  add({Verdict::failed, "failed", 0, lines});
}

Reply ask(process::Process process, const std::stop_token& stop) {
  process.capture_result = true;
  process::ProcessOutcome outcome = process::run_process(process, stop);
  std::string text = std::move(outcome.result);
  return {judge(std::move(outcome)), std::move(text)};
}

}  // namespace faultline
