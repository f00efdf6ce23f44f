#pragma once

#include "hunt/campaign.hpp"
#include "hunt/findings.hpp"

namespace faultline {

/// Sorts what isolation found into faults, missing constraints and unjudged products, gives each its evidence, and
/// adds the flaky tests.
HuntResult sort_out(const Campaign& campaign, const isolation::Conclusion& conclusion);

}  // namespace faultline
