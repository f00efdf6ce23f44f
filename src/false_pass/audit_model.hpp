#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "false_pass/classifier.hpp"
#include "false_pass/evidence.hpp"

namespace faultline::false_pass {

/// `grouped` is ours: logistic regression on what the failure groups say and on the attributes. The others are CLAP's
/// six classifiers, on the attributes alone.
enum class AuditMethod : std::uint8_t {
  grouped,
  svm,
  knn,
  naive_bayes,
  logistic_regression,
  decision_tree,
  random_forest
};

/// In the order of the enumeration.
const std::vector<std::string>& audit_method_names();
const std::string& name_of(AuditMethod method);
/// Ignores letter case. Throws InputError that lists the choices.
AuditMethod audit_method_named(std::string_view name);

/// A passing product whose truth is known.
struct LabelledPass {
  AuditInputs inputs{};
  bool has_slices = false;
  bool false_passing = false;
};

/// A classifier, and the inputs that are the axes of its points.
struct Detector {
  std::vector<AuditInput> inputs;
  Classifier classifier;

  [[nodiscard]] double score(const AuditInputs& all) const;
};

struct AuditModel {
  AuditMethod method = AuditMethod::grouped;
  Detector without_slices;
  std::optional<Detector> with_slices;  ///< if it was trained on versions with sources

  [[nodiscard]] const Detector& detector(bool has_slices) const {
    return has_slices && with_slices ? *with_slices : without_slices;
  }
};

std::vector<AuditInput> inputs_of(AuditMethod method, bool with_slices);

/// Both throw InputError unless the examples hold false and true passes.
Detector train_detector(AuditMethod method, std::vector<AuditInput> inputs, std::span<const LabelledPass> examples,
                        std::uint64_t seed);
AuditModel train_model(AuditMethod method, std::span<const LabelledPass> examples, std::uint64_t seed);

/// Trained on this project's own seeded bugs, by scripts/train-audit.
AuditModel shipped_model(AuditMethod method, std::uint64_t seed);

}  // namespace faultline::false_pass
