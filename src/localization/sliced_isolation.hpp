#pragma once

#include <optional>

#include "localization/statement_slicer.hpp"

// The statements that S-SBFL and VarCop rank first. Both give nothing if no failing product has sources.
namespace faultline::localization {

/// The backward slices from the failed tests' assertions, cut down to what the product's failed tests execute.
std::optional<Bits> isolate_by_assertions(const Spectra& spectra, const SlicerOf& slicer_of);

/// Where the features of a suspicious partial configuration meet: the intersection of their forward slices, with its
/// backward slice, cut down in the same way. All candidates if a product of base features alone fails.
std::optional<Bits> isolate_by_interactions(const Spectra& spectra, const SlicerOf& slicer_of);

}  // namespace faultline::localization
