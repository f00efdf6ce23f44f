#pragma once

#include <span>

#include "false_pass/attributes.hpp"
#include "localization/statement_slicer.hpp"

namespace faultline::false_pass {

/// Of more suspicious statements than this, an evenly spaced sample stands for all.
inline constexpr std::size_t most_sliced_statements = 512;

/// Fills in `invol`. Returns false, and changes nothing, unless all passing products and some failing one have sources.
bool measure_involvement(const Spectra& spectra, const Bits& suspicious, const localization::SlicerOf& slicer_of,
                         std::span<MeasuredProduct> products);

}  // namespace faultline::false_pass
