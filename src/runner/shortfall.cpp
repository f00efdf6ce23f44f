#include "runner/shortfall.hpp"

#include <algorithm>

namespace faultline::runner {

Shortfall shortfall_of(std::span<const store::Run> runs, std::span<const store::Run> more) {
  Shortfall shortfall;
  std::size_t listings = 0;
  std::size_t listed = 0;
  std::size_t unlisted = 0;
  for (std::size_t at = 0; at < runs.size() + more.size(); ++at) {
    const store::Run& run = at < runs.size() ? runs[at] : more[at - runs.size()];
    if (run.listing && run.listing->passed()) ++listings;
    listed += run.listed.size();
    if (run.finished) continue;
    ++shortfall.configurations;
    if (!run.build) ++shortfall.unbuilt;
    if (!run.listing && !run.wanted) ++unlisted;
    const std::size_t planned = run.wanted ? run.wanted->size() : run.listed.size();
    shortfall.tests += planned - std::min(planned, run.results.size());
  }
  if (listings > 0) shortfall.tests += unlisted * listed / listings;
  return shortfall;
}

}  // namespace faultline::runner
