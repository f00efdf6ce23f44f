#pragma once

// Follows the learned links down to their units, through archives and partial links.

#include "scanning/source_map.hpp"

namespace faultline::scanning {

/// The units that a program or a shared library is made of.
struct Linked {
  struct Member {
    Condition where;
    Condition directly;  ///< and not through an archive
  };
  LinkCall call;
  Condition present;
  std::map<std::size_t, Member> members;
  std::map<std::size_t, Condition> providers;  ///< those and the units of the shared libraries that it takes
};

/// The last is not a real one. It has the units that no link takes, whose symbols anything may define.
std::vector<Linked> final_links(const BuildRules& rules);

/// For each program and shared library, by its path: the features that can change it. One is left out if a unit of it
/// could not be read, or follows no rule.
std::map<std::string, std::vector<FeatureId>> features_by_program(const SourceMap& sources);

}  // namespace faultline::scanning
