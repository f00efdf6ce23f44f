#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "build_systems/kconfig/kconfig.hpp"
#include "build_systems/options/directives.hpp"
#include "build_systems/options/folding.hpp"
#include "build_systems/options/macros.hpp"
#include "build_systems/options/option_search.hpp"
#include "build_systems/options/triage.hpp"
#include "project/project_files.hpp"
#include "project/source_copy.hpp"
#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/shell_word.hpp"
#include "support/text_file.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {
namespace {

/// Debian's package serves Debian's Python, which need not be the first on the PATH.
std::string python_with_kconfiglib(const OptionSearch& search) {
  for (const char* python : {"python3", "/usr/bin/python3"}) {
    if (search.run(process::shell_command(fmt::format("{} -c 'import kconfiglib'", python))).step.passed())
      return python;
  }
  throw InputError("Kconfig files are read with Python's kconfiglib, which is not installed",
                   "install the package python3-kconfiglib");
}

Formula kconfig_formula(const nlohmann::json& tree, const Draft& draft) {
  if (tree.is_boolean()) return Formula::constant(tree.get<bool>());
  if (tree.is_string()) return Formula::of({*draft.find(tree.get<std::string>()), true});
  std::vector<Formula> operands;
  for (std::size_t at = 1; at < tree.size(); ++at) operands.push_back(kconfig_formula(tree[at], draft));
  if (tree[0] == "not") return folded::negation(std::move(operands[0]));
  return (tree[0] == "and" ? folded::all : folded::any)(std::move(operands));
}

/// A choice keeps all its members if none would be left.
void pin_members(const std::vector<FeatureId>& members, Draft& draft) {
  const auto advice = [&](FeatureId member) { return advice_for_kconfig(draft.model[member].name); };
  if (std::ranges::none_of(members, [&](FeatureId member) { return advice(member).kind == Advice::Kind::vary; }))
    return;
  for (const FeatureId member : members) follow(advice(member), member, draft);
}

void add_kconfig_entries(const nlohmann::json& entries, Draft& draft) {
  for (const nlohmann::json& entry : entries) {
    const Strings features = entry["features"];
    const bool hidden = entry["prompt"].is_null();
    const std::string help = hidden ? "" : entry["prompt"].get<std::string>();
    if (features.empty() && !hidden)
      draft.left_out.push_back(
          {entry["name"], "it is a string, or a number without a range or a guard, and keeps its default"});
    if (features.empty()) continue;
    if (hidden || (features.size() == 1 && !entry.contains("is_number"))) {
      // Kconfig computes a symbol without a prompt, so no build needs to be told of it.
      for (const std::string& feature : features) {
        const FeatureId added = draft.add_switch(feature, help, hidden);
        if (!hidden) follow(advice_for_kconfig(feature), added, draft);
      }
      if (features.size() == 2)
        draft.constrain(folded::never(Formula::all({Formula::of({*draft.find(features[0]), true}),
                                                    Formula::of({*draft.find(features[1]), true})})),
                        "tristate");
    } else {
      draft.add_choice(entry["name"], features, help, false);
      if (!entry.contains("is_number")) pin_members(draft.entries.back().features, draft);
    }
    draft.entries.back().heading = entry["menu"];
  }
}

/// A build is too slow to find this out by trying.
void pin_what_lacks_headers(const Macros& macros, Draft& draft) {
  static const Pattern one_symbol(R"((?:defined ?\(? ?)?(?:CONFIG|ENABLE)_(\w+) ?\)?)");
  for (const SourceDirective& directive : macros.scan.directives) {
    if (!macros.system.missing.contains(directive.system_header()) || directive.conditions.size() != 1) continue;
    const auto match = one_symbol.match(directive.conditions[0]);
    if (const auto feature = match ? draft.find(std::string((*match)[1])) : std::nullopt)
      draft.pin({*feature, false},
                fmt::format("not installed: <{}>, which {} includes", directive.system_header(), directive.file));
  }
}

/// For each symbol, the values at which a guard changes.
nlohmann::json telling_values(const Macros& macros) {
  nlohmann::json values = nlohmann::json::object();
  for (const auto& [name, macro] : macros.all) {
    if (name.starts_with("CONFIG_")) values[name.substr(7)] = macro.telling_values;
  }
  return values;
}

/// What make puts into the environment of its recipes, where Kconfig's macros read it.
process::Environment exported_by_make(const OptionSearch& search, const Strings& variables) {
  Strings command{
      "make", "-s",
      "--eval=faultline-environment: ; @env -0 >" + shell_word((search.scratch / "faultline-exports").string()),
      "faultline-environment"};
  command.insert(command.end(), variables.begin(), variables.end());
  static_cast<void>(search.run(std::move(command)));
  process::Environment exported;
  std::istringstream entries(trace::content_of(search.scratch / "faultline-exports").value_or(""));
  for (std::string entry; std::getline(entries, entry, '\0');)
    exported[entry.substr(0, entry.find('='))] = entry.substr(entry.find('=') + 1);
  return exported;
}

}  // namespace

void find_kconfig_options(const OptionSearch& search, Draft& draft) {
  const std::string python = python_with_kconfiglib(search);
  search.progress("Running 'make oldconfig' in a copy, and reading the Kconfig files");
  project::copy_sources(search.source, search.scratch);
  Strings variables = search.arguments;
  const std::filesystem::path config = search.scratch / name_config_file(search.scratch, variables);
  std::filesystem::create_directories(config.parent_path());
  write_file(config, "");
  static_cast<void>(search.output_of("run 'make oldconfig'", oldconfig_command(search.scratch, variables),
                                     "install what it needs, or give make its variables with --argument"));
  write_file(search.scratch / "faultline_read_kconfig.py",
#include "read_kconfig.py.inc"
  );
  const Macros macros(search, {});
  write_file(search.scratch / "faultline_values.json", telling_values(macros).dump());
  Strings command{"env", "srctree=."};
  for (const auto& [name, value] : exported_by_make(search, variables)) {
    const char* inherited = std::getenv(name.c_str());
    if (inherited == nullptr || value != inherited) command.push_back((name + '=').append(value));
  }
  std::ranges::copy_if(search.arguments, std::back_inserter(command), [](const std::string& word) {
    return !word.starts_with('-') && word.find('=') != std::string::npos;
  });
  command.insert(command.end(), {python, "faultline_read_kconfig.py", top_kconfig_file(search.scratch).string(),
                                 "faultline_values.json"});
  const nlohmann::json tree = nlohmann::json::parse(search.output_of(
      "read the Kconfig files", command, "give the variables that they use with --argument NAME=VALUE"));
  add_kconfig_entries(tree["entries"], draft);
  for (const nlohmann::json& rule : tree["rules"])
    draft.constrain(folded::implies(kconfig_formula(rule[0], draft), kconfig_formula(rule[1], draft)), rule[2]);
  pin_what_lacks_headers(macros, draft);
  draft.reads_macros = false;
  // Symbols that describe the compiler would change with it.
  draft.varies_compiler =
      std::ranges::none_of(draft.entries, [](const Draft::Entry& entry) { return entry.name.starts_with("CC_"); });
}

}  // namespace faultline::build_systems
