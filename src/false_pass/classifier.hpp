#pragma once

#include <cstddef>
#include <variant>
#include <vector>

// Fitted classifiers as plain values, so that a saved one depends on no library's format or version. Each gives a
// point a score from 0 to 1, and from 0.5 on the point counts as positive.
namespace faultline::false_pass {

using Point = std::vector<double>;

struct LabelledPoint {
  Point point;
  bool positive = false;
};

/// The logistic function of a weighted sum: a probability for logistic regression, a squashed margin for an SVM.
struct LinearClassifier {
  Point weights;
  double intercept = 0;
};

struct NaiveBayes {
  struct Class {
    double prior = 0;
    Point means;
    Point variances;
  };
  Class negative;
  Class positive;
};

/// The share of positives among the three nearest.
struct NearestNeighbours {
  std::vector<LabelledPoint> examples;
};

/// The mean over trees of the share of positives in the point's leaf.
struct Forest {
  /// A tree's root is its first node, and children come after their parents.
  struct Node {
    std::size_t axis = 0;
    double value = 0;     ///< points up to this go low; in a leaf, the score
    std::size_t low = 0;  ///< 0 in a leaf
    std::size_t high = 0;
  };
  using Tree = std::vector<Node>;
  std::vector<Tree> trees;
};

using Classifier = std::variant<LinearClassifier, NaiveBayes, NearestNeighbours, Forest>;

double score_of(const Classifier& classifier, const Point& point);

/// The index of the leaf in which the point ends.
std::size_t leaf_of(const Forest::Tree& tree, const Point& point);

}  // namespace faultline::false_pass
