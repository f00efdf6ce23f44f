#pragma once

#include "build_systems/build_system.hpp"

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

  Draft(const BuildSystem& found, const std::string& project_name);

  FeatureId add_switch(const std::string& name, const std::string& help, bool abstract = false);
  /// A feature for each name. Returns the entry's position.
  std::size_t add_choice(const std::string& name, const Strings& features, const std::string& help, bool required);
  /// The same for features "NAME=VALUE".
  std::size_t add_values(const std::string& name, const Strings& values, const std::string& help, bool required);
  /// Does nothing if the formula is true.
  void constrain(Formula formula, std::string reason);
  void pin(Literal literal, std::string reason) { pins.emplace_back(literal, std::move(reason)); }
  /// By the name that the project gives it.
  [[nodiscard]] std::optional<FeatureId> find(const std::string& name) const;
  /// Drops the constraints and pins that contradict earlier ones or name an ignored option, and says so.
  void settle();

  const BuildSystem* system;
  project::BuildSettings build;  ///< `source` is relative to the project
  bool has_tests = false;
  project::SourceSettings source;

  FeatureModel model;     ///< its groups follow from `entries` when it is settled
  std::string own_model;  ///< the project's file, if that is to be used in place of a copy
  std::vector<Entry> entries;
  Strings constraint_reasons;
  /// The project's own names of the features that UVL cannot spell.
  std::map<FeatureId, std::string> real_names;
  std::vector<std::pair<Literal, std::string>> pins;
  std::vector<Remark> ignored;
  std::vector<Remark> left_out;
  Strings guesses;

 private:
  FeatureId add_feature(const std::string& name, bool abstract);
};

}  // namespace faultline::build_systems
