#pragma once

#include <map>

#include "behavior/behavior.hpp"

// The definitions, followed product by product and sequence by sequence, with no set of products anywhere.
namespace faultline::testing {

using Sequence = std::vector<ActionId>;

/// Every valid sequence within the horizon, with its discounted weight.
std::map<Sequence, double> enumerate_sequences(const FeatureModel& model, const TransitionSystem& system,
                                               const Production& production, const behavior::Horizon& horizon);

double sum_of(const std::map<Sequence, double>& weights);
/// Over the distinct prefixes of the tests.
double sum_of(const std::map<Sequence, double>& weights, const Suite& suite);

struct RandomLine {
  FeatureModel model;
  TransitionSystem system;
  Production production;
};

/// A model with products, and a system that is often nondeterministic and has silent transitions. Half have amounts.
RandomLine random_line(Random& random);

/// Up to `count` of the sequences.
Suite random_suite(Random& random, const std::map<Sequence, double>& sequences, std::size_t count);

}  // namespace faultline::testing
