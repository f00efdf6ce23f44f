#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "false_pass/behaviours.hpp"
#include "localization/statement_slicer.hpp"

// The attributes of Nguyen, Ngo, Nguyen and Vo, "Detecting False-passing Products and Mitigating their Impact on
// Variability Fault Localization in Software Product Lines" (CLAP; IST 153, 2023), as their released program defines
// them. Each lies between 0 and 1, and a higher one suggests a false pass.
namespace faultline::false_pass {

struct Attributes {
  double bscp = 0;    ///< the mean Ochiai score of the product's statements
  double invol = 0;   ///< how alike the slices of suspicious statements are here and where they fail
  double noncov = 0;  ///< the share of its suspicious statements that its tests miss
  double ddu = 0;     ///< 1 - density * diversity * uniqueness of its tests
  double iv = 0;      ///< the share of the failing behaviours it may contain that its tests miss
  double cr = 0;      ///< the share of its tests that resemble coincidentally passing ones
};

/// A passing product's attributes, and what lies behind two of them.
struct MeasuredProduct {
  std::size_t product = 0;
  Attributes attributes;
  std::vector<std::size_t> missed_behaviours;  ///< indexes into Behaviours::all
};

/// For each passing product, in their order: all but `invol`, which needs sources.
std::vector<MeasuredProduct> measure_attributes(const Spectra& spectra, const Behaviours& behaviours);

/// Of more suspicious statements than this, an evenly spaced sample stands for all.
inline constexpr std::size_t most_sliced_statements = 512;

/// Fills in `invol`. Returns false, and changes nothing, unless all passing products and some failing one have sources.
bool measure_involvement(const Spectra& spectra, const Bits& suspicious, const localization::SlicerOf& slicer_of,
                         std::span<MeasuredProduct> products);

}  // namespace faultline::false_pass
