// Each row starts from the stem with the most open interactions. It then takes, again and again, the literal that
// covers most with those chosen so far, compared with its opposite. Unit propagation keeps the row valid; the solver
// is asked only at a dead end, and only there do the few impossible interactions that propagation missed come to light.
#include "sampling/first_sample.hpp"

#include "logic/propagator.hpp"
#include "logic/solver.hpp"
#include "sampling/open_table.hpp"

namespace faultline::sampling {
namespace {

class RowBuilder {
 public:
  RowBuilder(const Problem& problem, std::uint64_t seed)
      : problem_(problem),
        table_(problem),
        propagator_(problem.cnf),
        solver_(problem.cnf),
        random_(seed),
        gains_(words_for(problem.target_literals()) * Bits::word_bits) {}

  /// Opens the interactions that propagation does not refute and no given row has.
  void open_interactions(const std::stop_token& stop) {
    for_each_stem(problem_, [&](const Tuple& stem) {
      open_stem(stem);
      return !stop.stop_requested();
    });
    for (const Row& row : problem_.given) table_.close_all_in(row);
  }

  /// Nothing once all is covered.
  std::optional<Row> next_row(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      const std::optional<Tuple> stem = table_.fullest_stem();
      if (!stem) break;
      if (!start_row(*stem)) continue;
      if (!fill_row()) {
        close_impossible(*stem);
        continue;
      }
      Row row(problem_.literals());
      for (const Literal literal : propagator_.trail()) row.set(literal.code());
      table_.close_all_in(row);
      return row;
    }
    return std::nullopt;
  }

  std::vector<Clause> take_learnt_clauses() { return std::move(learnt_clauses_); }

 private:
  void close(const Tuple& impossible) {
    constexpr std::size_t most_learnt_clauses = 200'000;
    table_.close(impossible);
    if (impossible.size() <= 2 && learnt_clauses_.size() < most_learnt_clauses)
      learnt_clauses_.push_back(negated(impossible));
  }

  void open_stem(const Tuple& stem) {
    propagator_.reset();
    if (!propagator_.assume(stem)) return;
    Bits partners(problem_.target_literals(), true);
    for (const Literal literal : stem) partners.reset(literal.code());
    for (const Literal literal : propagator_.trail()) {
      if (problem_.is_target(literal)) partners.reset((!literal).code());
    }
    table_.open(stem, partners.words());
  }

  /// Decides the stem and one of its partners. If propagation refutes the two, closes all that it refutes instead.
  bool start_row(const Tuple& stem) {
    propagator_.reset();
    decisions_.assign(stem.begin(), stem.end());
    propagator_.assume(decisions_);
    std::vector<Literal> partners;
    problem_.list_targets(table_.partners(stem), partners);
    random_.shuffle(partners);
    decisions_.push_back(std::ranges::max(partners, {}, [this](Literal partner) { return table_.degree(partner); }));
    if (propagator_.assume(decisions_.back())) return true;
    close_refuted(stem, partners);
    return false;
  }

  void close_refuted(const Tuple& stem, std::span<const Literal> partners) {
    const std::size_t stem_end = propagator_.trail().size();
    for (const Literal partner : partners) {
      if (!propagator_.assume(partner)) close(stem.with(partner));
      propagator_.undo(stem_end);
    }
  }

  void close_impossible(const Tuple& stem) {
    std::vector<Literal> doubtful;
    problem_.list_targets(table_.partners(stem), doubtful);
    for (;;) {
      for (const Literal partner : doubtful) solver_.prefer(partner);
      if (!solver_.solve(stem, doubtful)) break;
      std::erase_if(doubtful, [this](Literal partner) { return solver_.holds(partner); });
    }
    for (const Literal partner : doubtful) close(stem.with(partner));
  }

  /// Fails if no product has the interaction with which the row started.
  bool fill_row() {
    start_gains();
    for (count_gains(); const std::optional<Literal> literal = best_candidate(); count_gains()) {
      if (!decide(*literal)) return false;
    }
    for (std::size_t variable = 0; propagator_.trail().size() < problem_.cnf.variable_count; ++variable) {
      // The way out of a dead end may open variables again.
      const Literal literal(feature_at(variable % problem_.cnf.variable_count), false);
      if (propagator_.is_open(literal) && !decide(literal)) return false;
    }
    return true;
  }

  void start_gains() {
    std::ranges::fill(gains_, 0);
    counted_.clear();
    counted_trail_ = 0;
    candidates_.clear();
    uncounted_ = Bits(problem_.target_literals());
    const auto stems = static_cast<float>(problem_.tuples(problem_.strength - 1));
    for (std::size_t target = 0; target < problem_.targets; ++target) {
      const Literal literal(feature_at(target), true);
      const auto degree = static_cast<float>(table_.degree(literal));
      const auto opposite = static_cast<float>(table_.degree(!literal));
      if (degree + opposite == 0) continue;
      uncounted_.set(literal.code());
      uncounted_.set((!literal).code());
      const float noise = static_cast<float>(random_.real() - 0.5) * 1e-4F;
      candidates_.push_back({literal, (degree - opposite) / stems + noise});
    }
  }

