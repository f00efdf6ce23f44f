#pragma once

// The project beside a version of it in which some source files have other texts. Both are read under the same rules,
// so neither the other version's build nor its dry runs are needed.

#include "scanning/changes/unit_change.hpp"
#include "scanning/source_map.hpp"
#include "scanning/unit_reader.hpp"

namespace faultline::scanning {

struct Comparison {
  enum class Other : std::uint8_t { is_earlier, is_later };

  /// `texts` are those of the other version.
  Comparison(const SourceMap& sources, const Texts& texts, Other order, Workbench& workbench, ConditionSolver& solver,
             const std::stop_token& stop);

  SourceMap other;
  std::map<std::size_t, UnitChange> units;  ///< those that read one of the files
  /// The changed lines of the later version that have code, and the products that compile each.
  std::map<FileLine, Condition> lines;
  /// Those of the files that no unit reads as they stand, or from which the build makes a copy or one of its tools.
  std::set<std::string> unfollowed;
};

}  // namespace faultline::scanning
