// Generates tests that visit every state, transition or pair of transitions. A test walks by a shortest path to the
// nearest part not yet visited, and on from there. It carries the set of products that can have come this way, so every
// test is valid for some product.
#include "behavior/criterion_suite.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "behavior/test_tree.hpp"

namespace faultline::behavior {
namespace {

class CriterionWalker {
 public:
  CriterionWalker(const Behavior& behavior, Criterion criterion)
      : behavior_(behavior), criterion_(criterion), wanted_(feasible_parts(behavior)) {
    wanted_.states.reset(index_of(behavior.system().start));
  }

  Suite cover(std::size_t longest, std::size_t most_steps) {
    Suite suite;
    for (std::size_t steps = 0; steps <= most_steps;) {
      Walk walk{behavior_.system().start, behavior_.space().products()};
      ActionTest test;
      if (!walk_to_wanted(walk, test, std::numeric_limits<std::size_t>::max())) return suite;
      while (test.actions.size() < longest && walk_to_wanted(walk, test, longest - test.actions.size())) {
      }
      if (test.actions.empty()) {
        // Only silent steps were wanted; a test of the same products passes them before its first action.
        const std::vector<Move> moves = behavior_.moves(behavior_.start(walk.products));
        if (moves.empty()) continue;
        test.actions.push_back(moves.front().action);
      }
      steps += test.actions.size();
      suite.push_back(std::move(test));
    }
    return suite;
  }

 private:
  /// The end of a path of transitions.
  struct Walk {
    StateId state;
    ProductSet products;
    std::optional<std::size_t> last;
    std::size_t parent = 0;  ///< in a search
    std::size_t place = 0;   ///< of `last` among those leaving its source
    std::size_t actions = 0;
  };

  /// A breadth-first search for the nearest wanted part. It goes on from a state only with products new to it.
  bool walk_to_wanted(Walk& walk, ActionTest& test, std::size_t most_actions) {
    std::vector<Walk> walks{{walk.state, walk.products, walk.last}};
    std::unordered_map<StateId, ProductSet> seen{{walk.state, walk.products}};
    bool found = add_wanted_step(walks, 0, most_actions);
    for (std::size_t at = 0; !found && at < walks.size(); ++at) {
      for (std::size_t place = 0; !found && place < behavior_.leaving(walks[at].state).size(); ++place) {
        if (!add_step(walks, at, place, most_actions)) continue;
        found = add_wanted_step(walks, walks.size() - 1, most_actions);
        if (found) break;
        ProductSet& known = seen[walks.back().state];
        if (ProductSet grown = known | walks.back().products; grown != known) {
          known = std::move(grown);
        } else {
          walks.pop_back();
        }
      }
    }
    if (found) {
      follow(walks, test);
      walk = walks.back();
    }
    return found;
  }

  bool add_step(std::vector<Walk>& walks, std::size_t from, std::size_t place, std::size_t most_actions) const {
    const std::size_t index = behavior_.leaving(walks[from].state)[place];
    const Transition& transition = behavior_.transition(index);
    const std::size_t actions = walks[from].actions + (transition.action ? 1 : 0);
    if (actions > most_actions) return false;
    ProductSet products = walks[from].products & behavior_.guard(index);
    if (products.empty()) return false;
    walks.push_back({transition.target, std::move(products), index, from, place, actions});
    return true;
  }

  bool add_wanted_step(std::vector<Walk>& walks, std::size_t from, std::size_t most_actions) const {
    const std::optional<std::size_t> last = walks[from].last;
    if (criterion_ == Criterion::pairs && !(last && wanted_.pairs[*last].any())) return false;
    const auto leaving = behavior_.leaving(walks[from].state);
    for (std::size_t place = 0; place < leaving.size(); ++place) {
      if (is_wanted(last, leaving[place], place) && add_step(walks, from, place, most_actions)) return true;
    }
    return false;
  }

  [[nodiscard]] bool is_wanted(std::optional<std::size_t> last, std::size_t next, std::size_t place) const {
    if (criterion_ == Criterion::states) return wanted_.states.test(index_of(behavior_.transition(next).target));
    return criterion_ == Criterion::transitions ? wanted_.transitions.test(next) : wanted_.pairs[*last].test(place);
  }

  /// Appends the path to the last of the walks, and ticks off what it passes.
  void follow(const std::vector<Walk>& walks, ActionTest& test) {
    const std::size_t before = test.actions.size();
    for (std::size_t at = walks.size() - 1; at != 0; at = walks[at].parent) {
      const Walk& step = walks[at];
      wanted_.states.reset(index_of(step.state));
      wanted_.transitions.reset(*step.last);
      if (const auto previous = walks[step.parent].last) wanted_.pairs[*previous].reset(step.place);
      if (const auto action = behavior_.transition(*step.last).action) test.actions.push_back(*action);
    }
    std::reverse(test.actions.begin() + static_cast<std::ptrdiff_t>(before), test.actions.end());
  }

  const Behavior& behavior_;
  Criterion criterion_;
  Parts wanted_;
};

Suite cover_paths(const Behavior& behavior, std::size_t k, std::size_t most_steps) {
  PositionGraph graph(behavior, behavior.space().products());
  TestTree tree(1);
  for (std::size_t prefix = 0; prefix < tree.size() && tree[prefix].length < k && tree.steps() <= most_steps;
       ++prefix) {
    for (const PositionGraph::Edge& edge : graph.expand(tree[prefix].node)) tree.extend(prefix, edge);
  }
  return tree.suite();
}

}  // namespace

Suite cover_criterion(const Behavior& behavior, Criterion criterion, std::size_t k, std::size_t most_steps) {
  return criterion == Criterion::paths ? cover_paths(behavior, k, most_steps)
                                       : CriterionWalker(behavior, criterion).cover(k, most_steps);
}

}  // namespace faultline::behavior
