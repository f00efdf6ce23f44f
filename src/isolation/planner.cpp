// The default strategy. Each round explains all verdicts anew by a few suspects, and asks for the most urgent tests:
// repeats of verdicts that contradict each other, then tests that narrow the suspects down, then tests that could
// refute them, and last probes for what they hide. It keeps no state between rounds, so any list of runs can be
// resumed.
#include "isolation/planner.hpp"

#include <algorithm>

#include "isolation/conclusion.hpp"
#include "isolation/equivalence.hpp"
#include "isolation/even_odds.hpp"
#include "isolation/probes.hpp"
#include "isolation/refutation.hpp"
#include "isolation/repeats.hpp"

namespace faultline::isolation {
namespace {

using Suspects = std::vector<const Suspect*>;

/// Chooses the tests of one round.
class Round {
 public:
  Round(SearchState& state, const ReducedModel& reduced, const IsolationOptions& options, std::size_t count)
      : state_(state), reduced_(reduced), options_(options), repeats_(state, options), count_(count) {
    for (const Suspect& suspect : state.suspects) {
      if (state.is_fault(suspect) && !state.testable_domains(suspect).empty()) suspects_.push_back(&suspect);
    }
  }

  std::vector<Request> choose() && {
    repeat(repeats_.contradictions(), suspects_);
    for (const Suspect* suspect : suspects_) repeat(repeats_.possible_flukes(*suspect), {suspect});
    if (!requests_.empty()) return std::move(requests_);
    // A failure counts for a suspect only outside the others with its symptom, so those are best found first.
    Suspects urgent = suspects_;
    std::erase_if(urgent, [this](const Suspect* suspect) { return can_wait(*suspect); });
    take_turns(urgent);
    if (urgent.size() < suspects_.size()) take_turns(suspects_);
    if (!requests_.empty()) return std::move(requests_);
    for (const Suspect* suspect : suspects_) look_behind(*suspect);
    if (!requests_.empty()) return std::move(requests_);
    for (const Suspect* suspect : suspects_) repeat(repeats_.behind(*suspect), {suspect});
    return std::move(requests_);
  }

 private:
  [[nodiscard]] bool has_room() const { return requests_.size() < count_; }

  [[nodiscard]] bool can_wait(const Suspect& suspect) const {
    return suspect.is_established && suspect.is_settled() && std::ranges::any_of(suspects_, [&](const Suspect* other) {
             return other->symptom == suspect.symptom && !(other->is_established && other->is_settled());
           });
  }

  /// Suspects with one symptom take turns, so that it is clear which of them a failure is about.
  void take_turns(const Suspects& suspects) {
    for (std::size_t turn = 0; requests_.empty(); ++turn) {
      Suspects active;
      std::map<std::size_t, std::size_t> earlier;
      for (const Suspect* suspect : suspects) {
        if (earlier[suspect->symptom]++ <= turn) active.push_back(suspect);
      }
      for (const Suspect* suspect : active) check_still_failing(*suspect);
      search(active);
      confirm(active);
      if (active.size() == suspects.size()) break;
    }
  }

  /// A new product runs every test that has failed anywhere, since one build then serves all suspects. A repeat runs
  /// those that have failed along with the suspects concerned.
  bool add(const std::optional<Configuration>& configuration, const Suspects& concerned, Request request = {}) {
    if (!configuration || !has_room() || std::ranges::count(state_.pending, *configuration) > 0) return false;
    Bits symptoms(state_.verdicts.symptoms.size());
    for (const Suspect* suspect : request.repeat ? concerned : suspects_) {
      for (const Trial* trial : suspect->failing) symptoms |= trial->shown;
    }
    if (const Trial* known = state_.verdicts.find(*configuration); known != nullptr && known->tied)
      symptoms |= ~known->checked;
    symptoms.for_each([&](std::size_t symptom) { request.tests.insert(state_.verdicts.symptoms[symptom].test); });
    request.tests.erase("");
    request.configuration = reduced_.expand(*configuration);
    requests_.push_back(std::move(request));
    state_.pending.push_back(*configuration);
    return true;
  }

  void repeat(const Trials& trials, const Suspects& concerned) {
    for (const Trial* trial : trials) add(trial->configuration, concerned, {.repeat = true});
  }

  /// Tests at even odds rarely pass many times in a row. When they do, the failures may have been a fluke, or two
  /// faults taken for one, and a product with all their common literals tells.
  void check_still_failing(const Suspect& suspect) {
    if (suspect.most || suspect.is_settled() || !has_room()) return;
    std::size_t last_failure = 0;
    for (const Trial* trial : suspect.failing) last_failure = std::max(last_failure, trial->observations.back());
    const auto is_later = [&](const Trial* trial) {
      return trial->runs == 1 && trial->observations.back() > last_failure;
    };
    const auto passes = static_cast<std::size_t>(std::ranges::count_if(suspect.clear, is_later));
    if (passes < (suspect.shares_symptom ? 4 : 6)) return;
    const std::vector<Literal> required = joined(state_.domain(suspect), suspect.candidates.common_literals());
    const auto product = state_.search.find(required, {}, suspect.clear.back()->configuration);
    const Trial* known = product ? state_.verdicts.find(*product) : nullptr;
    if (known == nullptr || repeats_.is_unsure(*known))
      add(product, {&suspect}, {.repeat = known != nullptr, .likely_to_fail = true});
  }

