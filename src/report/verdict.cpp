#include "report/verdict.hpp"

#include <algorithm>

namespace faultline {

HuntVerdict verdict_of(const HuntResult& result) {
  if (std::ranges::any_of(result.faults, [](const Finding& fault) { return !fault.accepted; }))
    return HuntVerdict::failed;
  const Shortfall& left = result.shortfall;
  const bool judged_nothing =
      result.interactions_tested == 0 && (!result.unjudged.empty() || result.configurations == 0);
  if (left.stopped_by == StopCause::budget) return judged_nothing ? HuntVerdict::undecided : HuntVerdict::passed;
  if (result.shard && !left.stopped_by) return HuntVerdict::passed;
  return (result.complete || left.only_repeats()) && !judged_nothing ? HuntVerdict::passed : HuntVerdict::undecided;
}

}  // namespace faultline
