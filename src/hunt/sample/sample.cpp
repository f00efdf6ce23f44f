#include "hunt/sample/sample.hpp"

#include <algorithm>

#include "hunt/findings/acceptance.hpp"
#include "hunt/sample/obvious.hpp"
#include "logic/product_search.hpp"
#include "model/distinct.hpp"
#include "runner/observation.hpp"
#include "sampling/coverage.hpp"
#include "sampling/scope.hpp"
#include "sampling/t_wise.hpp"
#include "support/stopped.hpp"

namespace faultline::hunt {
namespace {

bool stops_the_tests(const isolation::Symptom& symptom) {
  return symptom.test.empty() || symptom == runner::no_test_ran;
}

struct Tested {
  Sample passed;    ///< every test ran, and none failed
  Sample tested;    ///< every test ran
  Sample failed;    ///< in any way
  Sample untested;  ///< failed before a test ran
};

/// Skipped repeats leave a run unfinished. It has not passed, but sampling its interactions again would gain nothing.
enum class Unfinished { left_out, as_good_as_done };

Tested tested_so_far(const HuntSetup& setup, const runner::RunHistory& history, Unfinished unfinished) {
  Tested so_far;
  for (std::size_t at = 0; at < history.runs().size(); ++at) {
    const store::Run& run = history.runs()[at];
    const std::vector<isolation::Symptom>& symptoms = history.observations()[at].symptoms;
    const bool failed = std::ranges::any_of(symptoms, &isolation::Symptom::judged);
    if (failed) so_far.failed.push_back(run.configuration);
    if (std::ranges::any_of(symptoms, stops_the_tests)) {
      so_far.untested.push_back(run.configuration);
    } else if (!setup.project.test.any_in(run.configuration) ||
               (!run.finished && unfinished == Unfinished::as_good_as_done) ||
               (run.listing && run.results.size() == run.listed.size() && (!run.wanted || !run.results.empty()))) {
      so_far.tested.push_back(run.configuration);
      if (!failed) so_far.passed.push_back(run.configuration);
    }
  }
  return so_far;
}

/// Measured costs steer the effort only in steps of a hundredfold, so that a seed still repeats a hunt.
double rough_seconds_per_run(std::span<const store::Run> runs) {
  double slowest = 0;
  for (const store::Run& run : runs) slowest = std::max(slowest, run.build->seconds);
  return slowest < 100 ? 0.02 : 2;
}

/// The products that have tests.
Cnf with_tests(const HuntSetup& setup, Cnf cnf) {
  for (const Literal literal : setup.project.test.needs) cnf.clauses.push_back({literal});
  return cnf;
}

Sample with_tests(const HuntSetup& setup, Sample products) {
  std::erase_if(products, [&](const Configuration& each) { return !each.contains(setup.project.test.needs); });
  return products;
}

Sample covering_rows(const FeatureModel& model, const Cnf& cnf, Sample covering, std::span<const store::Run> runs,
                     const HuntOptions& options) {
  const sampling::SamplingGoal goal{options.strength, sampling::features_to_cover(model, sampling::Scope::concrete),
                                    std::move(covering)};
  sampling::TWiseSample sample =
      sampling::sample_t_wise(cnf, goal,
                              {.seed = options.seed,
                               .steps_per_row = sampling::steps_worth(rough_seconds_per_run(runs)),
                               .stop = options.stop});
  if (options.stop.stop_requested()) throw Stopped();
  return std::move(sample.rows);
}

/// A product without tests counts only for the interactions that no product with tests can have.
Sample sample_rows(const HuntSetup& setup, const Cnf& cnf, Sample covering, std::span<const store::Run> runs) {
  const FeatureModel& model = setup.project.model;
  Sample rows;
  if (!setup.project.test.needs.empty())
    rows = covering_rows(model, with_tests(setup, cnf), with_tests(setup, covering), runs, setup.options);
  covering.insert(covering.end(), rows.begin(), rows.end());
  std::ranges::move(covering_rows(model, cnf, std::move(covering), runs, setup.options), std::back_inserter(rows));
  return rows;
}

/// By the same rule.
sampling::InteractionCoverage coverage_by(const HuntSetup& setup, std::span<const FeatureId> features,
                                          std::size_t strength, const Sample& tested, std::size_t most_listed) {
  sampling::InteractionCoverage all = sampling::measure_coverage(setup.cnf, features, strength, tested, most_listed);
  if (setup.project.test.needs.empty()) return all;
  const Cnf testable = with_tests(setup, setup.cnf);
  const sampling::InteractionCoverage with_them =
      sampling::measure_coverage(testable, features, strength, with_tests(setup, tested), most_listed);
  all.covered -= sampling::measure_coverage(testable, features, strength, tested, 0).covered - with_them.covered;
  all.missing.insert(all.missing.end(), with_them.missing.begin(), with_them.missing.end());
  sort_distinct(all.missing);
  return all;
}

Sample sample_avoiding(const HuntSetup& setup, const runner::RunHistory& history, std::vector<Interaction> avoided,
                       const Sample& spent, Sample covering) {
  for (const Configuration& configuration : spent) {
    const auto explains = [&](const Interaction& interaction) { return configuration.contains(interaction); };
    if (std::ranges::none_of(avoided, explains)) avoided.push_back(configuration.literals());
  }
  Cnf cnf = setup.cnf;
  for (const Interaction& interaction : avoided) cnf.forbid(interaction);
  return sample_rows(setup, cnf, std::move(covering), history.runs());
}

/// Products for the interactions that neither the runs so far nor those `planned` have.
Sample sample_untested(const HuntSetup& setup, const runner::RunHistory& history, const isolation::Conclusion& known,
                       const Sample& planned) {
  std::vector<Interaction> faults;
  std::vector<Interaction> stoppers;
  for (const isolation::Fault& fault : known.faults) {
    faults.push_back(fault.interaction);
    if (stops_the_tests(fault.symptom)) stoppers.push_back(fault.interaction);
  }
  // A failing test may stop before it reaches a second fault, so where an interaction can be in a passing product it
  // has to be. The others must at least be in one whose tests ran.
  Tested so_far = tested_so_far(setup, history, Unfinished::as_good_as_done);
  so_far.passed.insert(so_far.passed.end(), planned.begin(), planned.end());
  Sample rows = sample_avoiding(setup, history, faults, so_far.failed, std::move(so_far.passed));
  if (!rows.empty() || !planned.empty() || stoppers.size() == faults.size()) return rows;
  return sample_avoiding(setup, history, stoppers, so_far.untested, std::move(so_far.tested));
}

/// The smallest pairwise samples miss over a third of the triples, and a fifth of real faults need three options or
/// more (Abal et al.). So if fewer than a dozen products have shown no fault, these fill the dozen with the most
/// triples.
Sample sample_spare_triples(const HuntSetup& setup, const runner::RunHistory& history,
                            const isolation::Conclusion& known) {
  constexpr std::size_t dozen = 12;
  constexpr std::size_t fewest_features = 8;
  constexpr std::size_t most_features = 100;
  sampling::SamplingGoal goal{3, sampling::features_to_cover(setup.project.model, sampling::Scope::concrete)};
  for (const store::Run& run : history.runs()) goal.already_covering.push_back(run.configuration);
  if (setup.options.strength != 2 || !known.faults.empty() || history.runs().size() >= dozen ||
      goal.features.size() < fewest_features || goal.features.size() > most_features)
    return {};
  goal.most_rows = dozen - history.runs().size();
  return sampling::sample_t_wise(with_tests(setup, setup.cnf), goal, {.seed = setup.options.seed, .steps = 0}).rows;
}

}  // namespace

Sample next_sample(const HuntSetup& setup, const runner::RunHistory& history, const isolation::Conclusion& known) {
  // An obvious product is left out only if it is known to fail before any test, and is not the default.
  Sample sample = obvious_products(setup);
  std::erase_if(sample, [&](const Configuration& product) {
    const auto stops_it = [&](const isolation::Fault& fault) {
      return fault.confirmed && stops_the_tests(fault.symptom) && product.contains(fault.interaction);
    };
    return history.has_whole_run_of(product) ||
           (product != setup.defaults && std::ranges::any_of(known.faults, stops_it));
  });
  std::ranges::move(sample_untested(setup, history, known, sample), std::back_inserter(sample));
  if (sample.empty()) sample = sample_spare_triples(setup, history, known);
  return sample.empty() ? sample_accepted_faults(setup, history, known) : sample;
}

Sample sample_for_shards(const HuntSetup& setup) {
  Sample sample = setup.project.test.behavior ? setup.project.test.behavior->products : Sample();
  std::ranges::move(obvious_products(setup), std::back_inserter(sample));
  std::ranges::move(sample_rows(setup, setup.cnf, sample, {}), std::back_inserter(sample));
  return sample;
}

void account_for_untested(const HuntSetup& setup, const runner::RunHistory& history, HuntResult& result) {
  const Cnf& cnf = setup.cnf;
  constexpr std::size_t most_listed = 2'000'000;
  constexpr std::size_t most_examples = 3;
  const Sample tested = tested_so_far(setup, history, Unfinished::left_out).tested;
  result.judged_any_whole = !tested.empty();
  std::vector<FeatureId> features = sampling::features_to_cover(setup.project.model, sampling::Scope::concrete);
  const sampling::InteractionCoverage coverage =
      coverage_by(setup, features, result.strength, tested, result.complete ? most_listed : 0);
  result.interactions = coverage.coverable;
  result.interactions_tested = coverage.covered;
  // An interaction counts only if its options reached the build.
  if (std::erase_if(features, [&](FeatureId feature) {
        return std::ranges::binary_search(result.reach.without_effect, feature);
      }) > 0)
    result.interactions_tested =
        features.size() < result.strength ? 0 : coverage_by(setup, features, result.strength, tested, 0).covered;

  ProductSearch search(cnf);
  std::vector<std::pair<Finding*, Literal>> stoppers;
  for (std::vector<Finding>* findings : {&result.missing_constraints, &result.unjudged, &result.faults}) {
    for (Finding& finding : *findings) {
      if (stops_the_tests(finding.fault.symptom))
        stoppers.emplace_back(&finding, search.forbidding(finding.fault.interaction));
    }
  }
  for (const Interaction& missing : coverage.missing) {
    std::vector<Literal> required = missing;
    const Interaction& needs = setup.project.test.needs;
    required.insert(required.end(), needs.begin(), needs.end());
    if (!needs.empty() && !search.find(required, {}, Configuration(cnf.feature_count))) required = missing;
    const auto culprit = std::ranges::find_if(stoppers, [&](const auto& stopper) {
      required.push_back(stopper.second);
      return !search.find(required, {}, Configuration(cnf.feature_count));
    });
    if (culprit == stoppers.end()) {
      result.complete = false;
    } else if (++culprit->first->untestable <= most_examples) {
      culprit->first->untestable_examples.push_back(missing);
    }
  }
}

}  // namespace faultline::hunt
