// Where a run lists its compiles and links, masking need not be guessed. A failed build is clear of a symptom if the
// actions that print it ran without it. An action that did not run was either cut off by a failure, or is not part of
// that product. It counts as cut off unless it is known to go on beside each action that failed: because it has done so
// in some run, or because it is a compile and only links failed.
#include "isolation/build_steps.hpp"

namespace faultline::isolation {
namespace {

/// One run, in terms of the numbered actions.
struct ActionsOfARun {
  Bits ran;
  Bits failed;
  bool failed_elsewhere = false;  ///< in a step that is neither a compile nor a link
};

ActionsOfARun actions_of(const Observation& observation, const std::map<std::string, std::size_t>& numbers) {
  ActionsOfARun run{Bits(numbers.size()), Bits(numbers.size())};
  Bits printed(observation.symptoms.size());
  for (const auto& [name, number] : numbers) {
    const auto action = observation.checked.actions.find(name);
    if (action == observation.checked.actions.end()) continue;
    run.ran.set(number);
    run.failed.set(number, !action->second.empty());
    for (const std::size_t position : action->second) printed.set(position);
  }
  run.failed_elsewhere = !printed.any() || printed.count() < printed.size();
  return run;
}

}  // namespace

BuildSteps::BuildSteps(std::span<const Observation> observations, const NumberedSymptoms& symptoms) {
  std::map<std::string, std::size_t> numbers;
  std::set<std::pair<std::size_t, std::size_t>> printings;
  for (std::size_t at = 0; at < observations.size(); ++at) {
    for (const auto& [name, positions] : observations[at].checked.actions) {
      for (const std::size_t position : positions)
        printings.emplace(symptoms.numbers[at].at(position), numbers.try_emplace(name, numbers.size()).first->second);
    }
  }
  const Bits none(numbers.size());
  printed_by_.assign(symptoms.first_sightings.size(), none);
  for (const auto& [symptom, action] : printings) printed_by_[symptom].set(action);

  Bits compiles = none;
  for (const auto& [name, number] : numbers) compiles.set(number, name.starts_with("compile "));
  stops_.resize(numbers.size());
  for (const auto& [name, number] : numbers) stops_[number] = name.starts_with("link ") ? ~compiles : ~none;

  std::vector<ActionsOfARun> runs;
  for (const Observation& observation : observations) {
    const ActionsOfARun& run = runs.emplace_back(actions_of(observation, numbers));
    run.failed.for_each([&](std::size_t action) { stops_[action] -= run.ran; });
  }
  for (std::size_t at = 0; at < runs.size(); ++at) {
    const Bits stopped = runs[at].failed_elsewhere ? ~none : stopped_by(runs[at].failed);
    cut_off_.push_back(observations[at].checked.whole_build ? none : stopped - runs[at].ran);
  }
}

Bits BuildSteps::stopped_by(const Bits& failing) const {
  Bits stopped(failing.size());
  failing.for_each([&](std::size_t action) { stopped |= stops_[action]; });
  return stopped;
}

bool BuildSteps::reached(std::size_t observation, std::size_t symptom) const {
  return !cut_off_[observation].intersects(printed_by_[symptom]);
}

bool BuildSteps::may_stop(std::size_t masker, std::size_t symptom) const {
  return stopped_by(printed_by_[masker]).intersects(printed_by_[symptom]);
}

}  // namespace faultline::isolation
