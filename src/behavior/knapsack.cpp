// Chooses the tests that cover most risk within a number of steps. It is a knapsack in which items share their gains: a
// prefix counts once, however many tests start with it. Walking the tree depth-first handles that, with a table of the
// best weight for each number of steps. A prefix's weight is added on the way down, and kept only in choices that end a
// test at or below it.
#include "behavior/knapsack.hpp"

#include <limits>

namespace faultline::behavior {
namespace {

class StepPacker {
 public:
  explicit StepPacker(const TestTree& tree) : tree_(tree) {}

  WeightedSuite pack(std::size_t steps) {
    const Packing best = with_test_below(0, Table(steps + 1, {0})).back();
    WeightedSuite result{.weight = best.weight};
    for (std::uint32_t link = best.tests; link != 0; link = links_[link].rest) {
      if (links_[link].end != 0) result.suite.push_back(tree_.test_ending_at(links_[link].end));
    }
    return result;
  }

 private:
  struct Packing {
    double weight = -std::numeric_limits<double>::infinity();
    std::uint32_t tests = 0;  ///< a list in `links_`
  };
  struct Link {
    std::uint32_t end = 0;
    std::uint32_t rest = 0;
  };
  /// By the most steps allowed.
  using Table = std::vector<Packing>;

  /// From the best packings so far, the best that add at least one test through the prefix.
  Table with_test_below(std::size_t prefix, Table credited) {
    for (Packing& packing : credited) packing.weight += tree_[prefix].weight;
    Table best(credited.size());
    for (const std::size_t child : tree_[prefix].children) {
      Table either = credited;
      keep_better(either, best);
      keep_better(best, with_test_below(child, std::move(either)));
    }
    for (std::size_t steps = tree_[prefix].length; steps < best.size(); ++steps) {
      const Packing& before = credited[steps - tree_[prefix].length];
      if (before.weight <= best[steps].weight) continue;
      best[steps] = {before.weight, static_cast<std::uint32_t>(links_.size())};
      links_.push_back({static_cast<std::uint32_t>(prefix), before.tests});
    }
    return best;
  }

  static void keep_better(Table& table, const Table& other) {
    for (std::size_t steps = 0; steps < table.size(); ++steps) {
      if (other[steps].weight > table[steps].weight) table[steps] = other[steps];
    }
  }

  const TestTree& tree_;
  std::vector<Link> links_{Link{}};  ///< number 0 ends a list
};

}  // namespace

WeightedSuite pack_steps(const TestTree& candidates, std::size_t steps) { return StepPacker(candidates).pack(steps); }

}  // namespace faultline::behavior
