#pragma once

#include "build_systems/build_system.hpp"
#include "build_systems/options/outline.hpp"

namespace faultline::build_systems {

/// Something about an option, and why.
struct Remark {
  std::string subject;
  std::string reason;
};

/// What `init` has found out about a project: the content of its two files.
struct Draft {
  /// One option in the model's file.
  struct Entry {
    std::string name;
    std::vector<FeatureId> features;
    std::string help;
    bool is_choice = false;  ///< at most one of its features
    bool required = false;   ///< and at least one
    std::string heading;     ///< of the menu in which it stands
  };

  /// A number whose values are chosen once the sources are read.
  struct Number {
    std::string name;
    std::string help;
    std::int64_t usual = 0;
    std::set<std::int64_t> bounds;  ///< of the range that the project states
    bool zero_undefines = false;    ///< as with #cmakedefine
  };

  /// What a build is given when one literal differs from the defaults.
  struct Change {
    Literal literal;
    Outline outline;
  };

  Draft(const BuildSystem& found, const std::string& project_name);

  FeatureId add_switch(const std::string& name, const std::string& help, bool abstract = false);
  /// A feature for each name. Returns the entry's position.
  std::size_t add_choice(const std::string& name, const Strings& features, const std::string& help, bool required);
  /// The same for features "NAME=VALUE".
  std::size_t add_values(const std::string& name, const Strings& values, const std::string& help, bool required);
  /// Does nothing if the formula is true.
  void constrain(Formula formula, std::string reason);
  /// No product may satisfy the formula. Does nothing if it is constant, as for a branch that no option leads to.
  void forbid(const Formula& formula, std::string reason);
  void pin(Literal literal, std::string reason) { pins.emplace_back(literal, std::move(reason)); }
  /// By the name that the project gives it.
  [[nodiscard]] std::optional<FeatureId> find(const std::string& name) const;
  /// Whether it is neither pinned nor ignored.
  [[nodiscard]] bool varies(FeatureId feature) const;
  /// What the defaults are built with: the pins, and what the tests need.
  [[nodiscard]] Interaction fixed_literals() const;
  /// With the groups that follow from `entries`.
  [[nodiscard]] FeatureModel whole_model() const;
  /// `mappings`, and those that the features in `real_names` need.
  [[nodiscard]] project::Mappings all_mappings() const;
  /// Judges only builds from now on, and says why.
  void drop_tests(const std::string& reason);

  /// Drops the constraints that forbid the defaults, and those constraints and pins that contradict earlier ones or
  /// name an ignored option. It says so for each.
  void settle();

  const BuildSystem* system;
  project::BuildSettings build;  ///< `source` is relative to the project
  bool has_tests = false;
  Interaction test_needs;
  project::SourceSettings source;

  FeatureModel model;     ///< its groups follow from `entries` when it is settled
  std::string own_model;  ///< the project's file, if that is to be used in place of a copy
  std::vector<Entry> entries;
  Strings constraint_reasons;
  /// The project's own names of the features that UVL cannot spell.
  std::map<FeatureId, std::string> real_names;
  project::Mappings mappings;
  std::map<FeatureId, bool> defaults;  ///< as far as they are known
  std::vector<std::pair<Literal, std::string>> pins;
  std::vector<Remark> ignored;
  std::vector<Remark> left_out;
  Strings guesses;

  // What the search for options hands on to the steps after it.
  Outline usual;
  std::vector<Change> changes;
  std::vector<Number> numbers;
  std::set<FeatureId> finding_headers;  ///< with these the build looks for headers in further folders
  Strings fallback_arguments;           ///< to try if the defaults do not build
  bool reads_macros = true;
  bool varies_compiler = true;

 private:
  FeatureId add_feature(const std::string& name, bool abstract);
  /// Keeps as many constraints as leave a product with the literals, the earlier ones first.
  void keep_constraints_that_allow(const Interaction& literals, const std::string& otherwise);
};

}  // namespace faultline::build_systems