  /// Brings the gains up to date with the trail.
  void count_gains() {
    const auto new_literals = propagator_.trail().subspan(counted_trail_);
    counted_trail_ += new_literals.size();
    if (problem_.strength == 1) return;
    const std::size_t first_new = counted_.size();
    for (const Literal literal : new_literals) {
      if (!problem_.is_target(literal) || !uncounted_.test(literal.code())) continue;
      uncounted_.reset(literal.code());
      uncounted_.reset((!literal).code());
      if (table_.degree(literal) != 0) counted_.push_back(literal);
    }
    for (std::size_t at = first_new; at < counted_.size(); ++at) {
      table_.count_up_partners(counted_[at], std::span(counted_).first(at), uncounted_.words(), gains_);
    }
  }

  std::optional<Literal> best_candidate() {
    std::optional<Literal> best;
    float best_lead = -1;
    for (std::size_t at = 0; at < candidates_.size();) {
      const auto [literal, bias] = candidates_[at];
      if (!propagator_.is_open(literal)) {
        candidates_[at] = candidates_.back();
        candidates_.pop_back();
        continue;
      }
      ++at;
      const float lead =
          static_cast<float>(static_cast<std::int32_t>(gains_[literal.code()] - gains_[(!literal).code()])) + bias;
      if (std::abs(lead) <= best_lead) continue;
      best_lead = std::abs(lead);
      best = lead > 0 ? literal : !literal;
    }
    return best;
  }

  bool decide(Literal wish) {
    if (propagator_.assume(wish)) {
      decisions_.push_back(wish);
      return true;
    }
    return propagator_.assume(!wish) || leave_dead_end(wish.feature());
  }

  /// Drops decisions, the latest to blame first, until some product has the rest, and follows that product in the
  /// variable that was stuck. No later dead end takes any of this back.
  bool leave_dead_end(FeatureId stuck) {
    while (!solver_.solve(decisions_)) {
      std::size_t blamed = decisions_.size() - 1;
      while (!solver_.failed(decisions_[blamed])) --blamed;
      if (blamed < problem_.strength) return false;
      decisions_.erase(decisions_.begin() + static_cast<std::ptrdiff_t>(blamed));
    }
    decisions_.emplace_back(stuck, solver_.holds({stuck, true}));
    propagator_.reset();
    propagator_.assume(decisions_);
    counted_trail_ = 0;
    return true;
  }

  struct Candidate {
    Literal literal;
    float bias;  ///< how much more is open with it than with its opposite; settles ties
  };

  const Problem& problem_;
  OpenTable table_;
  Propagator propagator_;
  Solver solver_;
  Random random_;
  std::vector<Literal> decisions_;    ///< an open interaction, then the choices that followed
  std::vector<std::uint32_t> gains_;  ///< by literal: the open interactions that it forms with the counted ones
  std::vector<Literal> counted_;
  std::size_t counted_trail_ = 0;
  Bits uncounted_;
  std::vector<Candidate> candidates_;
  std::vector<Clause> learnt_clauses_;
};

FirstSample build_sample(const Problem& problem, std::uint64_t seed, const SamplingEffort& effort) {
  RowBuilder builder(problem, seed);
  builder.open_interactions(effort.stop);
  FirstSample sample;
  while (std::optional<Row> row = builder.next_row(effort.stop)) {
    sample.rows.push_back(std::move(*row));
    if (effort.progress) effort.progress({.rows = sample.rows.size()});
  }
  sample.complete = !effort.stop.stop_requested();
  sample.learnt_clauses = builder.take_learnt_clauses();
  return sample;
}

}  // namespace

// A small sample's size varies by a tenth with the seed, and an attempt takes about a millisecond, so we try several.
FirstSample first_sample(const Problem& problem, const SamplingEffort& effort) {
  constexpr double few_interactions = 20'000;
  const int attempts = problem.tuples(problem.strength) <= few_interactions ? 4 : 1;
  FirstSample best = build_sample(problem, effort.seed, effort);
  Random seeds(effort.seed);
  for (int attempt = 1; attempt < attempts && best.complete; ++attempt) {
    FirstSample other = build_sample(problem, seeds.next(), {.stop = effort.stop});
    if (other.complete && other.rows.size() < best.rows.size()) best = std::move(other);
  }
  return best;
}

}  // namespace faultline::sampling
