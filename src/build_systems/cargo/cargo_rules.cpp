#include "build_systems/cargo/cargo_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "build_systems/options/branches.hpp"
#include "build_systems/options/folding.hpp"
#include "project/project_files.hpp"
#include "support/pattern.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {
namespace {

Truth cfg_truth(std::string_view text, const std::string& prefix, const Draft& draft) {
  static const Pattern call(R"((?s)(all|any|not)\s*\((.*)\))");
  static const Pattern feature(R"x(feature\s*=\s*"([^"]+)")x");
  if (const auto named = feature.match(text)) {
    const auto found = draft.find(prefix + std::string((*named)[1]));
    return found ? Truth::exactly(Formula::of({*found, true})) : Truth();
  }
  const auto match = call.match(text);
  if (!match) return text == "doc" || text == "docsrs" ? Truth::exactly(Formula::constant(false)) : Truth();
  std::vector<Truth> parts;
  for (const std::string_view part : split_outside_brackets((*match)[2], ",")) {
    if (!part.empty()) parts.push_back(cfg_truth(part, prefix, draft));
  }
  if ((*match)[1] == "any") return Truth::any(parts);
  return (*match)[1] == "all" ? Truth::all(parts) : Truth::all(parts).opposite();
}

void add_compile_errors(const std::string& file, const std::string& prefix, Draft& draft) {
  constexpr std::size_t longest = 2000;
  static const Pattern error(R"x((?m)^#\[cfg\(([^\]]+)\)\]\s*(?:\w+::)?compile_error!\s*[({]\s*(?:"([^"]*))?)x");
  const std::string text = trace::content_of(file).value_or("");
  for (const Pattern::Match& match : error.find_all(text))
    if (match[1].size() <= longest)
      draft.forbid(cfg_truth(split_outside_brackets(match[1], ",")[0], prefix, draft).yes,
                   fmt::format("compile_error!: {}", match[2]));
}

void add_metadata_rules(const nlohmann::json& table, const nlohmann::json& package, const std::string& prefix,
                        Draft& draft) {
  const auto list = [&](const char* key) {
    const auto found = table.find(key);
    return found != table.end() && found->is_array() ? *found : nlohmann::json::array();
  };
  const auto feature_of = [&](const nlohmann::json& name) {
    return name.is_string() ? draft.find(prefix + name.get<std::string>()) : std::nullopt;
  };
  const auto pin_off = [&](const nlohmann::json& name, const std::string& key) {
    const auto feature = feature_of(name);
    // What is left out of the combinations is still on where another feature needs it.
    const bool is_needed = std::ranges::any_of(package["features"], [&](const nlohmann::json& implied) {
      return std::count(implied.begin(), implied.end(), name) > 0;
    });
    if (feature && !is_needed) draft.pin({*feature, false}, key + " in Cargo.toml");
  };
  for (const char* key : {"skip_feature_sets", "exclude_feature_sets"}) {
    for (const nlohmann::json& set : list(key)) {
      std::vector<Formula> all;
      for (const nlohmann::json& name : set)
        all.push_back(feature_of(name) ? Formula::of({*feature_of(name), true}) : Formula::constant(false));
      draft.forbid(folded::all(std::move(all)), std::string(key) + " in Cargo.toml");
    }
  }
  for (const char* key : {"denylist", "exclude_features"}) {
    for (const nlohmann::json& name : list(key)) pin_off(name, key);
  }
  for (const char* key : {"always_include_features", "include_features"}) {
    for (const nlohmann::json& name : list(key)) {
      if (const auto feature = feature_of(name)) draft.pin({*feature, true}, std::string(key) + " in Cargo.toml");
    }
  }
  for (const char* key : {"allowlist", "only_features"}) {
    const nlohmann::json allowed = list(key);
    for (const auto& [name, implied] : package["features"].items()) {
      if (!allowed.empty() && std::count(allowed.begin(), allowed.end(), name) == 0) pin_off(name, key);
    }
  }
}

}  // namespace

void add_cargo_rules(const nlohmann::json& package, const std::string& prefix, Draft& draft) {
  const nlohmann::json metadata = package.value("metadata", nlohmann::json());
  for (const char* tool : {"cargo-all-features", "cargo-feature-combinations", "cargo-fc"}) {
    if (metadata.contains(tool)) add_metadata_rules(metadata[tool], package, prefix, draft);
  }
  for (const nlohmann::json& target : package["targets"]) {
    const std::string kind = target["kind"][0];
    if (kind != "test" && kind != "bench" && kind != "example") add_compile_errors(target["src_path"], prefix, draft);
  }
}

bool has_rust_tests(const nlohmann::json& package) {
  static const Pattern test(R"((?m)#\[(\w+::)*\w*test\w*[\](]|^\s*(//[/!]|\*)\s*```|doc\s*=\s*include_str)");
  const std::filesystem::path folder = std::filesystem::path(package.value("manifest_path", "")).parent_path();
  const auto is_test = [](const nlohmann::json& target) { return target["kind"][0] == "test"; };
  return std::ranges::any_of(package["targets"], is_test) ||
         std::ranges::any_of(project::files_in(folder), [&](const std::filesystem::path& file) {
           return file.extension() == ".rs" && test.occurs_in(trace::content_of(folder / file).value_or(""));
         });
}

}  // namespace faultline::build_systems
