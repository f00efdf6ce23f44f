#pragma once

#include "hunt/campaign.hpp"
#include "hunt/findings.hpp"
#include "logic/cnf.hpp"

// The faults that faultline.toml accepts.
namespace faultline {

/// A product for each that was neither met nor shown to be gone, without the known faults where possible. A sample
/// need not contain an accepted fault, and without such a product nobody would learn that it is mended.
Sample sample_accepted_faults(const Campaign& campaign, const Cnf& cnf, const isolation::Conclusion& known);

/// Marks the result's faults that are accepted, and says what became of those accepted faults that were not met.
void apply_acceptance(const Project& project, const Cnf& cnf, HuntResult& result);

}  // namespace faultline
