#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "build_systems/cargo/cargo.hpp"
#include "build_systems/cargo/cargo_rules.hpp"
#include "build_systems/options/axes.hpp"
#include "build_systems/options/folding.hpp"
#include "build_systems/options/option_search.hpp"
#include "build_systems/options/triage.hpp"
#include "support/error.hpp"

namespace faultline::build_systems {
namespace {

class CargoSurvey {
 public:
  /// Under Cargo's first resolver, what the tests ask of a package is on in every build.
  CargoSurvey(nlohmann::json packages, bool has_first_resolver, Draft& draft)
      : packages_(std::move(packages)), has_first_resolver_(has_first_resolver), draft_(draft) {}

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

  void add_axes() {
    Strings members;
    for (const nlohmann::json& package : packages_) members.push_back(package["name"]);
    if (members.size() > 1) {
      Draft::Entry& entry = draft_.entries[draft_.add_values(
          "package", members, "One member alone; with none, the whole workspace", false)];
      entry.heading = axes_heading;
      lone_members_ = entry.features;
    }
    draft_.entries[draft_.add_values("profile", {"release"}, "With none, the profile is dev", false)].heading =
        axes_heading;
  }

  void add_constraints(const std::string& top_under_first_resolver) {
    for (const nlohmann::json& package : packages_) {
      const std::string name = package["name"];
      for (const auto& [feature, implied] : package["features"].items()) {
        if (feature != "default")
          imply(enabling(package, feature), enabling_all(package, implied), "[features] of " + name);
      }
      for (const nlohmann::json& dependency : package["dependencies"]) add_wishes(package, dependency);
      if (!top_under_first_resolver.empty() && name != top_under_first_resolver)
        imply(folded::negation(folded::any_of(lone_members_)), enabling(package, "default"),
              "Cargo's resolver 1 keeps a member's default features on");
      add_cargo_rules(package, name_of(package, ""), built(package), draft_);
    }
    for (const nlohmann::json& package : packages_) {
      for (const auto& [name, implied] : package["features"].items()) {
        const auto feature = draft_.find(name_of(package, name));
        if (!feature || lone_members_.empty()) continue;
        std::vector<Formula> reasons = causes_[*feature];
        reasons.push_back(chosen(package));
        draft_.constrain(folded::implies(Formula::of({*feature, true}), folded::any(std::move(reasons))),
                         "beside a lone member, only what that asks for");
      }
    }
  }

  void note_tests() {
    if (std::ranges::none_of(packages_, has_rust_tests)) return draft_.drop_tests("The sources have no test");
    for (const nlohmann::json& package : packages_) {
      if (!lone_members_.empty() && !has_rust_tests(package))
        draft_.test_needs.emplace_back(*draft_.find("package=" + package.value("name", "")), false);
    }
  }

 private:
  /// Calls `visit` for each feature that the conclusion turns on, with all that it takes.
  static void for_each_cause(const Formula& premise, const Formula& conclusion,
                             const std::function<void(FeatureId, const Formula&)>& visit) {
    if (conclusion.kind == Formula::Kind::feature) return visit(conclusion.feature, premise);
    if (conclusion.kind == Formula::Kind::implication)
      return for_each_cause(folded::all({premise, conclusion.operands[0]}), conclusion.operands[1], visit);
    for (const Formula& part : conclusion.operands) for_each_cause(premise, part, visit);
  }

  void imply(const Formula& premise, const Formula& conclusion, const std::string& reason) {
    draft_.constrain(folded::implies(premise, conclusion), reason);
    for_each_cause(premise, conclusion,
                   [this](FeatureId feature, const Formula& cause) { causes_[feature].push_back(cause); });
  }

  /// When the command names the package: alone, or with the whole workspace.
  [[nodiscard]] Formula chosen(const nlohmann::json& package) const {
    const auto alone = draft_.find("package=" + package.value("name", ""));
    std::vector<FeatureId> others = lone_members_;
    std::erase(others, alone);
    return folded::negation(folded::any_of(others));
  }

  /// When it is compiled, for its own sake or another member's.
  Formula built(const nlohmann::json& package) {
    const auto [known, is_new] = built_.try_emplace(package["name"], chosen(package));
    if (!is_new) return known->second;
    std::vector<Formula> reasons{known->second};
    for (const nlohmann::json& user : packages_) {
      for (const nlohmann::json& dependency : user["dependencies"]) {
        if (member_for(dependency) == &package && dependency["kind"] != "dev" && dependency["target"].is_null())
          reasons.push_back(dependency["optional"] == true ? using_dependency(user, dependency) : built(user));
      }
    }
    return known->second = folded::any(std::move(reasons));
  }

  /// What one member of a workspace asks of another is on whenever it is built. What its tests ask, they need.
  void add_wishes(const nlohmann::json& package, const nlohmann::json& dependency) {
    const nlohmann::json* member = member_for(dependency);
    if (member == nullptr || !dependency["target"].is_null()) return;
    nlohmann::json names = dependency["features"];
    if (dependency["uses_default_features"] == true) names.push_back("default");
    const Formula wanted = enabling_all(*member, names);
    if (dependency["kind"] == "dev" && !has_first_resolver_) {
      return for_each_cause(Formula::constant(true), wanted, [this](FeatureId feature, const Formula& cause) {
        if (cause == Formula::constant(true) && std::ranges::count(draft_.test_needs, Literal(feature, true)) == 0)
          draft_.test_needs.emplace_back(feature, true);
      });
    }
    const Formula is_there = dependency["kind"] == "dev" ? chosen(package) : built(package);
    imply(dependency["optional"] == true ? using_dependency(package, dependency) : is_there, wanted,
          package.value("name", "") + " depends on it");
  }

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
  bool has_first_resolver_;
  Draft& draft_;
  std::vector<FeatureId> lone_members_;
  std::map<FeatureId, std::vector<Formula>> causes_;  ///< what turns each feature on without the command's asking
  std::map<std::string, Formula> built_;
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
                     "run init there, and pin \"package=NAME\" to this one");
  const std::string top = package_under_first_resolver(search.source);
  CargoSurvey survey(metadata.at("packages"), !top.empty(), draft);
  survey.add_features(search.run({"cargo", "--version"}).text.find("nightly") != std::string::npos);
  survey.add_axes();
  survey.add_constraints(top);
  survey.note_tests();
  draft.reads_macros = false;
  draft.source = {{"*.rs"}, {"tests", "benches", "examples", "build.rs"}};
}

}  // namespace faultline::build_systems
