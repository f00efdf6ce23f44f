#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "false_pass/audit_model.hpp"

namespace faultline::false_pass {

inline constexpr double default_audit_threshold = 0.5;

/// The judgement of one passing product. The three lists are empty unless it is false-passing.
struct AuditedProduct {
  std::size_t product = 0;  ///< index into Spectra::products
  double score = 0;         ///< from 0 to 1
  bool false_passing = false;
  Attributes attributes;  ///< unscaled
  std::vector<std::string> reasons;
  /// Statements that failed tests execute, and that it contains but never executes; the likeliest faults first.
  std::vector<std::size_t> missed_statements;
  /// Tests that fail elsewhere, on a way that it contains and that none of its own tests takes. Try these on it first.
  std::vector<std::string> missed_tests;
};

/// Failed tests that seem to have one cause.
struct SuspectedFault {
  std::vector<std::string> tests;
  std::vector<std::size_t> statements;  ///< that may hold the fault, likeliest first
};

struct Audit {
  std::vector<SuspectedFault> faults;
  std::vector<AuditedProduct> products;  ///< every passing one
  bool used_slices = false;              ///< otherwise five attributes were used, without `invol`
};

/// Ask obstacle_to_audit first; this throws UnfinishedError with its words. `slicer_of` may be empty.
Audit audit_passes(const Spectra& spectra, const AuditModel& model, const localization::SlicerOf& slicer_of,
                   double threshold = default_audit_threshold);

/// CLAP's first mitigation: the spectra without the false-passing products and their tests.
Spectra without_suspects(Spectra spectra, const Audit& audit);

}  // namespace faultline::false_pass
