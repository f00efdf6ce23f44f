#include "hunt/untested.hpp"

#include <algorithm>

#include "hunt/symptoms.hpp"
#include "logic/product_search.hpp"
#include "sampling/coverage.hpp"
#include "sampling/scope.hpp"
#include "sampling/t_wise.hpp"

namespace faultline {
namespace {

bool stops_the_tests(const isolation::Symptom& symptom) { return symptom.test.empty() || symptom == no_test_ran; }

struct Progress {
  Sample passed;    ///< every test ran, and none failed
  Sample tested;    ///< every test ran
  Sample failed;    ///< in any way
  Sample untested;  ///< failed before a test ran
};

/// Skipped repeats leave a run unfinished. It has not passed, but sampling its interactions again would gain nothing.
enum class Unfinished { left_out, as_good_as_done };

Progress progress_of(const Campaign& campaign, Unfinished unfinished) {
  Progress progress;
  for (std::size_t at = 0; at < campaign.runs().size(); ++at) {
    const Run& run = campaign.runs()[at];
    const std::vector<isolation::Symptom>& symptoms = campaign.observations()[at].symptoms;
    const bool failed = std::ranges::any_of(symptoms, &isolation::Symptom::judged);
    if (failed) progress.failed.push_back(run.configuration);
    if (std::ranges::any_of(symptoms, stops_the_tests)) {
      progress.untested.push_back(run.configuration);
    } else if (!campaign.project().test.any() || (!run.finished && unfinished == Unfinished::as_good_as_done) ||
               (run.listing && run.results.size() == run.listed.size() && (!run.wanted || !run.results.empty()))) {
      progress.tested.push_back(run.configuration);
      if (!failed) progress.passed.push_back(run.configuration);
    }
  }
  return progress;
}

/// Measured costs steer the effort only in steps of a hundredfold, so that a seed still repeats a hunt.
double rough_seconds_per_run(std::span<const Run> runs) {
  double slowest = 0;
  for (const Run& run : runs) slowest = std::max(slowest, run.build->seconds);
  return slowest < 100 ? 0.02 : 2;
}

Sample sample_rows(const FeatureModel& model, const Cnf& cnf, Sample covering, std::span<const Run> runs,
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

Sample sample_avoiding(const Campaign& campaign, Cnf cnf, std::vector<Interaction> avoided, const Sample& spent,
                       Sample covering) {
  for (const Configuration& configuration : spent) {
    const auto explains = [&](const Interaction& interaction) { return configuration.contains(interaction); };
    if (std::ranges::none_of(avoided, explains)) avoided.push_back(configuration.literals());
  }
  for (const Interaction& interaction : avoided) cnf.forbid(interaction);
  return sample_rows(campaign.project().model, cnf, std::move(covering), campaign.runs(), campaign.options());
}

}  // namespace

Sample first_sample(const FeatureModel& model, const HuntOptions& options) {
  return sample_rows(model, encode(model), {}, {}, options);
}

Sample sample_untested(const Campaign& campaign, const Cnf& cnf, const isolation::Conclusion& known) {
  std::vector<Interaction> faults;
  std::vector<Interaction> stoppers;
  for (const isolation::Fault& fault : known.faults) {
    faults.push_back(fault.interaction);
    if (stops_the_tests(fault.symptom)) stoppers.push_back(fault.interaction);
  }
  // A failing test may stop before it reaches a second fault, so where an interaction can be in a passing product it
  // has to be. The others must at least be in one whose tests ran.
  Progress progress = progress_of(campaign, Unfinished::as_good_as_done);
  Sample rows = sample_avoiding(campaign, cnf, faults, progress.failed, std::move(progress.passed));
  if (!rows.empty() || stoppers.size() == faults.size()) return rows;
  return sample_avoiding(campaign, cnf, stoppers, progress.untested, std::move(progress.tested));
}

Sample sample_spare_triples(const Campaign& campaign, const Cnf& cnf, const isolation::Conclusion& known) {
  constexpr std::size_t dozen = 12;
  constexpr std::size_t fewest_features = 8;
  constexpr std::size_t most_features = 100;
  sampling::SamplingGoal goal{3, sampling::features_to_cover(campaign.project().model, sampling::Scope::concrete)};
  for (const Run& run : campaign.runs()) goal.already_covering.push_back(run.configuration);
  if (campaign.options().strength != 2 || !known.faults.empty() || campaign.runs().size() >= dozen ||
      goal.features.size() < fewest_features || goal.features.size() > most_features)
    return {};
  goal.most_rows = dozen - campaign.runs().size();
  return sampling::sample_t_wise(cnf, goal, {.seed = campaign.options().seed, .steps = 0}).rows;
}

void account_for_untested(const Campaign& campaign, const Cnf& cnf, HuntResult& result) {
  constexpr std::size_t most_listed = 2'000'000;
  constexpr std::size_t most_examples = 3;
  const std::vector<FeatureId> features =
      sampling::features_to_cover(campaign.project().model, sampling::Scope::concrete);
  const sampling::InteractionCoverage coverage =
      sampling::measure_coverage(cnf, features, result.strength, progress_of(campaign, Unfinished::left_out).tested,
                                 result.complete ? most_listed : 0);
  result.interactions = coverage.coverable;
  result.interactions_tested = coverage.covered;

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

}  // namespace faultline
