#pragma once

#include <cstddef>
#include <vector>

#include "false_pass/behaviours.hpp"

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

}  // namespace faultline::false_pass
