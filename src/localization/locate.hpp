#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "localization/ranking.hpp"
#include "localization/statement_slicer.hpp"
#include "localization/varcop.hpp"
#include "spectra/spectra.hpp"

namespace faultline::localization {

enum class LocateMethod { combined, sbfl, s_sbfl, feature, varcop, varcop_no_isolation };

/// In the order of LocateMethod; `combined` is called "default".
std::span<const std::string> locate_method_names();

/// Ignores letter case. Throws InputError that lists the choices.
LocateMethod locate_method_named(std::string_view name);

constexpr bool uses_sources(LocateMethod method) {
  return method == LocateMethod::combined || method == LocateMethod::s_sbfl || method == LocateMethod::varcop;
}

struct LocateOptions {
  LocateMethod method = LocateMethod::combined;
  /// Without one, the default method uses its own likelihood and the others use Op2.
  std::optional<SbflFormula> formula;
  VarcopOptions varcop;
  /// Ranks for this fault alone, from the tests that fail with its signature.
  std::optional<KnownFault> fault;
  /// Without it, or without sources, methods work from the spectra alone.
  SlicerOf slicer_of;
};

struct Localization {
  Ranking ranking;  ///< of every candidate; empty if no test failed
  Evidence evidence;
};

Localization locate(const Spectra& spectra, const LocateOptions& options = {});

/// The spectra as if this were the only fault. Tests that failed with another signature are left out: they say nothing
/// of this fault, either way. So are products whose every failure was such a test. A failure without a signature
/// counts for the fault if its product has the interaction.
Spectra spectra_of_fault(const Spectra& spectra, const KnownFault& fault);

}  // namespace faultline::localization