  void search(Suspects open) {
    std::erase_if(open, [](const Suspect* suspect) { return suspect->is_settled() && !suspect->most; });
    // While the size is unknown, tests of the best guess are needed anyway and beat a lopsided one.
    const bool size_known = !open.empty() && open.front()->most;
    while (has_room()) {
      const InformativeTest test = most_informative(state_, open);
      const double least_bits = size_known && requests_.empty() ? 0 : 0.3;
      if (test.bits <= least_bits || !add(test.configuration, open)) break;
    }
  }

  void confirm(Suspects ready) {
    if (!has_room()) return;
    if (!requests_.empty())
      std::erase_if(ready, [](const Suspect* suspect) { return !suspect->is_settled() || suspect->most; });
    // What a suspect must be tested in depends on its maskers, so they go first. One whose runs stop early must wait.
    std::map<const Suspect*, std::pair<std::size_t, std::size_t>> turns;
    for (const Suspect* suspect : ready) turns[suspect] = {state_.wasted_runs(*suspect), suspect->maskers.size()};
    std::ranges::stable_sort(ready, {}, [&](const Suspect* suspect) { return turns.at(suspect); });
    for (auto first = ready.begin(); first != ready.end(); ++first) {
      const Suspect& suspect = **first;
      const Suspects rest(first, ready.end());
      while (!suspect.most && has_room() && add(try_to_refute(state_, rest), rest, {.likely_to_fail = true})) {
        if (!suspect.is_settled()) break;
      }
    }
    if (!requests_.empty()) return;
    for (const Suspect* suspect : ready) {
      for (const Domain& domain : has_room() ? state_.testable_domains(*suspect) : std::vector<Domain>()) {
        const auto product = separate(state_.search, suspect->candidates, suspect->most, domain);
        if (product && state_.is_untried(*suspect, *product) && add(product, {suspect})) break;
      }
    }
  }

  void look_behind(const Suspect& suspect) {
    if (suspect.most) return;
    if (has_room()) add(probe_alone(state_, suspect), {&suspect});
    const auto position = static_cast<std::size_t>(&suspect - state_.suspects.data());
    while (has_room() && add(probe_overlap(state_, position), {&suspect}, {.likely_to_fail = true})) continue;
    while (has_room() && options_.probe_masking && add(probe_behind(state_, suspect), {&suspect})) continue;
    while (has_room() && add(probe_beside(state_, suspect), {&suspect})) continue;
  }

  SearchState& state_;
  const ReducedModel& reduced_;
  const IsolationOptions& options_;
  RepeatPolicy repeats_;
  std::size_t count_;
  Suspects suspects_;
  std::vector<Request> requests_;
};

class EvenOddsStrategy final : public Strategy {
 public:
  EvenOddsStrategy(const FeatureModel& model, const ReducedModel& reduced, const IsolationOptions& options)
      : model_(model),
        reduced_(reduced),
        options_(options),
        option_words_(model),
        beliefs_({model, reduced, options}, options.seed),
        search_(reduced.cnf()) {}

  std::vector<Request> plan(std::span<const Observation> observations, std::size_t count) override {
    const Verdicts verdicts = count_votes(observations, reduced_, option_words_, options_.size.has_value());
    SearchState state = state_of(verdicts);
    return Round(state, reduced_, options_, count).choose();
  }

  Conclusion conclude(std::span<const Observation> observations) override {
    const Verdicts verdicts = count_votes(observations, reduced_, option_words_, options_.size.has_value());
    Conclusion conclusion{.flaky = verdicts.flaky, .erratic = verdicts.erratic};
    SearchState state = state_of(verdicts);
    conclusion.faults = name_faults(state, RepeatPolicy(state, options_), model_, reduced_);
    conclusion.size_exceeded = options_.size && std::ranges::any_of(state.suspects, [&](const Suspect& suspect) {
                                 return state.is_fault(suspect) && !suspect.most;
                               });
    return conclusion;
  }

 private:
  SearchState state_of(const Verdicts& verdicts) {
    SearchState state{verdicts, find_suspects(verdicts, beliefs_, options_, reduced_), search_,
                      Random(Random(options_.seed).next() + verdicts.trials.size())};
    for (const auto& [test, features] : options_.reach) {
      Bits& reaching = state.reach[test] = Bits(reduced_.size());
      for (const FeatureId feature : features) {
        if (const auto literal = reduced_.reduce(Literal(feature, true))) reaching.set(index_of(literal->feature()));
      }
    }
    return state;
  }

  const FeatureModel& model_;
  const ReducedModel& reduced_;
  IsolationOptions options_;
  OptionWords option_words_;
  BeliefCache beliefs_;
  ProductSearch search_;
};

}  // namespace

std::unique_ptr<Strategy> make_even_odds_strategy(const FeatureModel& model, const ReducedModel& reduced,
                                                  const IsolationOptions& options) {
  return std::make_unique<EvenOddsStrategy>(model, reduced, options);
}

}  // namespace faultline::isolation
