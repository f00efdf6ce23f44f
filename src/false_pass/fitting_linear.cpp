#include <libsvm/svm.h>
#include <linear.h>

#include <memory>

#include "false_pass/fitting.hpp"

namespace faultline::false_pass {
namespace {

void stay_silent(const char* /*message*/) {}

/// Both libraries take each point as a list of (index from 1, value) that ends with the index -1.
template <typename Node>
struct SparseRows {
  SparseRows(std::span<const LabelledPoint> examples, const Point& appended) {
    for (const LabelledPoint& example : examples) {
      std::vector<Node>& row = nodes.emplace_back();
      for (const Point* part : {&example.point, &appended}) {
        for (const double value : *part) row.push_back({static_cast<int>(row.size()) + 1, value});
      }
      row.push_back({-1, 0});
      rows.push_back(row.data());
      labels.push_back(example.positive ? 1 : -1);
    }
  }

  std::vector<std::vector<Node>> nodes;
  std::vector<Node*> rows;
  std::vector<double> labels;
};

}  // namespace

// Given the labels 1 and -1, both libraries make a positive sum mean 1.

LinearClassifier fit_svm(std::span<const LabelledPoint> examples) {
  SparseRows<svm_node> data(examples, {});
  const svm_problem task{static_cast<int>(examples.size()), data.labels.data(), data.rows.data()};
  const svm_parameter settings{
      .svm_type = C_SVC, .kernel_type = LINEAR, .cache_size = 100, .eps = 1e-3, .C = 1, .shrinking = 1};
  svm_set_print_string_function(stay_silent);
  const auto destroy = [](svm_model* fitted) { svm_free_and_destroy_model(&fitted); };
  const std::unique_ptr<svm_model, decltype(destroy)> fitted(svm_train(&task, &settings));

  LinearClassifier linear{Point(examples.front().point.size()), -fitted->rho[0]};
  for (int vector = 0; vector < fitted->l; ++vector) {
    for (const svm_node* node = fitted->SV[vector]; node->index > 0; ++node) {
      linear.weights[node->index - 1] += fitted->sv_coef[0][vector] * node->value;
    }
  }
  return linear;
}

LinearClassifier fit_logistic_regression(std::span<const LabelledPoint> examples) {
  // liblinear penalises the intercept as the weight of a constant input; a large constant makes that negligible.
  constexpr double constant = 20;
  const std::size_t axes = examples.front().point.size();
  SparseRows<feature_node> data(examples, {constant});
  const problem task{static_cast<int>(examples.size()), static_cast<int>(axes) + 1, data.labels.data(),
                     data.rows.data(), constant};
  const parameter settings{.solver_type = L2R_LR, .eps = 1e-7, .C = 1};
  set_print_string_function(stay_silent);
  const auto destroy = [](model* fitted) { free_and_destroy_model(&fitted); };
  const std::unique_ptr<model, decltype(destroy)> fitted(train(&task, &settings));
  return {Point(fitted->w, fitted->w + axes), fitted->w[axes] * constant};
}

}  // namespace faultline::false_pass
