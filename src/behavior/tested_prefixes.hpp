#pragma once

#include <map>
#include <span>
#include <vector>

#include "behavior/behavior.hpp"

namespace faultline::behavior {

/// All prefixes of a suite's tests, as a tree: Haasjes's supertest. A test counts up to its last action that some
/// product can run.
class TestedPrefixes {
 public:
  struct Prefix {
    Position position;
    std::size_t parent = 0;
    std::size_t length = 0;
    RiskSum weight = 0;  ///< discounted, and zero past the horizon
    std::map<ActionId, std::size_t> children;
  };

  TestedPrefixes(const Behavior& behavior, const Suite& suite, const Horizon& horizon);

  /// The empty one is first, and each comes after its parent.
  [[nodiscard]] std::span<const Prefix> prefixes() const { return prefixes_; }
  /// The prefix that is the whole test.
  [[nodiscard]] std::size_t end_of(std::size_t test) const { return ends_[test]; }

  /// The absolute coverage.
  [[nodiscard]] RiskSum weight() const;
  /// The number of sequences within the horizon.
  [[nodiscard]] std::size_t sequence_count() const;

 private:
  std::size_t k_;
  std::vector<Prefix> prefixes_;
  std::vector<std::size_t> ends_;
};

struct UntestedSequence {
  std::vector<ActionId> actions;
  RiskSum weight = 0;
};

/// The heaviest sequences within the horizon that no test starts with, each ending in another action.
std::vector<UntestedSequence> riskiest_untested(const Behavior& behavior, const TestedPrefixes& tested,
                                                const Horizon& horizon, std::size_t count);

}  // namespace faultline::behavior
