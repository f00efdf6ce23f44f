#pragma once

#include <cstdint>
#include <vector>

#include "behavior/position_graph.hpp"

namespace faultline::behavior {

/// A suite while it is generated: a tree of prefixes whose leaves are the tests.
class TestTree {
 public:
  struct Prefix {
    PositionGraph::Node node = PositionGraph::root;
    ActionId action{};
    std::size_t parent = 0;
    std::size_t length = 0;
    double weight = 0;  ///< discounted
    double factor = 1;  ///< the discount of its next action
    std::vector<std::size_t> children;
  };

  explicit TestTree(double discount) : discount_(discount), prefixes_(1) {}

  /// The empty prefix is number 0.
  [[nodiscard]] const Prefix& operator[](std::size_t prefix) const { return prefixes_[prefix]; }
  [[nodiscard]] std::size_t size() const { return prefixes_.size(); }
  [[nodiscard]] bool is_test(std::size_t prefix) const { return prefix != 0 && prefixes_[prefix].children.empty(); }
  [[nodiscard]] std::size_t tests() const { return tests_; }
  [[nodiscard]] std::size_t steps() const { return steps_; }
  [[nodiscard]] RiskSum weight() const { return weight_; }

  /// The prefix that is one edge longer, which is added unless it is there.
  std::size_t extend(std::size_t prefix, const PositionGraph::Edge& edge);
  /// Adds all tests of a tree over the same graph.
  void merge(const TestTree& other);

  [[nodiscard]] ActionTest test_ending_at(std::size_t prefix) const;
  [[nodiscard]] Suite suite() const;

 private:
  std::size_t add(std::size_t parent, Prefix prefix);

  double discount_;
  std::vector<Prefix> prefixes_;
  std::size_t tests_ = 0;
  std::size_t steps_ = 0;
  RiskSum weight_ = 0;
};

}  // namespace faultline::behavior
