#include "false_pass/audit_model.hpp"

#include <algorithm>

#include "false_pass/fitting.hpp"
#include "false_pass/model_text.hpp"
#include "false_pass/shipped/texts.hpp"
#include "support/wording.hpp"

namespace faultline::false_pass {
namespace {

Point point_of(const AuditInputs& all, const std::vector<AuditInput>& inputs) {
  Point point;
  for (const AuditInput input : inputs) point.push_back(all[index_of(input)]);
  return point;
}

bool has_both_classes(std::span<const LabelledPass> examples) {
  const auto positives = std::ranges::count_if(examples, &LabelledPass::false_passing);
  return positives > 0 && positives < std::ssize(examples);
}

Classifier fit(AuditMethod method, const std::vector<LabelledPoint>& points, std::uint64_t seed) {
  switch (method) {
    case AuditMethod::svm:
      return fit_svm(points);
    case AuditMethod::knn:
      return NearestNeighbours{points};
    case AuditMethod::naive_bayes:
      return fit_naive_bayes(points);
    case AuditMethod::decision_tree:
      return fit_decision_tree(points);
    case AuditMethod::random_forest:
      return fit_random_forest(points, seed);
    case AuditMethod::grouped:
    case AuditMethod::logistic_regression:
      break;
  }
  return fit_logistic_regression(points);
}

void refit(Detector& detector, AuditMethod method, std::uint64_t seed) {
  detector.classifier = fit(method, std::get<NearestNeighbours>(detector.classifier).examples, seed);
}

}  // namespace

const std::vector<std::string>& audit_method_names() {
  static const std::vector<std::string> names{
      "default", "svm", "knn", "naive-bayes", "logistic-regression", "decision-tree", "random-forest"};
  return names;
}

const std::string& name_of(AuditMethod method) { return audit_method_names()[static_cast<std::size_t>(method)]; }

AuditMethod audit_method_named(std::string_view name) {
  return static_cast<AuditMethod>(choose("method", name, audit_method_names()));
}

double Detector::score(const AuditInputs& all) const { return score_of(classifier, point_of(all, inputs)); }

std::vector<AuditInput> inputs_of(AuditMethod method, bool with_slices) {
  std::vector inputs{AuditInput::bscp, AuditInput::invol, AuditInput::noncov,
                     AuditInput::ddu,  AuditInput::iv,    AuditInput::cr};
  if (!with_slices) std::erase(inputs, AuditInput::invol);
  if (method == AuditMethod::grouped) inputs.insert(inputs.end(), {AuditInput::fault_odds, AuditInput::whole_group});
  return inputs;
}

Detector train_detector(AuditMethod method, std::vector<AuditInput> inputs, std::span<const LabelledPass> examples,
                        std::uint64_t seed) {
  if (!has_both_classes(examples)) {
    throw InputError("training needs passing products that contain a bug, and some that do not",
                     "give versions whose \"bugs\" lie in optional code; 'faultline evaluate -o FILE' makes such");
  }
  std::vector<LabelledPoint> points;
  for (const LabelledPass& example : examples)
    points.push_back({point_of(example.inputs, inputs), example.false_passing});
  return {std::move(inputs), fit(method, points, seed)};
}

AuditModel train_model(AuditMethod method, std::span<const LabelledPass> examples, std::uint64_t seed) {
  AuditModel trained{method, train_detector(method, inputs_of(method, false), examples, seed)};
  std::vector<LabelledPass> sliced;
  std::ranges::copy_if(examples, std::back_inserter(sliced), &LabelledPass::has_slices);
  if (has_both_classes(sliced)) trained.with_slices = train_detector(method, inputs_of(method, true), sliced, seed);
  return trained;
}

AuditModel shipped_model(AuditMethod method, std::uint64_t seed) {
  if (method == AuditMethod::grouped) return read_audit_model({"default.json", std::string(shipped_default_text())});
  // Nearest neighbours keep all their examples, and fitting another classifier to those takes a moment only.
  AuditModel shipped = read_audit_model({"knn.json", std::string(shipped_knn_text())});
  shipped.method = method;
  refit(shipped.without_slices, method, seed);
  if (shipped.with_slices) refit(*shipped.with_slices, method, seed);
  return shipped;
}

}  // namespace faultline::false_pass
