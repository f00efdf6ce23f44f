#include "behavior/supertest.hpp"

#include <algorithm>

namespace faultline::behavior {

Supertest::Supertest(const Behavior& behavior, const Suite& suite, const Horizon& horizon)
    : k_(horizon.k), prefixes_{{behavior.start()}} {
  for (const ActionTest& test : suite) {
    std::size_t at = 0;
    RiskSum factor = 1;
    for (const ActionId action : test.actions) {
      if (!prefixes_[at].children.contains(action)) {
        Move move = behavior.move(prefixes_[at].position, action);
        if (move.next.empty()) break;
        const std::size_t length = prefixes_[at].length + 1;
        prefixes_[at].children[action] = prefixes_.size();
        prefixes_.push_back({std::move(move.next), at, length, length <= k_ ? factor * move.weight : 0});
      }
      at = prefixes_[at].children[action];
      factor *= horizon.discount;
    }
    ends_.push_back(at);
  }
}

RiskSum Supertest::weight() const {
  RiskSum sum = 0;
  for (const Prefix& prefix : prefixes_) sum += prefix.weight;
  return sum;
}

std::size_t Supertest::sequence_count() const {
  return std::ranges::count_if(prefixes_,
                               [&](const Prefix& prefix) { return prefix.length > 0 && prefix.length <= k_; });
}

}  // namespace faultline::behavior
