#include "report/shortfall.hpp"

#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>

#include "support/wording.hpp"

namespace faultline::report {

std::string shortfall_summary(const hunt::HuntResult& result) {
  const runner::Shortfall& left = result.shortfall;
  const std::string configurations = counted(left.configurations, "configuration");
  if (left.only_repeats()) {
    return fmt::format("Not run: {} in {}, identical to tests that passed. A hunt without --skip-repeats runs them.\n",
                       counted(left.tests, "test"), configurations);
  }
  if (!left.stopped_by && result.shard) {
    return fmt::format("This was shard {} of {}. After 'faultline merge' on all their states, a hunt does the rest.\n",
                       result.shard->number, result.shard->count);
  }
  if (!left.stopped_by) return {};
  constexpr std::array reasons{"Interrupted", "The budget is spent", "Stopped at the first failure"};
  std::string text = fmt::format("{}.", reasons.at(static_cast<std::size_t>(*left.stopped_by)));
  if (left.tests > 0) {
    text += fmt::format(" Not run: {}{} in {}{}.", left.unbuilt > 0 ? "about " : "", counted(left.tests, "test"),
                        configurations, left.unbuilt > 0 ? fmt::format(" ({} not built)", left.unbuilt) : "");
  } else if (left.configurations > 0) {
    text += fmt::format(" Not {}: {}.", result.has_tests ? "tested" : "built", configurations);
  }
  return text + (left.stopped_by == runner::StopCause::failure
                     ? "\nA hunt without --fail-fast goes on from here, and isolates the options to blame.\n"
                     : "\nThe next hunt goes on from here.\n");
}

nlohmann::ordered_json stop_cause_json(const runner::Shortfall& shortfall) {
  constexpr std::array names{"interrupt", "budget", "failure"};
  if (!shortfall.stopped_by) return nullptr;
  return names.at(static_cast<std::size_t>(*shortfall.stopped_by));
}

nlohmann::ordered_json not_run_json(const runner::Shortfall& shortfall) {
  return {{"tests", shortfall.tests}, {"configurations", shortfall.configurations}, {"unbuilt", shortfall.unbuilt}};
}

}  // namespace faultline::report
