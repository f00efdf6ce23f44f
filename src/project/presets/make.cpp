#include "project/presets/make.hpp"

#include <cstdlib>

#include "project/project_files.hpp"
#include "project/variables.hpp"
#include "support/shell_word.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline {
namespace {

Strings makefile_names() { return {"Makefile", "GNUmakefile", "makefile"}; }

Strings make_variables(const Site& site) {
  Strings words = preset_arguments(site);
  const Strings compilers =
      compilers_with(site, defines_of(site.project.model, site.configuration, site.project.mappings));
  words.insert(words.end(), compilers.begin(), compilers.end());
  return words;
}

Step build_with_make(const Site& site, TimeLimit time_limit) {
  copy_sources(site.project.build.source, site.folder);
  // What the user's own last build left behind would count as up to date.
  process::run_process(site.process({"make", "clean"}, time_limit), site.stop);
  BuildSteps steps(site, time_limit);
  steps.run(make_command(make_variables(site), site.project.build.targets));
  return steps.step();
}

Listing list_make_target(const Site& site, TimeLimit /*time_limit*/) {
  const std::string target = test_target(read_bytes(makefile_in(site.folder)));
  return {.step = {.ending = "exit status 0"}, .tests = target.empty() ? Strings() : Strings{target}};
}

Step test_with_make(const Site& site, const std::string& name, TimeLimit time_limit,
                    const process::Environment& extra) {
  return site.run(make_command(make_variables(site), {name}), time_limit, extra);
}

}  // namespace

std::filesystem::path makefile_in(const std::filesystem::path& folder) {
  for (const char* name : {"GNUmakefile", "makefile", "Makefile"}) {
    if (std::filesystem::exists(folder / name)) return folder / name;
  }
  return {};
}

std::string test_target(std::string_view makefile) {
  for (const char* target : {"check", "test"}) {
    for (const std::string_view line : split_lines(makefile)) {
      const std::size_t colon = line.find(':');
      if (colon == std::string_view::npos || line.find_first_of("=#\t") < colon || line.substr(colon).starts_with(":="))
        continue;
      if ((' ' + std::string(line.substr(0, colon)) + ' ').find(' ' + std::string(target) + ' ') != std::string::npos)
        return target;
    }
  }
  return {};
}

Strings compilers_with(const Site& site, const Strings& flags) {
  std::string suffix = site.environment.at("FAULTLINE_CFLAGS");
  for (const std::string& flag : flags) suffix += ' ' + shell_word(flag);
  if (suffix.empty()) return {};
  Strings words;
  for (const auto& [variable, usual] : {std::pair{"CC", "cc"}, {"CXX", "c++"}}) {
    std::string compiler = std::getenv(variable) == nullptr ? usual : std::getenv(variable);
    if (site.environment.contains(variable)) compiler = site.environment.at(variable);
    const std::string start = std::string(variable) + '=';
    for (const std::string& argument : preset_arguments(site)) {
      if (argument.starts_with(start)) compiler = argument.substr(start.size());
    }
    words.push_back((start + compiler).append(" ").append(trim(suffix)));
  }
  return words;
}

Strings make_command(const Strings& variables, const Strings& targets) {
  Strings words{"make", "-j1", "-k"};
  words.insert(words.end(), variables.begin(), variables.end());
  words.insert(words.end(), targets.begin(), targets.end());
  return words;
}

Preset make_preset() {
  return {"make", makefile_names(), {"targets"}, build_with_make, list_make_target, test_with_make};
}

}  // namespace faultline
