// Fits the SVM, logistic regression and naive Bayes. The first two minimise a convex cost, so any method that reaches
// the minimum gives the same classifier. With at most eight inputs and some thousand examples, the plain textbook
// methods get there in a moment: sequential minimal optimisation for the SVM, and Newton's method for logistic
// regression.
#include "false_pass/fitting.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace faultline::false_pass {
namespace {

double dot(const Point& a, const Point& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

double sign_of(const LabelledPoint& example) { return example.positive ? 1 : -1; }

/// Solves the SVM's dual problem by sequential minimal optimisation (Platt, 1998). The weights are a sum of the
/// examples' points, each times a coefficient between 0 and the example's sign, and the coefficients add up to 0. A
/// step moves some amount from one coefficient to another, for which the best amount has a closed form.
class SvmSolver {
 public:
  explicit SvmSolver(std::span<const LabelledPoint> examples)
      : examples_(examples),
        weights_(examples.front().point.size()),
        coefficients_(examples.size()),
        residuals_(examples.size()) {
    update_residuals();
  }

  LinearClassifier solve() {
    // A few steps for each example are usual. The bound only rules out that rounding keeps the loop going.
    const std::size_t most_steps = 100'000 + 100 * examples_.size();
    for (std::size_t steps = 0; steps < most_steps && step(); ++steps) update_residuals();
    return {weights_, intercept()};
  }

 private:
  static constexpr double tolerance = 1e-4;

  [[nodiscard]] double room_up(std::size_t at) const { return (examples_[at].positive ? 1 : 0) - coefficients_[at]; }
  [[nodiscard]] double room_down(std::size_t at) const { return coefficients_[at] + (examples_[at].positive ? 0 : 1); }

  void update_residuals() {
    for (std::size_t at = 0; at < examples_.size(); ++at) {
      residuals_[at] = sign_of(examples_[at]) - dot(weights_, examples_[at].point);
    }
  }

  /// The example with the highest residual among those whose coefficient can rise, and the one with the lowest among
  /// those whose coefficient can fall. The solution is optimal when the first residual is not above the second.
  [[nodiscard]] std::pair<std::size_t, std::size_t> extremes() const {
    const std::size_t none = examples_.size();
    std::size_t rising = none;
    std::size_t falling = none;
    for (std::size_t at = 0; at < examples_.size(); ++at) {
      if (room_up(at) > 0 && (rising == none || residuals_[at] > residuals_[rising])) rising = at;
      if (room_down(at) > 0 && (falling == none || residuals_[at] < residuals_[falling])) falling = at;
    }
    return {rising, falling};
  }

  /// The squared distance between two examples, kept above 0 so that it can be divided by.
  [[nodiscard]] double curvature(std::size_t a, std::size_t b) const {
    double sum = 0;
    for (std::size_t axis = 0; axis < weights_.size(); ++axis) {
      const double difference = examples_[a].point[axis] - examples_[b].point[axis];
      sum += difference * difference;
    }
    return std::max(sum, 1e-12);
  }

  /// The example with which a step gains most (Fan, Chen and Lin, 2005).
  [[nodiscard]] std::size_t best_to_fall(std::size_t rising) const {
    std::size_t best = 0;
    double most_gain = 0;
    for (std::size_t at = 0; at < examples_.size(); ++at) {
      const double slope = residuals_[rising] - residuals_[at];
      if (slope <= 0 || room_down(at) <= 0) continue;
      const double gain = slope * slope / curvature(rising, at);
      if (gain > most_gain) best = at;
      most_gain = std::max(most_gain, gain);
    }
    return best;
  }

  /// False if the solution is optimal already.
  bool step() {
    const auto [rising, lowest] = extremes();
    if (residuals_[rising] - residuals_[lowest] < tolerance) return false;
    const std::size_t falling = best_to_fall(rising);
    const double ideal = (residuals_[rising] - residuals_[falling]) / curvature(rising, falling);
    const double amount = std::min({ideal, room_up(rising), room_down(falling)});
    add_to_coefficient(rising, amount);
    add_to_coefficient(falling, -amount);
    return true;
  }

  void add_to_coefficient(std::size_t at, double amount) {
    coefficients_[at] += amount;
    // One that misses its bound only by rounding must count as being there.
    if (const double whole = std::round(coefficients_[at]); std::abs(coefficients_[at] - whole) < 1e-14) {
      coefficients_[at] = whole;
    }
    for (std::size_t axis = 0; axis < weights_.size(); ++axis) weights_[axis] += amount * examples_[at].point[axis];
  }

  /// At the optimum, any value between the two extreme residuals is optimal.
  [[nodiscard]] double intercept() const {
    const auto [rising, falling] = extremes();
    return (residuals_[rising] + residuals_[falling]) / 2;
  }

  std::span<const LabelledPoint> examples_;
  Point weights_;
  std::vector<double> coefficients_;
  std::vector<double> residuals_;  ///< by example: the intercept that would put it exactly on its margin
};

/// Solves matrix * x = right by Gaussian elimination. The matrix is positive definite, so no rows need be exchanged.
Point solve_linear_system(std::vector<Point> matrix, Point right) {
  for (std::size_t pivot = 0; pivot < right.size(); ++pivot) {
    for (std::size_t row = 0; row < right.size(); ++row) {
      if (row == pivot) continue;
      const double factor = matrix[row][pivot] / matrix[pivot][pivot];
      for (std::size_t column = pivot; column < right.size(); ++column) {
        matrix[row][column] -= factor * matrix[pivot][column];
      }
      right[row] -= factor * right[pivot];
    }
  }
  for (std::size_t row = 0; row < right.size(); ++row) right[row] /= matrix[row][row];
  return right;
}

/// What logistic regression minimises.
double logistic_cost(std::span<const LabelledPoint> examples, const Point& weights) {
  double cost = dot(weights, weights) / 2;
  for (const LabelledPoint& example : examples) {
    const double margin = sign_of(example) * dot(weights, example.point);
    cost += std::max(-margin, 0.0) + std::log1p(std::exp(-std::abs(margin)));
  }
  return cost;
}

/// The way from the weights to the minimum of the cost's quadratic approximation there.
Point newton_step(std::span<const LabelledPoint> examples, const Point& weights) {
  Point descent(weights.size());
  std::vector<Point> hessian(weights.size(), descent);
  for (std::size_t axis = 0; axis < weights.size(); ++axis) {
    descent[axis] = -weights[axis];
    hessian[axis][axis] = 1;
  }
  for (const auto& [point, positive] : examples) {
    const double chance = 1 / (1 + std::exp(-dot(weights, point)));
    for (std::size_t row = 0; row < point.size(); ++row) {
      descent[row] += ((positive ? 1 : 0) - chance) * point[row];
      for (std::size_t column = 0; column < point.size(); ++column) {
        hessian[row][column] += chance * (1 - chance) * point[row] * point[column];
      }
    }
  }
  return solve_linear_system(std::move(hessian), std::move(descent));
}

/// Takes the Newton step, halved until it lowers the cost. False if none does, which is so only at the minimum.
bool lower_logistic_cost(std::span<const LabelledPoint> examples, Point& weights) {
  constexpr int most_halvings = 30;
  const double cost = logistic_cost(examples, weights);
  const Point step = newton_step(examples, weights);
  for (int halvings = 0; halvings < most_halvings; ++halvings) {
    Point moved = weights;
    for (std::size_t axis = 0; axis < moved.size(); ++axis) moved[axis] += std::ldexp(step[axis], -halvings);
    if (logistic_cost(examples, moved) < cost) {
      weights = std::move(moved);
      return true;
    }
  }
  return false;
}

NaiveBayes::Class fit_gaussians(std::span<const LabelledPoint> examples, bool positive) {
  const auto count = static_cast<double>(std::ranges::count(examples, positive, &LabelledPoint::positive));
  const std::size_t axes = examples.front().point.size();
  NaiveBayes::Class kind{count / static_cast<double>(examples.size()), Point(axes), Point(axes)};
  for (std::size_t axis = 0; axis < axes; ++axis) {
    double sum = 0;
    for (const LabelledPoint& example : examples) sum += example.positive == positive ? example.point[axis] : 0;
    kind.means[axis] = sum / count;
    for (const LabelledPoint& example : examples) {
      if (example.positive == positive) kind.variances[axis] += std::pow(example.point[axis] - sum / count, 2) / count;
    }
  }
  return kind;
}

}  // namespace

LinearClassifier fit_svm(std::span<const LabelledPoint> examples) { return SvmSolver(examples).solve(); }

LinearClassifier fit_logistic_regression(std::span<const LabelledPoint> examples) {
  // The intercept is the weight of one more input, which is constant. A large constant makes its penalty negligible.
  constexpr double constant = 20;
  constexpr int most_steps = 100;
  std::vector<LabelledPoint> extended(examples.begin(), examples.end());
  for (LabelledPoint& example : extended) example.point.push_back(constant);
  Point weights(extended.front().point.size());
  for (int step = 0; step < most_steps; ++step) {
    if (!lower_logistic_cost(extended, weights)) break;
  }
  return {Point(weights.begin(), weights.end() - 1), weights.back() * constant};
}

NaiveBayes fit_naive_bayes(std::span<const LabelledPoint> examples) {
  NaiveBayes bayes{fit_gaussians(examples, false), fit_gaussians(examples, true)};
  // An input that is constant in one class would otherwise have an infinite density. Rounding gives such an input a
  // tiny variance, which must not set the scale.
  const double largest =
      std::max(std::ranges::max(bayes.negative.variances), std::ranges::max(bayes.positive.variances));
  for (NaiveBayes::Class* kind : {&bayes.negative, &bayes.positive}) {
    for (double& variance : kind->variances) variance += 1e-9 * (largest > 1e-20 ? largest : 1);
  }
  return bayes;
}

}  // namespace faultline::false_pass
