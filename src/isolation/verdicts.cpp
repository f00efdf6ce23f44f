// Turns runs into one verdict for each product and symptom. Repeated runs are put to a vote, in which each run has a
// say only on what it checked. A symptom that comes and goes in one product is flaky. One that is only missing where a
// flaky one took its place is not, so that a race in a test casts no doubt on a real fault in the same test.
#include "isolation/verdicts.hpp"

#include <algorithm>

namespace faultline::isolation {
namespace {

/// The votes of one product's runs on one symptom.
struct Votes {
  std::size_t yes = 0;
  std::vector<std::size_t> against;  ///< observations
};

/// Whether the first can stop a run before the step of the second is over.
bool can_precede(const Symptom& first, const Symptom& second) {
  return first.test.empty() || first.test == second.test;
}

class Ballot {
 public:
  Ballot(Verdicts& verdicts, Trial& trial) : verdicts_(verdicts), trial_(trial) {}

  void hold() {
    const auto is_hearsay = [this](std::size_t at) { return verdicts_.observations[at].hearsay; };
    const bool only_hearsay = std::ranges::all_of(trial_.observations, is_hearsay);
    if (!only_hearsay) std::erase_if(trial_.observations, is_hearsay);
    trial_.lead = trial_.runs = only_hearsay ? 0 : trial_.observations.size();
    // That a product has no tests needs no repeat.
    if (!verdicts_.observations[trial_.observations.front()].checked.was_built) trial_.lead = SIZE_MAX;
    trial_.shown = trial_.checked = trial_.reached = trial_.tried = Bits(verdicts_.symptoms.size());
    std::map<std::size_t, Votes> seen;
    for (std::size_t symptom = 0; symptom < verdicts_.symptoms.size(); ++symptom) {
      Votes votes = collect(symptom);
      trial_.shown.set(symptom, votes.yes > votes.against.size());
      trial_.checked.set(symptom, votes.yes != votes.against.size());
      if (votes.yes > 0) seen.emplace(symptom, std::move(votes));
    }
    for (auto& [symptom, votes] : seen) {
      if (trial_.shown.test(symptom))
        std::erase_if(votes.against, [this, number = symptom](std::size_t at) { return is_displaced(number, at); });
      const std::size_t no = votes.against.size();
      trial_.lead = std::min(trial_.lead, std::max(votes.yes, no) - std::min(votes.yes, no));
      trial_.tied |= votes.yes == no;
      if (no == 0 || only_hearsay) continue;
      ++verdicts_.flaky_products[symptom];
      verdicts_.flaky.push_back({verdicts_.observations[trial_.observations.front()].configuration,
                                 verdicts_.symptoms[symptom], votes.yes, votes.yes + no});
    }
  }

 private:
  Votes collect(std::size_t symptom) {
    const Symptom& wanted = verdicts_.symptoms[symptom];
    Votes votes;
    for (const std::size_t at : trial_.observations) {
      const Observation& run = verdicts_.observations[at];
      if (!run.checked.was_built && wanted.test.empty()) continue;
      const bool seen_into = verdicts_.steps.knows(symptom) && !run.checked.actions.empty();
      const bool looked = seen_into
                              ? verdicts_.steps.reached(at, symptom)
                              : wanted.test.empty() || !run.checked.tests || run.checked.tests->contains(wanted.test);
      const auto is_in_the_way = [&](const Symptom& other) { return can_precede(other, wanted); };
      if (std::ranges::count(verdicts_.numbers[at], symptom) > 0) {
        ++votes.yes;
      } else if (looked) {
        votes.against.push_back(at);
      }
      if (looked && seen_into) trial_.reached.set(symptom);
      if (looked || !run.checked.whole_build || std::ranges::any_of(run.symptoms, is_in_the_way))
        trial_.tried.set(symptom);
    }
    return votes;
  }

  /// Whether the run had, in the place of the symptom, one that the product does not usually show.
  [[nodiscard]] bool is_displaced(std::size_t symptom, std::size_t observation) const {
    return std::ranges::any_of(verdicts_.numbers[observation], [&](std::size_t other) {
      return !trial_.shown.test(other) && can_precede(verdicts_.symptoms[other], verdicts_.symptoms[symptom]);
    });
  }

  Verdicts& verdicts_;
  Trial& trial_;
};

bool is_erratic(const Verdicts& verdicts) {
  std::size_t repeated_runs = 0;
  for (const Trial& trial : verdicts.trials) repeated_runs += trial.runs > 1 ? trial.runs : 0;
  // Configurations are repeated because they look wrong, so one dissent in each is expected and not counted.
  std::map<Configuration, std::size_t> dissents_in;
  for (const FlakyConfiguration& flaky : verdicts.flaky)
    dissents_in.emplace(flaky.configuration, std::min(flaky.failures, flaky.runs - flaky.failures) - 1);
  std::size_t dissents = 0;
  for (const auto& [configuration, count] : dissents_in) dissents += count;
  return (dissents >= 6 && 10 * dissents > repeated_runs) ||
         (dissents_in.size() >= 12 && 7 * dissents_in.size() > repeated_runs);
}

/// A run with such a symptom says nothing of those that it may have displaced.
void disregard_flaky_symptoms(Verdicts& verdicts) {
  Bits flaky(verdicts.symptoms.size());
  for (std::size_t symptom = 0; symptom < flaky.size(); ++symptom)
    flaky.set(symptom, verdicts.flaky_products[symptom] > 0);
  for (Trial& trial : verdicts.trials) {
    if (trial.shown.intersects(flaky)) trial.checked = trial.shown - flaky;
    trial.shown -= flaky;
    trial.tied = false;
  }
}

}  // namespace

const Trial* Verdicts::find(const Configuration& configuration) const {
  const auto found = trial_of.find(configuration);
  return found == trial_of.end() ? nullptr : &trials[found->second];
}

std::vector<Symptom> Verdicts::sightings(const Trial& trial, std::size_t symptom) const {
  std::vector<Symptom> found;
  for (const std::size_t at : trial.observations) {
    for (std::size_t position = 0; position < numbers[at].size(); ++position) {
      if (numbers[at][position] == symptom) found.push_back(observations[at].symptoms[position]);
    }
  }
  return found;
}

Verdicts count_votes(std::span<const Observation> observations, const ReducedModel& reduced, const OptionWords& options,
                     bool one_fault) {
  NumberedSymptoms numbered = number_symptoms(observations, options, one_fault);
  Verdicts verdicts{.observations = observations, .steps = {observations, numbered}};
  verdicts.symptoms = std::move(numbered.first_sightings);
  verdicts.numbers = std::move(numbered.numbers);
  verdicts.flaky_products.resize(verdicts.symptoms.size());
  for (std::size_t at = 0; at < observations.size(); ++at) {
    const auto [entry, is_new] =
        verdicts.trial_of.try_emplace(reduced.reduce(observations[at].configuration), verdicts.trials.size());
    if (is_new) verdicts.trials.push_back({.configuration = entry->first});
    verdicts.trials[entry->second].observations.push_back(at);
  }
  for (Trial& trial : verdicts.trials) Ballot(verdicts, trial).hold();
  verdicts.erratic = is_erratic(verdicts);
  if (verdicts.erratic) disregard_flaky_symptoms(verdicts);
  return verdicts;
}

}  // namespace faultline::isolation
