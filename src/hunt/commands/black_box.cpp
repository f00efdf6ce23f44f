#include "hunt/commands/black_box.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hunt/commands/command_judge.hpp"
#include "support/stopped.hpp"

namespace faultline::hunt {
namespace {

/// Runs the first failing configuration until it fails, and returns that step. A flaky failure gets a few chances.
toolchain::Step see_it_fail(CommandJudge& judge, const BlackBoxTask& task, std::vector<isolation::Observation>& runs) {
  while (runs.size() < task.options.repeats + 2) {
    toolchain::Step step;
    judge.run({task.failing.front()}, [&](std::size_t, toolchain::Step ended) { step = std::move(ended); });
    if (task.stop.stop_requested()) throw Stopped();
    if (const std::string line = toolchain::missing_command(step); !line.empty())
      throw InputError("the command cannot start: " + line, "check its name and that it is executable");
    if (step.verdict == toolchain::Verdict::unjudged) {
      throw InputError("the command cannot judge the failing configuration (exit status 125)",
                       "give --failing a configuration on which it fails");
    }
    runs.push_back(judge.observe(task.failing.front(), step));
    if (step.failed()) return step;
  }
  throw InputError(
      fmt::format("the failing configuration passes: the command exited with status 0 in {} runs", runs.size()),
      "check that the command reads FAULTLINE_CONFIG, FAULTLINE_DEFINES or FAULTLINE_CMAKE_ARGS, and exits with "
      "another status on failure");
}

}  // namespace

BlackBoxResult isolate_with_command(const FeatureModel& model, const BlackBoxTask& task) {
  for (const Configuration& configuration : task.failing) {
    if (std::ranges::count(task.passing, configuration) == 0) continue;
    throw InputError("the same configuration is given as failing and as passing",
                     "remove it from one of the two; for a flaky failure, use --repeat 2");
  }
  const ReducedModel reduced(encode(model));
  CommandJudge judge(model, task);
  std::vector<isolation::Observation> observations;
  const bool exhaustion_is_sought =
      see_it_fail(judge, task, observations).find(toolchain::Diagnostic::Kind::exhaustion) != nullptr;
  const std::vector<isolation::Symptom> symptoms = observations.back().symptoms;
  const isolation::Checked checked = observations.back().checked;
  for (const Configuration& failing : std::span(task.failing).subspan(1))
    observations.push_back({failing, symptoms, checked, true});
  for (const Configuration& passing : task.passing) observations.push_back({passing, {}, {}, true});

  BlackBoxResult result;
  const isolation::Answer answer = [&](std::span<const isolation::Request> requests) {
    Sample configurations;
    for (const isolation::Request& request : requests) configurations.push_back(request.configuration);
    std::vector<std::optional<isolation::Observation>> slots(requests.size());
    judge.run(configurations, [&](std::size_t item, toolchain::Step step) {
      // Unless that is the very failure in question, it says more of the machine than of the options.
      if (const toolchain::Diagnostic* lack = step.find(toolchain::Diagnostic::Kind::exhaustion);
          lack != nullptr && !exhaustion_is_sought) {
        task.progress.warn({"a run is left unjudged, since it ran out of memory or disk: " + lack->message,
                            "free some, or use fewer --jobs"});
        step = toolchain::Step::skipped(toolchain::Skip::skipped);
      }
      slots[item] = judge.observe(configurations[item], step);
    });
    std::vector<isolation::Observation> answers;
    for (std::optional<isolation::Observation>& slot : slots) {
      if (!slot) continue;
      ++result.tested;
      if (!slot->symptoms.empty() && !slot->symptoms.front().judged) ++result.unjudged;
      answers.push_back(std::move(*slot));
    }
    return answers;
  };
  result.conclusion = isolation::ask_until_done(*isolation::make_strategy(task.strategy, model, reduced, task.options),
                                                observations, task.limits, answer);
  return result;
}

}  // namespace faultline::hunt
