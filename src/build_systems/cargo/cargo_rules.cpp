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

/// A member that is not built has no feature, and that breaks none of its rules.
Formula where_built(const Formula& forbidden, const Formula& is_built) {
  return forbidden == Formula::constant(true) ? forbidden : folded::all({forbidden, is_built});
}

void add_compile_errors(const std::string& file, const std::string& prefix, const Formula& is_built, Draft& draft) {
  constexpr std::size_t longest = 2000;
  static const Pattern error(R"x((?m)^#\[cfg\(([^\]]+)\)\]\s*(?:\w+::)?compile_error!\s*[({]\s*(?:"([^"]*))?)x");
  const std::string text = trace::content_of(file).value_or("");
  for (const Pattern::Match& match : error.find_all(text))
    if (match[1].size() <= longest)
      draft.forbid(where_built(cfg_truth(split_outside_brackets(match[1], ",")[0], prefix, draft).yes, is_built),
                   fmt::format("compile_error!: {}", match[2]));
}

/// One tool's table in a package's metadata.
class MetadataRules {
 public:
  MetadataRules(const nlohmann::json& table, const nlohmann::json& features, std::string prefix, Draft& draft)
      : table_(table), features_(features), prefix_(std::move(prefix)), draft_(draft) {}

  void forbid_sets(const std::string& key) {
    for (const nlohmann::json& set : list(key)) {
      std::vector<Formula> all;
      for (const nlohmann::json& name : set) {
        const auto feature = feature_of(name);
        all.push_back(feature ? Formula::of({*feature, true}) : Formula::constant(false));
      }
      draft_.forbid(folded::all(std::move(all)), key + " in Cargo.toml");
    }
  }

  void pin_listed_off(const std::string& key) {
    for (const nlohmann::json& name : list(key)) pin_off(name, key);
  }

  void require_listed(const std::string& key, const Formula& is_built) {
    for (const nlohmann::json& name : list(key)) {
      if (const auto feature = feature_of(name))
        draft_.forbid(where_built(Formula::of({*feature, false}), is_built), key + " in Cargo.toml");
    }
  }

  void pin_others_off(const std::string& key) {
    const nlohmann::json allowed = list(key);
    for (const auto& [name, implied] : features_.items()) {
      if (!allowed.empty() && std::count(allowed.begin(), allowed.end(), name) == 0) pin_off(name, key);
    }
  }

 private:
  [[nodiscard]] nlohmann::json list(const std::string& key) const {
    const auto found = table_.find(key);
    return found != table_.end() && found->is_array() ? *found : nlohmann::json::array();
  }

  [[nodiscard]] std::optional<FeatureId> feature_of(const nlohmann::json& name) const {
    return name.is_string() ? draft_.find(prefix_ + name.get<std::string>()) : std::nullopt;
  }

  /// What is left out of the combinations is still on where another feature needs it.
  void pin_off(const nlohmann::json& name, const std::string& key) {
    const bool is_needed = std::ranges::any_of(
        features_, [&](const nlohmann::json& implied) { return std::count(implied.begin(), implied.end(), name) > 0; });
    if (const auto feature = feature_of(name); feature && !is_needed)
      draft_.pin({*feature, false}, key + " in Cargo.toml");
  }

  const nlohmann::json& table_;
  const nlohmann::json& features_;
  std::string prefix_;
  Draft& draft_;
};

}  // namespace

void add_cargo_rules(const nlohmann::json& package, const std::string& prefix, const Formula& is_built, Draft& draft) {
  const nlohmann::json metadata = package.value("metadata", nlohmann::json());
  for (const char* tool : {"cargo-all-features", "cargo-feature-combinations", "cargo-fc"}) {
    if (!metadata.contains(tool)) continue;
    MetadataRules rules(metadata[tool], package["features"], prefix, draft);
    for (const char* key : {"skip_feature_sets", "exclude_feature_sets"}) rules.forbid_sets(key);
    for (const char* key : {"denylist", "exclude_features"}) rules.pin_listed_off(key);
    for (const char* key : {"always_include_features", "include_features"}) rules.require_listed(key, is_built);
    for (const char* key : {"allowlist", "only_features"}) rules.pin_others_off(key);
  }
  for (const nlohmann::json& target : package["targets"]) {
    const std::string kind = target["kind"][0];
    if (kind != "test" && kind != "bench" && kind != "example")
      add_compile_errors(target["src_path"], prefix, is_built, draft);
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
