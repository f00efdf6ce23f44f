// The candidates of one size are divided into boxes: some fixed literals, and any few of a pool. All 16 million pairs
// of Linux take a few thousand boxes. Where even boxes are too many, the search follows a random share of its
// branches and weighs them up, as in Knuth's estimate of the size of a search tree.
#include "isolation/candidate_draws.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace faultline::isolation {
namespace {

constexpr double boxes_per_size = 1024;

struct Box {
  Interaction fixed;
  Bits pool;
  std::size_t picks = 0;
  double mass = 0;
};

class Boxes {
 public:
  Boxes(const Candidates& candidates, const Prior& prior, Random& random)
      : candidates_(candidates), prior_(prior), random_(random) {
    candidates.common.for_each([&](std::size_t feature) {
      by_weight_.try_emplace(prior.weight(literal(feature)), candidates.common.size()).first->second.set(feature);
    });
  }

  [[nodiscard]] bool empty() const { return boxes_.empty(); }

  void add_size(std::size_t size, double chance) {
    std::vector<const Bits*> all;
    all.reserve(candidates_.differences.size());
    for (const Bits& difference : candidates_.differences) all.push_back(&difference);
    descend({.pool = candidates_.common, .picks = size, .mass = chance}, all, boxes_per_size);
  }

  /// Systematic sampling: evenly spaced points on the line of all masses.
  std::vector<Interaction> draw(std::size_t count) {
    double total = 0;
    for (const Box& box : boxes_) total += box.mass;
    std::vector<Interaction> draws;
    double due = random_.real();
    for (const Box& box : boxes_) {
      due += box.mass / total * static_cast<double>(count);
      const std::size_t wanted = &box == &boxes_.back() ? count : std::min(count, static_cast<std::size_t>(due));
      if (draws.size() < wanted) draw_from(box, wanted, draws);
    }
    return draws;
  }

 private:
  [[nodiscard]] Literal literal(std::size_t feature) const { return candidates_.anchor.literal(feature_at(feature)); }

  void close(Box box) {
    double weight = 0;
    for (const auto& [each, features] : by_weight_)
      weight += each * static_cast<double>(features.count_common(box.pool));
    const std::size_t size = box.pool.count();
    if (size < box.picks) return;
    for (std::size_t pick = 0; pick < box.picks; ++pick) {
      box.mass *= weight * static_cast<double>(size - pick) / static_cast<double>(size * (pick + 1));
    }
    if (box.mass > 0) boxes_.push_back(std::move(box));
  }

  void descend(Box box, std::span<const Bits* const> missed, double budget) {
    if (missed.empty()) return close(std::move(box));
    if (box.picks == 0) return;
    Bits choices = narrowest(box.pool, missed, box.picks);
    if (box.picks == 1) {
      box.pool = std::move(choices);
      return close(std::move(box));
    }
    const auto width = static_cast<double>(choices.count());
    const double followed = std::min(width, std::ceil(std::pow(budget, 1 / static_cast<double>(box.picks - 1)) - 0.25));
    double due = random_.real();
    choices.for_each([&](std::size_t feature) {
      box.pool.reset(feature);
      due += followed / width;
      if (due < 1) return;
      due -= 1;
      Box branch = box;
      branch.fixed.push_back(literal(feature));
      branch.mass *= prior_.weight(literal(feature)) * width / followed;
      --branch.picks;
      descend(std::move(branch), missed_by(feature, missed), std::max(1.0, budget / followed));
    });
  }

  void draw_from(const Box& box, std::size_t wanted, std::vector<Interaction>& draws) {
    const std::vector<std::size_t> pool = box.picks == 0 ? std::vector<std::size_t>() : box.pool.indexes();
    std::vector<double> up_to;
    up_to.reserve(pool.size());
    for (const std::size_t feature : pool)
      up_to.push_back((up_to.empty() ? 0 : up_to.back()) + prior_.weight(literal(feature)));
    while (draws.size() < wanted) {
      Interaction drawn = box.fixed;
      for (std::size_t pick = 0; pick < box.picks; ++pick) {
        std::size_t at = std::ranges::lower_bound(up_to, random_.real() * up_to.back()) - up_to.begin();
        while (std::ranges::count(drawn, literal(pool[at])) > 0) at = random_.below(pool.size());
        drawn.push_back(literal(pool[at]));
      }
      draws.push_back(std::move(drawn));
    }
  }

  const Candidates& candidates_;
  const Prior& prior_;
  Random& random_;
  std::map<double, Bits> by_weight_;
  std::vector<Box> boxes_;
};

/// Some minimal candidate, found quickly, so not always a smallest.
Interaction greedy_candidate(const Candidates& candidates, Random& random) {
  Interaction chosen;
  for (const Bits& difference : candidates.differences) {
    const auto is_in = [&](Literal literal) { return difference.test(index_of(literal.feature())); };
    if (std::ranges::any_of(chosen, is_in)) continue;
    const Interaction choices = candidates.literals(difference);
    chosen.push_back(choices[random.below(choices.size())]);
  }
  return candidates.pruned(std::move(chosen));
}

}  // namespace

std::vector<Interaction> draw_candidates(const Candidates& candidates, const Prior& prior,
                                         std::optional<std::size_t> most, std::size_t count, Random& random) {
  constexpr std::size_t usual_sizes = 5;
  const std::size_t largest = most ? *most : std::max(usual_sizes, greedy_candidate(candidates, random).size() + 1);
  Boxes boxes(candidates, prior, random);
  for (std::size_t size = 0; size <= std::min(largest, candidates.common.count()); ++size) {
    boxes.add_size(size, prior.of_size(size, most));
  }
  if (!boxes.empty()) return boxes.draw(count);

  // The branches followed missed the few candidates that are left.
  std::vector<Interaction> draws;
  if (most) {
    candidates.for_each_minimal(*most, [&](const Interaction& candidate) {
      draws.push_back(candidate);
      return draws.size() < count;
    });
  }
  for (std::size_t at = 0; draws.size() < count; ++at) {
    draws.push_back(most ? draws[at] : greedy_candidate(candidates, random));
  }
  return draws;
}

}  // namespace faultline::isolation
