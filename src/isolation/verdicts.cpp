// Turns runs into one verdict for each product and symptom. Sightings that differ only in values count as one symptom,
// and repeated runs are put to a vote, in which each run has a say only on what it checked.
#include "isolation/verdicts.hpp"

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
                                                   Verdicts& verdicts) {
  std::vector<Symptom>& symptoms = verdicts.symptoms;
  const std::set<std::string> unstable = tests_with_unstable_signatures(observations);
  std::map<Symptom, std::size_t> numbers;
  std::vector<std::set<std::size_t>> shown;
  for (const Observation& observation : observations) {
    std::vector<std::size_t> in_order;
    for (const Symptom& symptom : observation.symptoms) {
      Symptom key = without_values(symptom);
      if (unstable.contains(symptom.test)) key.signature.clear();
      if (one_fault) key.signature = key.site = "";
      const auto [entry, is_new] = numbers.try_emplace(std::move(key), symptoms.size());
      if (is_new) symptoms.push_back(symptom);
      in_order.push_back(entry->second);
    }
    shown.emplace_back(in_order.begin(), in_order.end());
    verdicts.printed_by.resize(symptoms.size());
    for (const auto& [action, positions] : observation.checked.actions) {
      for (const std::size_t position : positions) verdicts.printed_by[in_order.at(position)].insert(action);
    }
  }
  return shown;
}

/// Whether a run that did not show the symptom votes against it.
bool has_checked(const Checked& checked, const Symptom& symptom, const std::set<std::string>& printed_by) {
  if (!symptom.test.empty()) return !checked.tests || checked.tests->contains(symptom.test);
  if (checked.whole_build || checked.actions.empty()) return true;
  return std::ranges::all_of(printed_by, [&](const std::string& action) { return checked.actions.contains(action); });
}

/// Whether the run stopped before the test, or the test gave no verdict.
bool is_out_of_reach(const Observation& observation, const std::string& test) {
  return !observation.checked.whole_build || std::ranges::any_of(observation.symptoms, [&](const Symptom& symptom) {
    return symptom.test.empty() || symptom.test == test;
  });
}

void vote(Trial& trial, Verdicts& verdicts, std::span<const Observation> observations,
          std::span<const std::set<std::size_t>> shown) {
  const auto is_hearsay = [&](std::size_t at) { return observations[at].hearsay; };
  const bool only_hearsay = std::ranges::all_of(trial.observations, is_hearsay);
  if (!only_hearsay) std::erase_if(trial.observations, is_hearsay);
  trial.lead = trial.runs = only_hearsay ? 0 : trial.observations.size();
  trial.shown = trial.checked = trial.tried = Bits(verdicts.symptoms.size());
  bool mixed = false;
  for (std::size_t symptom = 0; symptom < verdicts.symptoms.size(); ++symptom) {
    const std::string& test = verdicts.symptoms[symptom].test;
    std::size_t yes = 0;
    std::size_t no = 0;
    for (const std::size_t at : trial.observations) {
      const bool seen = shown[at].contains(symptom);
      const bool votes =
          seen || has_checked(observations[at].checked, verdicts.symptoms[symptom], verdicts.printed_by[symptom]);
      if (votes) ++(seen ? yes : no);
      if (votes || is_out_of_reach(observations[at], test)) trial.tried.set(symptom);
    }
    trial.shown.set(symptom, yes > no);
    trial.checked.set(symptom, yes != no);
    if (yes == 0) continue;
    trial.lead = std::min(trial.lead, std::max(yes, no) - std::min(yes, no));
    trial.tied |= yes == no;
    if (no == 0 || only_hearsay || std::exchange(mixed, true)) continue;
    verdicts.flaky.push_back(
        {observations[trial.observations[0]].configuration, verdicts.symptoms[symptom], yes, yes + no});
  }
}

void disregard_flaky_symptoms(Verdicts& verdicts) {
  Bits flaky(verdicts.symptoms.size());
  for (const FlakyConfiguration& each : verdicts.flaky)
    flaky.set(std::ranges::find(verdicts.symptoms, each.symptom) - verdicts.symptoms.begin());
  for (Trial& trial : verdicts.trials) {
    if (trial.shown.intersects(flaky)) trial.tried = trial.checked = trial.shown - flaky;
    trial.shown -= flaky;
    trial.tied = false;
  }
}

}  // namespace

const Trial* Verdicts::find(const Configuration& configuration) const {
  const auto found = trial_of.find(configuration);
  return found == trial_of.end() ? nullptr : &trials[found->second];
}

Verdicts count_votes(std::span<const Observation> observations, const ReducedModel& reduced, bool one_fault) {
  Verdicts verdicts;
  const std::vector<std::set<std::size_t>> shown = number_symptoms(observations, one_fault, verdicts);
  for (std::size_t at = 0; at < observations.size(); ++at) {
    const auto [entry, is_new] =
        verdicts.trial_of.try_emplace(reduced.reduce(observations[at].configuration), verdicts.trials.size());
    if (is_new) verdicts.trials.push_back({.configuration = entry->first});
    verdicts.trials[entry->second].observations.push_back(at);
  }
  std::size_t repeated_runs = 0;
  for (Trial& trial : verdicts.trials) {
    vote(trial, verdicts, observations, shown);
    if (trial.runs > 1) repeated_runs += trial.runs;
  }
  // Configurations are repeated because they look wrong, so one dissent in each is expected and not counted.
  std::size_t dissents = 0;
  for (const FlakyConfiguration& flaky : verdicts.flaky)
    dissents += std::min(flaky.failures, flaky.runs - flaky.failures) - 1;
  verdicts.erratic = (dissents >= 6 && 10 * dissents > repeated_runs) ||
                     (verdicts.flaky.size() >= 12 && 7 * verdicts.flaky.size() > repeated_runs);
  if (verdicts.erratic) disregard_flaky_symptoms(verdicts);
  return verdicts;
}

}  // namespace faultline::isolation
