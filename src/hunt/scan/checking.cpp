#include "hunt/scan/checking.hpp"

#include <algorithm>

#include "isolation/rounds.hpp"
#include "runner/observation.hpp"
#include "sampling/scope.hpp"
#include "sampling/t_wise.hpp"
#include "support/pattern.hpp"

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

bool is_checked(const Configuration& product, std::span<const isolation::Observation> checks) {
  return std::ranges::count(checks, product, &isolation::Observation::configuration) > 0;
}

/// The project's preferences, and the options that the errors name.
std::map<FeatureId, double> suspected_options(const project::Project& project,
                                              std::span<const isolation::Observation> checks) {
  constexpr double named_weight = 30;
  std::map<FeatureId, double> weights = project.preferences;
  static const Pattern word(R"(\w+)");
  for (const isolation::Observation& check : checks) {
    for (const Pattern::Match& name :
         word.find_all(check.symptoms.empty() ? std::string_view() : check.symptoms[0].signature)) {
      if (const auto feature = project.model.find(name[0])) weights[*feature] = named_weight;
    }
  }
  return weights;
}

}  // namespace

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

void add_passes(const Sample& products, std::vector<isolation::Observation>& checks) {
  for (const Configuration& product : products) {
    if (!is_checked(product, checks)) checks.push_back({product});
  }
}

std::vector<isolation::Fault> isolate_by_checks(const HuntSetup& setup, const ReducedModel& reduced, Sample products,
                                                const Check& check, std::vector<isolation::Observation>& checks) {
  const auto observed = [&](const Sample& some) {
    std::vector<isolation::Observation> observations;
    for (toolchain::Step& step : check(some))
      observations.push_back(runner::observe({.configuration = some[observations.size()], .build = std::move(step)}));
    return observations;
  };
  const isolation::Answer answer = [&](std::span<const isolation::Request> requests) {
    Sample asked(requests.size());
    std::ranges::transform(requests, asked.begin(), &isolation::Request::configuration);
    return observed(asked);
  };
  std::erase_if(products, [&](const Configuration& product) { return is_checked(product, checks); });
  std::ranges::move(observed(products), std::back_inserter(checks));
  const auto strategy = isolation::make_strategy(
      isolation::StrategyKind::even_odds, setup.project.model, reduced,
      {.preferences = suspected_options(setup.project, checks), .probe_masking = false, .seed = setup.options.seed});
  return isolation::ask_until_done(*strategy, checks, {}, answer).faults;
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

std::vector<scanning::ProvenFault> proven_by(std::span<const isolation::Fault> faults,
                                             const runner::RunHistory& history) {
  std::vector<scanning::ProvenFault> proven;
  for (const isolation::Fault& fault : faults) {
    std::set<std::string> signatures = signatures_shown(fault, history);
    // A fault that shows wherever others let it has no interaction to go around.
    if (fault.confirmed && !signatures.empty() && !fault.interaction.empty())
      proven.push_back({fault.interaction, std::move(signatures), fault.symptom.signature, fault.cause});
  }
  return proven;
}

}  // namespace faultline::hunt
