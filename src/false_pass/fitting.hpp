#pragma once

#include <cstdint>
#include <span>

#include "false_pass/classifier.hpp"

// Fits classifiers, with the settings of CLAP's program. The examples must hold both classes.
namespace faultline::false_pass {

/// Minimises |weights|^2 / 2 plus the hinge losses.
LinearClassifier fit_svm(std::span<const LabelledPoint> examples);

/// Minimises |weights|^2 / 2 plus the logistic losses.
LinearClassifier fit_logistic_regression(std::span<const LabelledPoint> examples);

/// A normal distribution for each class and axis.
NaiveBayes fit_naive_bayes(std::span<const LabelledPoint> examples);

/// One tree of depth 10 that splits no node of fewer than 30 examples. A leaf's score is its share of positives.
Forest fit_decision_tree(std::span<const LabelledPoint> examples);

/// 100 trees of depth 25. A leaf's score is its vote, 0 or 1.
Forest fit_random_forest(std::span<const LabelledPoint> examples, std::uint64_t seed);

}  // namespace faultline::false_pass
