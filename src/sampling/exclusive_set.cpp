// A lower bound on the size of a sample, as in SampLNS (Krupke et al., 2025). If no product has two of some set of
// interactions, each of them needs a row of its own, so no complete sample is smaller than the set. We grow such a set
// greedily, and then exchange members to make room for more. Only unit propagation is used to show that two
// interactions exclude each other: it may miss an exclusion, which weakens the bound, but never invents one.
#include "sampling/exclusive_set.hpp"

#include <queue>

#include "sampling/vector_loops.hpp"

namespace faultline::sampling {
namespace {

struct RatedTuple {
  std::size_t rivals = 0;  ///< other candidates that may share a product with it
  double frequency = 1;    ///< in proportion to the rows that would have it by chance
  Tuple interaction;

  bool operator<(const RatedTuple& other) const {
    if (rivals != other.rivals) return rivals < other.rivals;
    if (frequency != other.frequency) return frequency < other.frequency;
    return std::ranges::lexicographical_compare(interaction, other.interaction);
  }
};

}  // namespace

ExclusiveSet::ExclusiveSet(const Problem& problem, const Rows& rows, std::uint64_t seed,
                           const std::function<bool()>& keep_going)
    : problem_(&problem),
      matrix_(problem, rows),
      propagator_(problem.cnf),
      random_(seed),
      members_(rows.size()),
      taken_(rows.size()),
      excluding_(problem.target_literals(), rows.size()) {
  candidates_ = find_candidates(keep_going);
  for (const Tuple& candidate : candidates_) {
    if (keep_going()) offer(candidate, 0);
  }
}

// In a sample as small as the set, each member has a row to itself. So the first candidates are interactions that only
// one row covers, those of the rarest literals. The ones that most other rows' candidates exclude come first.
std::vector<Tuple> ExclusiveSet::find_candidates(const std::function<bool()>& keep_going) {
  constexpr std::size_t per_row = 4;
  std::vector<double> counts;
  for (std::size_t code = 0; code < problem_->target_literals(); ++code) {
    const ConstWords with = matrix_.rows_with(Literal::from_code(code));
    counts.push_back(static_cast<double>(count_common(with, with)));
  }
  std::vector<std::priority_queue<RatedTuple>> rarest(matrix_.size());
  const auto consider = [&](const Tuple& interaction, std::size_t row) {
    RatedTuple rated{.interaction = interaction};
    for (const Literal literal : interaction) rated.frequency *= counts[literal.code()];
    if (rarest[row].size() == per_row) {
      if (!(rated < rarest[row].top())) return;
      rarest[row].pop();
    }
    rarest[row].push(rated);
  };
  matrix_.for_each_unique(consider, keep_going, work_);

  std::vector<RatedTuple> rated;
  for (std::size_t slot = 0; slot < members_.size(); ++slot) {
    auto& queue = rarest[problem_->given.size() + slot];
    if (queue.empty()) continue;
    for (; !queue.empty(); queue.pop()) rated.push_back(queue.top());
    admit(slot, rated.back().interaction);
  }
  for (RatedTuple& entry : rated) entry.rivals = maybe_compatible_with(entry.interaction).count();
  taken_ = Bits(members_.size());
  excluding_ = BitMatrix(problem_->target_literals(), members_.size());
  std::sort(rated.begin(), rated.end());
  std::vector<Tuple> tuples;
  tuples.reserve(rated.size());
  for (const RatedTuple& entry : rated) tuples.push_back(entry.interaction);
  return tuples;
}

void ExclusiveSet::improve(std::uint64_t work) {
  constexpr std::size_t patience_per_member = 20;
  constexpr double chance_to_evict_two = 0.002;
  const std::uint64_t end = work_ + work;
  while (!candidates_.empty() && work_ < end) {
    if (++offers_without_growth_ > patience_per_member * largest_) restart();
    const Tuple stem = random_stem();
    const std::optional<Literal> partner = best_partner(stem);
    if (partner) offer(stem.with(*partner), random_.chance(chance_to_evict_two) ? 2 : 1);
  }
}

/// The first few members decide which others can follow.
void ExclusiveSet::restart() {
  for (const std::size_t slot : taken_.indexes()) evict(slot);
  for (int seeds = 0; seeds < 2; ++seeds) offer(candidates_[random_.below(candidates_.size())], 0);
  for (const Tuple& candidate : candidates_) offer(candidate, 0);
  offers_without_growth_ = 0;
}

/// Part of a member or a candidate, at times with one literal exchanged for any other.
Tuple ExclusiveSet::random_stem() {
  const auto shortened = [this](const Tuple& tuple) {
    return tuple.without(tuple.begin()[random_.below(tuple.size())]);
  };
  const std::size_t slot = random_.below(members_.size());
  const bool from_member = taken_.test(slot) && random_.chance(0.5);
  const Tuple stem = shortened(from_member ? members_[slot] : candidates_[random_.below(candidates_.size())]);
  const Literal other = Literal::from_code(random_.below(problem_->target_literals()));
  const bool can_exchange = stem.size() > 0 && std::ranges::count(stem, other.feature(), &Literal::feature) == 0;
  return can_exchange && random_.chance(0.3) ? shortened(stem).with(other) : stem;
}

/// One that makes an interaction still to be covered, with the fewest members that do not plainly exclude it.
std::optional<Literal> ExclusiveSet::best_partner(const Tuple& stem) {
  const Bits suspects = maybe_compatible_with(stem);
  std::vector<std::size_t> busy_words;
  for (std::size_t at = 0; at < suspects.words().size(); ++at) {
    if (suspects.words()[at] != 0) busy_words.push_back(at);
  }
  std::optional<Literal> best;
  std::size_t fewest = 2;
  std::size_t ties = 0;
  for_each_bit(matrix_.new_partners(stem, work_), [&](std::size_t code) {
    std::size_t left = 0;
    for (const std::size_t at : busy_words) {
      left += std::popcount(suspects.words()[at] & ~excluding_[code][at]);
      work_ += 3;
      if (left > fewest) return;
    }
    ties = left < fewest ? 1 : ties + 1;
    fewest = left;
    if (random_.below(ties) == 0) best = Literal::from_code(code);
  });
  work_ += 200;
  return best;
}

void ExclusiveSet::offer(const Tuple& candidate, std::size_t most_evicted) {
  const Bits suspects = maybe_compatible_with(candidate);
  propagator_.reset();
  propagator_.assume(candidate);
  const std::size_t implied = propagator_.trail().size();
  work_ += 150 + 15 * implied + suspects.words().size();

  std::vector<std::size_t> compatible;
  for (std::size_t at = 0; at < suspects.words().size(); ++at) {
    for (Word word = suspects.words()[at]; word != 0; word &= word - 1) {
      const std::size_t slot = at * Bits::word_bits + std::countr_zero(word);
      const Tuple& member = members_[slot];
      work_ += 5;
      if (std::ranges::any_of(member, [this](Literal literal) { return propagator_.holds(!literal); })) continue;
      work_ += 15 * implied;
      if (!propagator_.assume(member)) continue;
      if (compatible.size() == most_evicted || member == candidate) return;
      compatible.push_back(slot);
      propagator_.undo(implied);
    }
  }
  for (const std::size_t slot : compatible) evict(slot);
  const auto word = std::ranges::find_if(taken_.words(), [](Word slots) { return ~slots != 0; });
  const std::size_t slot = (word - taken_.words().begin()) * Bits::word_bits + std::countr_one(*word);
  admit(slot, candidate);
  if (compatible.empty()) offers_without_growth_ = 0;
  largest_ = std::max(largest_, taken_.count());
}

Bits ExclusiveSet::maybe_compatible_with(const Tuple& literals) const {
  Bits suspects = taken_;
  for (const Literal literal : literals) remove_common(suspects.words(), excluding_[literal.code()]);
  return suspects;
}

void ExclusiveSet::admit(std::size_t slot, const Tuple& interaction) {
  members_[slot] = interaction;
  taken_.set(slot);
  mark_exclusions(slot, true);
}

void ExclusiveSet::evict(std::size_t slot) {
  taken_.reset(slot);
  mark_exclusions(slot, false);
}

void ExclusiveSet::mark_exclusions(std::size_t slot, bool value) {
  propagator_.reset();
  propagator_.assume(members_[slot]);
  for (const Literal literal : propagator_.trail()) {
    if (problem_->is_target(literal)) (value ? set_bit : clear_bit)(excluding_[(!literal).code()], slot);
  }
  work_ += 20 * propagator_.trail().size();
}

}  // namespace faultline::sampling
