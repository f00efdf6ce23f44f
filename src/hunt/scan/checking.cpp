#include "hunt/scan/checking.hpp"

#include <algorithm>

#include "hunt/sample/obvious.hpp"
#include "isolation/rounds.hpp"
#include "runner/observation.hpp"
#include "sampling/scope.hpp"
#include "sampling/t_wise.hpp"

namespace faultline::hunt {
namespace {

/// The fault's signatures among the errors of the builds that have its interaction.
std::set<std::string> signatures_shown(const isolation::Fault& fault, const runner::RunHistory& history) {
  std::set<std::string> shown;
  for (const isolation::Observation& build : history.observations()) {
    for (const isolation::Symptom& symptom : build.symptoms) {
      const bool is_its = symptom == fault.symptom || std::ranges::count(fault.companions, symptom) > 0;
      if (is_its && build.configuration.contains(fault.interaction)) shown.insert(symptom.signature);
    }
  }
  return shown;
}

/// Products for the interactions that no check has passed with, outside the faults and the failed products.
Sample sample_unchecked(const HuntSetup& setup, std::span<const isolation::Fault> faults,
                        std::span<const isolation::Observation> checks) {
  Cnf cnf = setup.cnf;
  for (const isolation::Fault& fault : faults) cnf.forbid(fault.interaction);
  sampling::SamplingGoal goal{setup.options.strength,
                              sampling::features_to_cover(setup.project.model, sampling::Scope::concrete)};
  for (const isolation::Observation& check : checks)
    check.symptoms.empty() ? goal.already_covering.push_back(check.configuration)
                           : cnf.forbid(check.configuration.literals());
  return sampling::sample_t_wise(cnf, goal, {.seed = setup.options.seed, .steps = 200'000}).rows;
}

}  // namespace

std::vector<isolation::Fault> isolate_by_checks(const HuntSetup& setup, const ReducedModel& reduced,
                                                const runner::RunHistory& history, const Check& check,
                                                std::vector<isolation::Observation>& checks) {
  constexpr int most_samples = 8;
  const auto observed = [&](const Sample& products) {
    std::vector<isolation::Observation> observations;
    for (toolchain::Step& step : check(products))
      observations.push_back(
          runner::observe({.configuration = products[observations.size()], .build = std::move(step)}));
    return observations;
  };
  const isolation::Answer answer = [&](std::span<const isolation::Request> requests) {
    Sample products;
    for (const isolation::Request& request : requests) products.push_back(request.configuration);
    return observed(products);
  };
  Sample sample = setup.options.builds_only ? obvious_products(setup) : Sample();
  for (const store::Run& run : history.runs()) {
    std::erase(sample, run.configuration);
    if (!run.build->passed()) sample.push_back(run.configuration);
  }
  std::erase_if(sample, [&](const Configuration& product) {
    return std::ranges::count(checks, product, &isolation::Observation::configuration) > 0;
  });
  if (sample.empty() && !setup.options.builds_only) return {};
  // What has been built needs no check.
  for (const store::Run& run : history.runs()) {
    if (run.build->passed() &&
        std::ranges::count(checks, run.configuration, &isolation::Observation::configuration) == 0)
      checks.push_back({run.configuration});
  }
  const auto strategy = isolation::make_strategy(
      isolation::StrategyKind::even_odds, setup.project.model, reduced,
      {.preferences = setup.project.preferences, .probe_masking = false, .seed = setup.options.seed});
  std::vector<isolation::Fault> faults;
  for (int round = 0; round < most_samples && (round == 0 || !sample.empty()); ++round) {
    std::ranges::move(observed(sample), std::back_inserter(checks));
    faults = isolation::ask_until_done(*strategy, checks, {setup.options.jobs}, answer).faults;
    sample = setup.options.builds_only ? sample_unchecked(setup, faults, checks) : Sample();
  }
  return faults;
}

Sample products_to_prove(std::span<const isolation::Fault> faults, std::span<const isolation::Observation> checks,
                         const runner::RunHistory& history) {
  std::vector<const isolation::Fault*> open;
  for (const isolation::Fault& fault : faults) {
    if (signatures_shown(fault, history).empty()) open.push_back(&fault);
  }
  Sample products;
  while (!open.empty()) {
    const auto faults_in = [&](std::size_t at) {
      return std::ranges::count_if(
          open, [&](const isolation::Fault* fault) { return std::ranges::count(fault->observations, at) > 0; });
    };
    const std::size_t best = std::ranges::max(open.front()->observations, {}, faults_in);
    products.push_back(checks[best].configuration);
    std::erase_if(open,
                  [&](const isolation::Fault* fault) { return std::ranges::count(fault->observations, best) > 0; });
  }
  return products;
}

scanning::ScanResult proven_by(std::span<const isolation::Fault> faults, const runner::RunHistory& history) {
  scanning::ScanResult result{.by_checks = true};
  for (const isolation::Fault& fault : faults) {
    std::set<std::string> signatures = signatures_shown(fault, history);
    // A fault that shows wherever others let it has no interaction to go around.
    if (fault.confirmed && !signatures.empty() && !fault.interaction.empty())
      result.faults.push_back({fault.interaction, std::move(signatures), fault.symptom.signature, fault.cause});
  }
  return result;
}

}  // namespace faultline::hunt
