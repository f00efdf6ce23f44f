#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "false_pass/attributes.hpp"
#include "false_pass/failure_groups.hpp"
#include "localization/statement_slicer.hpp"

namespace faultline::false_pass {

/// What a classifier may look at. The first six are the attributes, scaled over the version's passing products.
enum class AuditInput : std::uint8_t {
  bscp,
  invol,
  noncov,
  ddu,
  iv,
  cr,
  fault_odds,  ///< that the product contains a fault, over all diagnoses; as a logarithm, scaled to -1..1
  whole_group  ///< 1 if it contains every statement that all tests of some group execute, in the likeliest diagnosis
};
inline constexpr std::array<std::string_view, 8> audit_input_names{"bscp", "invol", "noncov",     "ddu",
                                                                   "iv",   "cr",    "fault_odds", "whole_group"};
using AuditInputs = std::array<double, audit_input_names.size()>;

constexpr std::size_t index_of(AuditInput input) { return static_cast<std::size_t>(input); }

/// All that is measured of a version before any classifier is asked. It points into the spectra.
struct PassEvidence {
  Behaviours behaviours;
  std::vector<Diagnosis> diagnoses;
  std::vector<MeasuredProduct> products;  ///< the passing ones
  std::vector<AuditInputs> inputs;        ///< for each of those
  bool has_slices = false;
};

/// Why a version's passing products cannot be judged, in words for the user; nothing if they can.
std::optional<std::string> obstacle_to_audit(const Spectra& spectra);

/// There must be no obstacle. `slicer_of` may be empty.
PassEvidence gather_evidence(const Spectra& spectra, const localization::SlicerOf& slicer_of);

}  // namespace faultline::false_pass
