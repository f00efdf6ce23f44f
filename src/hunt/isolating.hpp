#pragma once

#include "hunt/campaign.hpp"
#include "isolation/strategy.hpp"

namespace faultline {

/// Runs what the strategy asks for until every failure so far is isolated, and has been seen in a build from clean.
isolation::Conclusion isolate_failures(Campaign& campaign, isolation::Strategy& strategy);

}  // namespace faultline
