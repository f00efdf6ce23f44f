#pragma once

// What a scan and a hunt have to look at if only the changes since an earlier version count.

#include "scanning/changes/comparison.hpp"
#include "scanning/link_doubts.hpp"

namespace faultline::scanning {

/// What a sample for the changes has to go by.
struct SampleWishes {
  Configuration leaning;
  Interaction needs;                 ///< that a product has tests
  std::vector<Interaction> faults;   ///< avoided where possible
  std::vector<Interaction> avoided;  ///< in any case
  Sample done;
  std::size_t most_for_variants = 0;  ///< products beyond those that the changed lines need
};

struct ChangeSample {
  Sample products;
  bool is_blocked = false;  ///< some changed code is only in products that have to be avoided
};

class ChangeScope {
 public:
  /// Keeps references to the first two. `earlier` has the changed files as they were.
  ChangeScope(const SourceMap& sources, ConditionSolver& solver, const Texts& earlier, Workbench& workbench,
              const std::stop_token& stop);

  [[nodiscard]] const Comparison& comparison() const { return comparison_; }
  [[nodiscard]] const std::vector<LinkDoubt>& link_doubts() const { return link_doubts_; }

  /// Where the doubt is new, or on a line that is.
  [[nodiscard]] Condition part_to_check(std::size_t unit, const Doubt& doubt) const;
  [[nodiscard]] Condition part_to_check(const LinkDoubt& doubt) const;
  /// Where the earlier version did not have the doubt.
  [[nodiscard]] Condition new_part(const LinkDoubt& doubt) const;
  /// Where the changes may have brought about an error of the unit at that line.
  [[nodiscard]] Condition new_part(std::size_t unit, Site site, Spelling name) const;

  /// A product with the demand that has few of the doubts which were there before, since each may cost builds.
  [[nodiscard]] Configuration around_old_doubts(Demand demand, Configuration product) const;
  /// Few products that together compile each changed line, and lack each line that is gone.
  [[nodiscard]] ChangeSample sample(const SampleWishes& wishes) const;

 private:
  [[nodiscard]] Condition old_part(std::size_t unit, Doubt::Kind kind, Spelling name) const;
  [[nodiscard]] Condition added_at(std::size_t unit, Site site) const;
  [[nodiscard]] std::vector<Condition> changed_code() const;
  [[nodiscard]] std::vector<Condition> variants() const;

  const SourceMap& sources_;
  ConditionSolver& solver_;
  Comparison comparison_;
  std::vector<LinkDoubt> link_doubts_;
  std::map<std::pair<Spelling, bool>, Condition> old_link_doubts_;  ///< by name, and whether it is defined twice
  std::vector<Condition> old_doubts_;                               ///< those of compiles first
};

}  // namespace faultline::scanning
