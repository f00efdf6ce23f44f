#include "isolation/tally.hpp"

#include <algorithm>
#include <utility>

namespace faultline::isolation {
namespace {

/// The tests whose messages differ from run to run, as when they quote the configuration, so that only the sites
/// of their errors tell faults apart.
std::set<std::string> tests_with_unstable_signatures(std::span<const Observation> observations) {
  constexpr std::size_t least_failures = 8;
  std::map<Configuration, std::set<Symptom>> shown_by;
  for (const Observation& observation : observations) {
    for (const Symptom& symptom : observation.symptoms) {
      if (symptom.judged && !observation.hearsay) shown_by[observation.configuration].insert(without_values(symptom));
    }
  }
  std::map<Symptom, std::size_t> times_seen;
  for (const auto& [configuration, symptoms] : shown_by) {
    for (const Symptom& symptom : symptoms) ++times_seen[symptom];
  }
  std::map<std::string, std::pair<std::size_t, std::size_t>> failures_and_unique;
  for (const auto& [configuration, symptoms] : shown_by) {
    std::map<std::string, bool> all_unique;
    for (const Symptom& symptom : symptoms)
      all_unique.try_emplace(symptom.test, true).first->second &= times_seen[symptom] == 1;
    for (const auto& [test, unique] : all_unique) {
      ++failures_and_unique[test].first;
      failures_and_unique[test].second += unique ? 1 : 0;
    }
  }
  std::set<std::string> tests;
  for (const auto& [test, counts] : failures_and_unique) {
    if (counts.first >= least_failures && 2 * counts.second > counts.first) tests.insert(test);
  }
  return tests;
}

/// Numbers the symptoms, and gives those of each observation.
std::vector<std::set<std::size_t>> number_symptoms(std::span<const Observation> observations, bool one_fault,
                                                   std::vector<Symptom>& symptoms) {
  const std::set<std::string> unstable = tests_with_unstable_signatures(observations);
  std::map<Symptom, std::size_t> numbers;
  std::vector<std::set<std::size_t>> shown;
  for (const Observation& observation : observations) {
    shown.emplace_back();
    for (const Symptom& symptom : observation.symptoms) {
      Symptom key = without_values(symptom);
      if (unstable.contains(symptom.test)) key.signature = site_of(key.signature);
      if (one_fault) key.signature.clear();
      const auto [entry, is_new] = numbers.try_emplace(std::move(key), symptoms.size());
      if (is_new) symptoms.push_back(symptom);
      shown.back().insert(entry->second);
    }
  }
  return shown;
}

void vote(Trial& trial, Tally& tally, std::span<const Observation> observations,
          std::span<const std::set<std::size_t>> shown) {
  const auto is_hearsay = [&](std::size_t at) { return observations[at].hearsay; };
  const bool only_hearsay = std::ranges::all_of(trial.observations, is_hearsay);
  if (!only_hearsay) std::erase_if(trial.observations, is_hearsay);
  trial.lead = trial.runs = only_hearsay ? 0 : trial.observations.size();
  trial.shown = trial.checked = Bits(tally.symptoms.size());
  bool mixed = false;
  for (std::size_t symptom = 0; symptom < tally.symptoms.size(); ++symptom) {
    const std::string& test = tally.symptoms[symptom].test;
    std::size_t yes = 0;
    std::size_t no = 0;
    for (const std::size_t at : trial.observations) {
      const TestSelection& asked = observations[at].tests;
      if (test.empty() || !asked || asked->contains(test)) ++(shown[at].contains(symptom) ? yes : no);
    }
    trial.shown.set(symptom, yes > no);
    trial.checked.set(symptom, yes != no);
    if (yes == 0) continue;
    trial.lead = std::min(trial.lead, std::max(yes, no) - std::min(yes, no));
    trial.tied |= yes == no;
    if (no == 0 || only_hearsay || std::exchange(mixed, true)) continue;
    tally.flaky.push_back({observations[trial.observations[0]].configuration, tally.symptoms[symptom], yes, yes + no});
  }
}

void disregard_flaky_symptoms(Tally& tally) {
  Bits flaky(tally.symptoms.size());
  for (const FlakyConfiguration& each : tally.flaky)
    flaky.set(std::ranges::find(tally.symptoms, each.symptom) - tally.symptoms.begin());
  for (Trial& trial : tally.trials) {
    if (trial.shown.intersects(flaky)) trial.checked = trial.shown - flaky;
    trial.shown -= flaky;
    trial.tied = false;
  }
}

}  // namespace

const Trial* Tally::find(const Configuration& configuration) const {
  const auto found = trial_of.find(configuration);
  return found == trial_of.end() ? nullptr : &trials[found->second];
}

Tally tally_up(std::span<const Observation> observations, const ReducedModel& reduced, bool one_fault) {
  Tally tally;
  const std::vector<std::set<std::size_t>> shown = number_symptoms(observations, one_fault, tally.symptoms);
  for (std::size_t at = 0; at < observations.size(); ++at) {
    const auto [entry, is_new] =
        tally.trial_of.try_emplace(reduced.reduce(observations[at].configuration), tally.trials.size());
    if (is_new) tally.trials.push_back({.configuration = entry->first});
    tally.trials[entry->second].observations.push_back(at);
  }
  std::size_t repeated_runs = 0;
  for (Trial& trial : tally.trials) {
    vote(trial, tally, observations, shown);
    if (trial.runs > 1) repeated_runs += trial.runs;
  }
  // Configurations are repeated because they look wrong, so one dissent in each is expected and not counted.
  std::size_t dissents = 0;
  for (const FlakyConfiguration& flaky : tally.flaky)
    dissents += std::min(flaky.failures, flaky.runs - flaky.failures) - 1;
  tally.erratic = (dissents >= 6 && 10 * dissents > repeated_runs) ||
                  (tally.flaky.size() >= 12 && 7 * tally.flaky.size() > repeated_runs);
  if (tally.erratic) disregard_flaky_symptoms(tally);
  return tally;
}

}  // namespace faultline::isolation
