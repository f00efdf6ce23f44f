// A test tells most when it is as likely to fail as to pass, since either verdict then rules out half of the belief.
// Such a product is made from a failing one, by flipping its literals until half of the guesses are gone, and is
// improved by small random changes. With several suspects, or several tests in a round, the expected information is
// added up.
#include "isolation/even_odds.hpp"

#include <algorithm>
#include <cmath>

namespace faultline::isolation {
namespace {

double entropy(double chance) {
  if (chance <= 0 || chance >= 1) return 0;
  return -chance * std::log2(chance) - (1 - chance) * std::log2(1 - chance);
}

double share_of(const Bits& guesses) { return static_cast<double>(guesses.count()) / Belief::guesses; }

/// An open suspect, with its guesses divided by what they predict for the pending tests.
struct Target {
  const Suspect* suspect;
  std::vector<Bits> cells;
  Domain domain;
};

std::vector<Bits> divide(const Belief& belief, const Sample& pending) {
  // With more cells each would hold too few guesses to judge by, and random halves are as good as any.
  constexpr std::size_t most_cells = 64;
  std::vector<Bits> cells{Bits(Belief::guesses, true)};
  for (auto test = pending.begin(); test != pending.end() && cells.size() < most_cells; ++test) {
    const Bits failing = belief.guesses_in(*test);
    std::vector<Bits> finer;
    for (const Bits& cell : cells) {
      for (const Bits& part : {cell & failing, cell - failing}) {
        if (part.any()) finer.push_back(part);
      }
    }
    cells = std::move(finer);
  }
  return cells;
}

double expected_bits(const SearchState& state, std::span<const Target> targets, const Configuration& configuration) {
  double total = 0;
  for (const Target& target : targets) {
    const auto is_inside = [&](const Interaction& region) { return configuration.contains(region); };
    if (!state.is_untried(*target.suspect, configuration) || std::ranges::any_of(target.suspect->hidden_in, is_inside))
      continue;
    const Bits failing = target.suspect->belief->guesses_in(configuration);
    double bits = 0;
    for (const Bits& cell : target.cells) {
      bits +=
          share_of(cell) * entropy(static_cast<double>(cell.count_common(failing)) / static_cast<double>(cell.count()));
    }
    for (const std::size_t masker : target.suspect->maskers) {
      if (bits > 0) bits *= 1 - share_of(state.suspects[masker].belief->guesses_in(configuration));
    }
    total += bits;
  }
  return total;
}

/// The common literals in random order; if `likely_first`, those of many guesses tend to come first.
Interaction flipping_order(const Suspect& suspect, bool likely_first, Random& random) {
  Interaction order = suspect.candidates.common_literals();
  random.shuffle(order);
  if (!likely_first) return order;
  std::vector<std::pair<double, Literal>> keyed;
  for (const Literal literal : order) {
    const Bits* guesses = suspect.belief->guesses_with(literal);
    keyed.emplace_back(-(guesses == nullptr ? 0.5 : static_cast<double>(guesses->count()) + 0.5) * random.real(),
                       literal);
  }
  std::ranges::sort(keyed);
  std::ranges::transform(keyed, order.begin(), &std::pair<double, Literal>::second);
  return order;
}

/// Flips common literals of the suspect until half of its guesses are gone, and keeps the others.
std::optional<Configuration> halve(SearchState& state, const Target& target, std::size_t attempt) {
  const Suspect& suspect = *target.suspect;
  Random& random = state.random;
  // The maskers are guesses too, and sometimes the best test lies inside them.
  const Domain domain = attempt % 4 == 3 ? Domain() : target.domain;
  Propagator& propagator = state.search.propagator();
  propagator.reset();
  if (!propagator.assume(domain)) return std::nullopt;

  // What has been ruled out stays out if it can, so that it cannot complete a second fault.
  const Configuration& last = suspect.failing.back()->configuration;
  std::vector<Literal> flips;
  if (!suspect.most && attempt < 2) {
    flips =
        negated(suspect.candidates.literals(differing(suspect.candidates.anchor, last, ~suspect.candidates.common)));
    std::erase_if(flips, [&](Literal flip) { return !propagator.assume(flip); });
  }

  Bits alive(Belief::guesses, true);
  Bits after;
  const auto distance = [](const Bits& guesses) { return std::abs(share_of(guesses) - 0.5); };
  const Interaction order = flipping_order(suspect, attempt % 2 == 1, random);
  for (const Literal literal : order) {
    const std::size_t before = propagator.trail().size();
    if (!propagator.is_open(literal) || !propagator.assume(!literal)) continue;
    after = alive;
    for (const Literal implied : propagator.trail().subspan(before)) {
      const bool is_feature = index_of(implied.feature()) < state.search.feature_count();
      if (const Bits* lost = is_feature ? suspect.belief->guesses_with(!implied) : nullptr) after -= *lost;
    }
    if (distance(after) > distance(alive)) {
      propagator.undo(before);
      continue;
    }
    std::swap(alive, after);
    flips.push_back(!literal);
    if (share_of(alive) <= 0.505) break;
  }
  return state.search.find(domain, joined(flips, order), last);
}

/// The nearest product with a few of the features changed.
std::optional<Configuration> neighbour(SearchState& state, const Configuration& configuration,
                                       std::span<const std::size_t> features) {
  std::vector<Literal> changes;
  do {
    changes.push_back(!configuration.literal(feature_at(features[state.random.below(features.size())])));
  } while (state.random.chance(0.4));
  return state.search.find({}, changes, configuration);
}

}  // namespace

InformativeTest most_informative(SearchState& state, std::span<const Suspect* const> open) {
  std::vector<Target> targets;
  for (const Suspect* suspect : open)
    targets.push_back({suspect, divide(*suspect->belief, state.pending), state.domain(*suspect)});
  const std::size_t features = state.search.feature_count();
  if (targets.empty() || features == 0) return {};

  InformativeTest best;
  const auto consider = [&](std::optional<Configuration> configuration) {
    const double bits = configuration ? expected_bits(state, targets, *configuration) : 0;
    if (bits > 0 && bits >= best.bits) best = {std::move(*configuration), bits};
  };
  const auto good_enough = [&] { return best.bits >= 0.995 * static_cast<double>(targets.size()); };
  const std::size_t attempts = std::clamp<std::size_t>(20'000 / features, 8, 32) * targets.size();
  for (std::size_t attempt = 0; attempt < attempts && !good_enough(); ++attempt) {
    consider(halve(state, targets[attempt % targets.size()], attempt / targets.size()));
  }
  Bits in_question(features);
  for (const Suspect* suspect : open) in_question |= suspect->candidates.common;
  const std::vector<std::size_t> changeable = in_question.indexes();
  const std::size_t steps = std::min(100'000 / features, 8 * changeable.size() * targets.size());
  for (std::size_t step = 0; step < steps && best.bits > 0 && !good_enough(); ++step) {
    consider(neighbour(state, best.configuration, changeable));
  }
  return best;
}

}  // namespace faultline::isolation
