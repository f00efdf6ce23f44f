#pragma once

#include <vector>

#include "false_pass/audit_model.hpp"

// Labels as CLAP's program makes them: a passing product is false-passing exactly when it contains a buggy statement.
namespace faultline::false_pass {

/// Makes false passes where tests are strong. In the order of their names every second failing product loses its
/// failed tests, except that for each bug the first product whose failed tests execute it stays failing.
LabelledSpectra with_failures_hidden(LabelledSpectra version);

/// CLAP's filter: failed tests execute every bug, there is more than one of them, and both labels occur.
bool is_fit_for_training(const LabelledSpectra& version);

/// One for each passing product, in their order. The version must have no obstacle to an audit.
std::vector<LabelledPass> examples_from(const LabelledSpectra& version, const localization::SlicerOf& slicer_of);

/// Collects examples from versions as they are read.
struct TrainingSet {
  std::vector<LabelledPass> examples;
  std::size_t versions = 0;
  std::size_t left_out = 0;

  /// Hides failures in the version, and takes it if it is then fit for training.
  void add(LabelledSpectra version, const localization::SlicerOf& slicer_of);
};

}  // namespace faultline::false_pass
