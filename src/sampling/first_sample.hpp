#pragma once

#include "sampling/problem.hpp"
#include "sampling/t_wise.hpp"

namespace faultline::sampling {

struct FirstSample {
  Rows rows;
  bool complete = false;
  /// Clauses that follow from the problem's, found where unit propagation fell short.
  std::vector<Clause> learnt_clauses;
};

/// Adds one greedy row after another, until all is covered or the effort is stopped.
FirstSample first_sample(const Problem& problem, const SamplingEffort& effort);

}  // namespace faultline::sampling
