#pragma once

#include <cstdint>
#include <span>

#include "false_pass/classifier.hpp"

// The only users of libsvm, liblinear and OpenCV, with the settings of CLAP's program. The examples must hold both
// classes.
namespace faultline::false_pass {

LinearClassifier fit_svm(std::span<const LabelledPoint> examples);
LinearClassifier fit_logistic_regression(std::span<const LabelledPoint> examples);
NaiveBayes fit_naive_bayes(std::span<const LabelledPoint> examples);
Forest fit_decision_tree(std::span<const LabelledPoint> examples);
Forest fit_random_forest(std::span<const LabelledPoint> examples, std::uint64_t seed);

}  // namespace faultline::false_pass
