#include <nlohmann/json.hpp>

#include "evaluation/evaluation_report.hpp"
#include "model/notation.hpp"

namespace faultline::evaluation {
namespace {

using Json = nlohmann::ordered_json;

Json assessment_json(const Assessment& assessment) {
  return {{"versions", assessment.ranks.size()}, {"ranks", assessment.ranks},
          {"passes", assessment.passes},         {"false_passes", assessment.false_passes},
          {"suspects", assessment.suspects},     {"true_suspects", assessment.true_suspects}};
}

Json bug_json(const FeatureModel& model, const EvaluatedBug& bug) {
  const auto& [statement, place, mutation] = bug.mutant;
  Json fields{{"file", place.file},
              {"line", place.line},
              {"operator", mutation.kind},
              {"original", mutation.original},
              {"replacement", mutation.replacement},
              {"outcome", bug_outcome_names[static_cast<std::size_t>(bug.outcome)]},
              {"containing_products", bug.containing_products},
              {"failing_products", bug.failing_products}};
  if (bug.rank) fields["rank"] = *bug.rank;
  if (!bug.isolation) return fields;
  Json faults = Json::array();
  for (const isolation::Fault& fault : bug.isolation->faults) {
    faults.push_back({{"interaction", literal_names(model, fault.interaction)}, {"confirmed", fault.confirmed}});
  }
  fields["isolation"] = {{"tested", bug.isolation->tested}, {"faults", faults}};
  return fields;
}

}  // namespace

Json evaluation_json(const FeatureModel& model, const Evaluation& evaluation) {
  Json bugs = Json::array();
  for (const EvaluatedBug& bug : evaluation.bugs) bugs.push_back(bug_json(model, bug));
  return {{"complete", evaluation.complete},
          {"products", evaluation.products},
          {"tests", evaluation.tests},
          {"products_left_out", evaluation.unbuilt_products},
          {"tests_left_out", evaluation.unsound_tests},
          {"tests_run", evaluation.test_runs},
          {"bugs", bugs},
          {"one_bug", assessment_json(evaluation.single)},
          {"several_bugs", assessment_json(evaluation.several)}};
}

}  // namespace faultline::evaluation
