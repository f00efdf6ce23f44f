// Orders tests so that a first failure comes early. We keep a belief in each possible bug (hypotheses.cpp), take the
// test with the best chance of failing per second, assume that it passed, lower the beliefs that it tested, and repeat.
// Tests that try the same code so move apart.
//
// How easily a bug shows is unknown, so its rate is taken to be exponentially distributed. It then survives tests of
// total strength x with the probability 1 / (1 + x). That falls slowly, so code that has passed many tests is still
// tested again in time.
#include "reduction/search_order.hpp"

#include <algorithm>
#include <queue>

#include "reduction/hypotheses.hpp"
#include "reduction/order.hpp"

namespace faultline::reduction {
namespace {

/// A test whose rate is this near the best is taken, which spares most recomputing of rates.
constexpr double near_enough = 0.95;
/// After so many tests a first failure is unlikely, and a rougher order will do.
constexpr std::size_t careful_tests = 5000;
constexpr double near_enough_later = 0.5;
constexpr double least_seconds = 1e-4;

class Search {
 public:
  Search(const Suites& suites, std::uint64_t seed)
      : suites_(suites),
        seconds_(expected_seconds(suites)),
        first_identical_(first_identical(suites)),
        scheduled_(first_identical_.size()),
        unbuilt_(suites.products.size()) {
    Hypotheses hypotheses = form_hypotheses(suites, seed);
    exposures_ = std::move(hypotheses.exposures);
    for (const double prior : hypotheses.priors) beliefs_.push_back({prior});
    for (double& seconds : seconds_) seconds = std::max(seconds, least_seconds);
    // Chance, not the order of the input, settles ties.
    for (const std::size_t entry : random_order(suites, seed)) {
      const std::size_t product = suites.entries[entry].product;
      suites.products[product].build_seconds > 0 ? unbuilt_[product].push_back(entry) : enqueue(entry, false);
    }
    for (std::size_t product = 0; product < unbuilt_.size(); ++product) {
      if (!unbuilt_[product].empty()) enqueue(product, true);
    }
  }

  EntryOrder run() {
    EntryOrder order;
    EntryOrder repeats;
    while (!queue_.empty()) {
      Candidate best = queue_.top();
      queue_.pop();
      if (!best.is_build && scheduled_[first_identical_[best.index]]) {
        repeats.push_back(best.index);
        continue;
      }
      // Rates only fall, so an old one is an upper bound (Minoux's lazy greedy method).
      best.rate = rate_of(best.index, best.is_build);
      const double near = order.size() < careful_tests ? near_enough : near_enough_later;
      if (!queue_.empty() && best.rate < near * queue_.top().rate) {
        queue_.push(best);
      } else if (best.is_build) {
        for (const std::size_t entry : unbuilt_[best.index]) enqueue(entry, false);
      } else {
        order.push_back(best.index);
        scheduled_[first_identical_[best.index]] = true;
        assume_passed(best.index, 1);
      }
    }
    order.insert(order.end(), repeats.begin(), repeats.end());
    return order;
  }

 private:
  struct Belief {
    double prior;
    double tried = 1;  ///< 1 + x
  };

  /// To run an entry, or to build a product.
  struct Candidate {
    double rate;
    std::size_t number;
    std::size_t index;
    bool is_build;

    bool operator<(const Candidate& other) const { return std::tie(rate, number) < std::tie(other.rate, other.number); }
  };

  void enqueue(std::size_t index, bool is_build) {
    queue_.push({rate_of(index, is_build), enqueued_++, index, is_build});
  }

  /// The probability that this test is the first to fail, up to a common factor.
  [[nodiscard]] double chance(std::size_t entry) const {
    double sum = 0;
    for (const auto& [hypothesis, strength] : exposures_[entry]) {
      const auto& [prior, tried] = beliefs_[hypothesis];
      sum += prior * strength / (tried * (tried + strength));
    }
    return sum;
  }

  /// Updates the beliefs as if the test had passed. A `times` of -1 undoes that.
  void assume_passed(std::size_t entry, double times) {
    for (const auto& [hypothesis, strength] : exposures_[entry]) beliefs_[hypothesis].tried += times * strength;
  }

  double rate_of(std::size_t index, bool is_build) {
    return is_build ? rate_of_build(index) : chance(index) / seconds_[index];
  }

  /// The best chance per second of the build together with its first few tests (Horn's rule for a job that others
  /// must wait for).
  double rate_of_build(std::size_t product) {
    std::vector<std::pair<double, std::size_t>> tests;
    for (const std::size_t entry : unbuilt_[product]) {
      if (!scheduled_[first_identical_[entry]]) tests.emplace_back(chance(entry) / seconds_[entry], entry);
    }
    std::ranges::sort(tests, std::greater());
    double sum = 0;
    double seconds = suites_.products[product].build_seconds;
    std::vector<std::size_t> batch;
    for (const auto& [rate_alone, entry] : tests) {
      if (rate_alone <= sum / seconds) break;
      const double added = chance(entry);
      if (added / seconds_[entry] <= sum / seconds) continue;
      sum += added;
      seconds += seconds_[entry];
      assume_passed(entry, 1);
      batch.push_back(entry);
    }
    for (const std::size_t entry : batch) assume_passed(entry, -1);
    return sum / seconds;
  }

  const Suites& suites_;
  std::vector<double> seconds_;
  std::vector<std::size_t> first_identical_;
  std::vector<bool> scheduled_;
  std::vector<EntryOrder> unbuilt_;  ///< the entries of each product that must be built
  std::vector<std::vector<Exposure>> exposures_;
  std::vector<Belief> beliefs_;
  std::priority_queue<Candidate> queue_;
  std::size_t enqueued_ = 0;
};

}  // namespace

EntryOrder search_order(const Suites& suites, std::uint64_t seed) { return Search(suites, seed).run(); }

}  // namespace faultline::reduction
