// Looks for one fault among the failures of several that share a message. Any few failures have literals in common, so
// a conjunction is believed only if chance cannot account for it. A product has k given literals once in 2^k times,
// which says how unlikely it is that so many failures have them and no clear run does. That must outweigh the number of
// conjunctions of size k. The best one is found by a beam search that adds a literal at a time, as rule learners do.
#include "isolation/patterns.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace faultline::isolation {
namespace {

constexpr std::size_t beam_width = 24;
constexpr std::size_t longest_pattern = 6;

/// The trials that have some literals.
struct Matches {
  Bits failing;
  Bits clear;

  auto operator<=>(const Matches&) const = default;
};

/// How much each trial counts. A test that was made from an earlier one by a few flips is hardly a second witness.
std::vector<double> novelty_of(const Trials& trials) {
  std::vector<double> weights;
  for (const Trial* trial : trials) {
    const Bits& selected = trial->configuration.bits();
    double weight = 1;
    for (const Trial* earlier : std::span(trials).first(weights.size())) {
      const Bits& other = earlier->configuration.bits();
      const std::size_t distance = selected.count() + other.count() - 2 * selected.count_common(other);
      weight = std::min(weight, 3 * static_cast<double>(distance) / static_cast<double>(selected.size()));
    }
    weights.push_back(weight);
  }
  return weights;
}

double sum_of(const std::vector<double>& weights) { return std::accumulate(weights.begin(), weights.end(), 0.0); }

class PatternSearch {
 public:
  PatternSearch(const Trials& failing, const Trials& clear)
      : failing_(failing),
        clear_(clear),
        features_(failing.front()->configuration.size()),
        all_{Bits(failing.size(), true), Bits(clear.size(), true)},
        weights_(novelty_of(failing)),
        total_weight_(sum_of(weights_)),
        clear_weight_(sum_of(novelty_of(clear))) {}

  /// The failures of the best pattern.
  Bits run() {
    Bits best(all_.failing.size());
    std::size_t longest = std::min(longest_pattern, features_);
    while (longest > 0 && surprise(all_.failing, longest) <= choices(longest)) --longest;
    if (longest == 0) return best;
    by_literal_.assign(2 * features_, {Bits(failing_.size()), Bits(clear_.size())});
    note(failing_, &Matches::failing);
    note(clear_, &Matches::clear);
    double most_bits = 0;
    std::vector<Matches> beam{all_};
    for (std::size_t size = 1; size <= longest && !beam.empty(); ++size) {
      beam = extended(beam);
      for (const Matches& matches : beam) {
        const double bits = matches.clear.any() ? 0 : surprise(matches.failing, size) - choices(size);
        if (bits > most_bits) best = matches.failing;
        most_bits = std::max(most_bits, bits);
      }
      std::erase_if(beam, [](const Matches& matches) { return !matches.clear.any(); });
    }
    return best;
  }

 private:
  void note(const Trials& trials, Bits Matches::*side) {
    for (std::size_t at = 0; at < trials.size(); ++at) {
      for (const Literal literal : trials[at]->configuration.literals()) (by_literal_[literal.code()].*side).set(at);
    }
  }

  /// In bits: how many conjunctions of this size there are.
  [[nodiscard]] double choices(std::size_t size) const {
    double bits = 0;
    for (std::size_t taken = 0; taken < size; ++taken)
      bits += std::log2(2 * static_cast<double>(features_ - taken) / static_cast<double>(taken + 1));
    return bits;
  }

  /// In bits: how unlikely a random conjunction is to be in these failures and in no clear trial.
  [[nodiscard]] double surprise(const Bits& failing, std::size_t size) const {
    double inside = 0;
    failing.for_each([&](std::size_t at) { inside += weights_[at]; });
    const double chance = std::exp2(-static_cast<double>(size));
    const double outside = total_weight_ - inside;
    if (inside <= chance * total_weight_) return 0;
    const auto term = [this](double part, double expected) {
      return part < 1e-9 ? 0 : part * std::log2(part / (expected * total_weight_));
    };
    return term(inside, chance) + term(outside, 1 - chance) - clear_weight_ * std::log2(1 - chance);
  }

  /// The most promising conjunctions with one more literal: those that keep many failures and few clear trials.
  [[nodiscard]] std::vector<Matches> extended(const std::vector<Matches>& beam) const {
    const auto purity = [](std::size_t failing, std::size_t clear) {
      return std::log2(static_cast<double>(failing) / static_cast<double>(failing + clear));
    };
    const double at_first = purity(all_.failing.size(), all_.clear.size());
    std::vector<std::tuple<double, std::size_t, std::size_t>> steps;
    for (std::size_t from = 0; from < beam.size(); ++from) {
      const std::size_t clear_before = beam[from].clear.count();
      for (std::size_t code = 0; code < by_literal_.size(); ++code) {
        const std::size_t failing = beam[from].failing.count_common(by_literal_[code].failing);
        const std::size_t clear = beam[from].clear.count_common(by_literal_[code].clear);
        if (failing > 1 && clear < clear_before)
          steps.emplace_back(static_cast<double>(failing) * (purity(failing, clear) - at_first), from, code);
      }
    }
    std::ranges::make_heap(steps);
    std::vector<Matches> longer;
    for (; !steps.empty() && longer.size() < beam_width; steps.pop_back()) {
      std::ranges::pop_heap(steps);
      const auto [promise, from, code] = steps.back();
      Matches matches{beam[from].failing & by_literal_[code].failing, beam[from].clear & by_literal_[code].clear};
      if (std::ranges::count(longer, matches) == 0) longer.push_back(std::move(matches));
    }
    return longer;
  }

  const Trials& failing_;
  const Trials& clear_;
  std::size_t features_;
  Matches all_;
  std::vector<Matches> by_literal_;
  std::vector<double> weights_;  ///< of the failures
  double total_weight_;
  double clear_weight_;
};

}  // namespace

Trials failures_with_a_pattern(const Trials& failing, const Trials& clear) {
  Trials members;
  if (failing.size() > 1)
    PatternSearch(failing, clear).run().for_each([&](std::size_t at) { members.push_back(failing[at]); });
  return members;
}

}  // namespace faultline::isolation
