#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "build_systems/cargo/cargo.hpp"
#include "build_systems/options/folding.hpp"
#include "build_systems/options/option_search.hpp"
#include "build_systems/options/triage.hpp"
#include "support/error.hpp"

namespace faultline::build_systems {
namespace {

class CargoSurvey {
 public:
  CargoSurvey(nlohmann::json packages, Draft& draft) : packages_(std::move(packages)), draft_(draft) {}

  void add_features(bool is_nightly) {
    for (const nlohmann::json& package : packages_) {
      for (const auto& [name, implied] : package["features"].items()) {
        if (name == "default") continue;
        const FeatureId feature = draft_.add_switch(name_of(package, name), "");
        const Strings words = words_of(name);
        if (name == "rustc-dep-of-std") {
          draft_.pin({feature, false}, "it is for building Rust's standard library");
        } else if (!is_nightly && std::ranges::count(words, "nightly") + std::ranges::count(words, "unstable") > 0) {
          draft_.pin({feature, false}, "by its name, it needs a nightly compiler");
        }
      }
    }
  }

  void add_constraints() {
    for (const nlohmann::json& package : packages_) {
      for (const auto& [name, implied] : package["features"].items()) {
        if (name != "default")
          draft_.constrain(folded::implies(enabling(package, name), enabling_all(package, implied)),
                           "[features] of " + package.value("name", ""));
      }
      // What one member of a workspace asks of another is on whenever both are built.
      for (const nlohmann::json& dependency : package["dependencies"]) {
        const nlohmann::json* member = member_for(dependency);
        if (member == nullptr || !dependency["target"].is_null()) continue;
        nlohmann::json wanted = dependency["features"];
        if (dependency["uses_default_features"] == true) wanted.push_back("default");
        draft_.constrain(folded::implies(using_dependency(package, dependency), enabling_all(*member, wanted)),
                         package.value("name", "") + " depends on it");
      }
    }
  }

  void keep_defaults_beside(const std::string& top) {
    for (const nlohmann::json& package : packages_) {
      if (package["name"] != top)
        draft_.constrain(enabling(package, "default"), "Cargo's resolver 1 keeps a member's default features on");
    }
  }

 private:
  [[nodiscard]] std::string name_of(const nlohmann::json& package, const std::string& feature) const {
    return packages_.size() == 1 ? feature : package.value("name", "") + '/' + feature;
  }

  [[nodiscard]] const nlohmann::json* member_for(const nlohmann::json& dependency) const {
    const auto member = std::find_if(packages_.begin(), packages_.end(),
                                     [&](const nlohmann::json& each) { return each["name"] == dependency["name"]; });
    return member == packages_.end() || !dependency.contains("path") ? nullptr : &*member;
  }

  static std::string local_name_of(const nlohmann::json& dependency) {
    return dependency[dependency["rename"].is_null() ? "name" : "rename"].get<std::string>();
  }

  /// When the package is built with the dependency.
  Formula using_dependency(const nlohmann::json& package, const nlohmann::json& dependency) {
    if (dependency["optional"] != true) return Formula::constant(true);
    const std::string name = local_name_of(dependency);
    const auto brings_it = [&](const std::string& entry) {
      return entry == "dep:" + name || entry.starts_with(name + '/');
    };
    std::vector<Formula> ways;
    for (const auto& [feature, implied] : package["features"].items()) {
      if (feature != "default" && std::ranges::any_of(implied.get<Strings>(), brings_it))
        ways.push_back(enabling(package, feature));
    }
    return folded::any(std::move(ways));
  }

  Formula enabling_all(const nlohmann::json& package, const nlohmann::json& entries) {
    std::vector<Formula> parts;
    for (const std::string entry : entries) parts.push_back(enabling(package, entry));
    return folded::all(std::move(parts));
  }

  /// What an entry of a feature's list, such as "a", "dep:b", "c/d" or "c?/d", turns on among our features.
  Formula enabling(const nlohmann::json& package, const std::string& entry) {
    const std::size_t slash = entry.find('/');
    if (entry == "default" && package["features"].contains(entry))
      return enabling_all(package, package["features"][entry]);
    if (slash == std::string::npos) {
      const auto feature = draft_.find(name_of(package, entry));
      return feature ? Formula::of({*feature, true}) : Formula::constant(true);
    }
    const bool is_weak = entry.find("?/") != std::string::npos;
    const std::string name = entry.substr(0, is_weak ? slash - 1 : slash);
    std::vector<Formula> parts;
    for (const nlohmann::json& dependency : package["dependencies"]) {
      if (local_name_of(dependency) != name) continue;
      if (dependency["optional"] == true && !is_weak) parts.push_back(enabling(package, name));
      const nlohmann::json* member = member_for(dependency);
      if (member == nullptr || entry.ends_with("/default")) continue;
      const Formula condition = is_weak ? using_dependency(package, dependency) : Formula::constant(true);
      parts.push_back(folded::implies(condition, enabling(*member, entry.substr(slash + 1))));
    }
    return folded::all(std::move(parts));
  }

  const nlohmann::json packages_;
  Draft& draft_;
};

}  // namespace

void find_cargo_options(const OptionSearch& search, Draft& draft) {
  search.progress("Asking Cargo for the features");
  const nlohmann::json metadata =
      nlohmann::json::parse(search.output_of("read Cargo.toml",
                                             {"cargo", "metadata", "--no-deps", "--offline", "--format-version=1",
                                              "--manifest-path", (search.source / "Cargo.toml").string()},
                                             "mend it until 'cargo metadata' works"));
  const std::string root = metadata.at("workspace_root");
  if (!std::filesystem::equivalent(root, search.source))
    throw InputError("this package is a member of the workspace in " + root,
                     "run init there, and ignore the features of other members");
  CargoSurvey survey(metadata.at("packages"), draft);
  survey.add_features(search.run({"cargo", "--version"}).text.find("nightly") != std::string::npos);
  survey.add_constraints();
  if (const std::string top = package_under_first_resolver(search.source); !top.empty())
    survey.keep_defaults_beside(top);
  draft.source = {};
}

}  // namespace faultline::build_systems
