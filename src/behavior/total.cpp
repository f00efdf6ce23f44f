// Computes the risk of all valid sequences, against which a suite's coverage is measured. Two exact methods suit
// different systems: summing over positions is fast if there are few of those, and summing over classes of products if
// the guards tell few products apart. If both outgrow their limits, the mean over random products estimates the total,
// with a confidence interval.
#include "behavior/total.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "behavior/product_totals.hpp"
#include "behavior/sequence_sums.hpp"
#include "support/error.hpp"

namespace faultline::behavior {
namespace {

/// In multiplications: about ten seconds. Limits count work, not time, so that results repeat on every machine.
constexpr std::size_t most_product_work = 30'000'000'000;

Total exact_total(RiskSum value, Total::Method method, std::size_t classes) {
  return {value, method, value, value, classes};
}

/// The sets of produced products that agree on every guard.
std::optional<std::vector<ProductSet>> product_classes(const ProductSet& produced, std::span<const ProductSet> guards,
                                                       std::size_t limit) {
  std::vector<ProductSet> classes{produced};
  for (const ProductSet& guard : guards) {
    for (std::size_t index = 0, known = classes.size(); index < known; ++index) {
      ProductSet inside = classes[index] & guard;
      if (inside.empty() || inside == classes[index]) continue;
      classes[index] -= guard;
      classes.push_back(std::move(inside));
      if (classes.size() > limit) return std::nullopt;
    }
  }
  return classes;
}

/// By the central limit theorem. Values are taken relative to their mean, since their squares may be out of range.
Total mean_with_interval(const std::vector<RiskSum>& values) {
  constexpr RiskSum normal_quantile = 1.959964L;
  constexpr RiskSum fewest_effective_draws = 100;
  const auto draws = static_cast<RiskSum>(values.size());
  const RiskSum mean = std::accumulate(values.begin(), values.end(), RiskSum{0}) / draws;
  RiskSum variance = 0;
  for (const RiskSum value : values) variance += mean > 0 ? std::pow(value / mean - 1, 2) / (draws - 1) : 0;
  const RiskSum margin = mean * normal_quantile * std::sqrt(variance / draws);
  return {mean,          Total::Method::estimate, std::max<RiskSum>(0, mean - margin),
          mean + margin, values.size(),           variance > 0 && draws / (1 + variance) >= fewest_effective_draws};
}

/// A method that outgrows its limits leaves the job to the next.
template <typename Method>
std::optional<Total> unless_too_large(Method method) {
  try {
    return method();
  } catch (const UnfinishedError&) {
    return std::nullopt;
  }
}

}  // namespace

Total total_coverage(const Behavior& behavior, const Horizon& horizon, std::uint64_t seed) {
  check_horizon(horizon);
  const auto by_sets = [&](std::size_t position_limit) {
    return unless_too_large([&]() -> std::optional<Total> {
      const auto value = total_by_sets(behavior, horizon, position_limit);
      return value ? std::optional(exact_total(*value, Total::Method::sets, 0)) : std::nullopt;
    });
  };
  constexpr std::size_t few_positions = 20'000;
  std::optional<Total> total = by_sets(few_positions);
  if (!total) total = unless_too_large([&] { return total_by_classes(behavior, horizon); });
  if (!total) total = by_sets(most_positions);
  Random random(seed);
  if (!total) total = estimate_total(behavior, horizon, random);
  if (!std::isfinite(total->high)) {
    throw UnfinishedError(fmt::format("the total coverage at k = {} is above the limit of 1e4932", horizon.k),
                          "lower -k or --discount");
  }
  return *total;
}

std::optional<Total> total_by_classes(const Behavior& behavior, const Horizon& horizon) {
  constexpr std::size_t most_classes = 300'000;
  constexpr std::size_t most_splits = 30'000'000;
  const ProductTotals totals(behavior, horizon);
  const std::size_t limit =
      std::min({most_classes, most_product_work / (1 + totals.cost()), most_splits / (1 + totals.guards().size())});
  const auto classes = product_classes(behavior.relevance().produced(), totals.guards(), limit);
  if (!classes) return std::nullopt;
  Sample members;
  members.reserve(classes->size());
  for (const ProductSet& each : *classes) members.push_back(behavior.space().member(each));
  const std::vector<RiskSum> values = totals.of(members);
  RiskSum sum = 0;
  for (std::size_t index = 0; index < values.size(); ++index)
    sum += behavior.relevance().of((*classes)[index]) * values[index];
  return exact_total(sum, Total::Method::classes, classes->size());
}

Total estimate_total(const Behavior& behavior, const Horizon& horizon, Random& random,
                     std::optional<std::size_t> draws) {
  constexpr std::size_t fewest_draws = 2048;
  constexpr std::size_t most_draws = 1'000'000;
  constexpr RiskSum wanted_margin = 0.005L;
  const ProductTotals totals(behavior, horizon);
  const std::size_t affordable = std::min(most_draws, most_product_work / (1 + totals.cost()));
  std::vector<RiskSum> values;
  for (std::size_t more = draws.value_or(std::clamp<std::size_t>(affordable, 64, fewest_draws));;
       more = values.size()) {
    Sample drawn;
    while (drawn.size() < more) drawn.push_back(behavior.relevance().draw(random));
    std::ranges::copy(totals.of(drawn), std::back_inserter(values));
    const Total total = mean_with_interval(values);
    const bool tight = total.reliable && total.high <= total.value * (1 + wanted_margin);
    if (draws || tight || 2 * values.size() > affordable) return total;
  }
}

void check_horizon(const Horizon& horizon, std::size_t most) {
  if (horizon.k == 0 || horizon.k > most) {
    throw InputError(fmt::format("k is {}, outside the limits of 1 to {}", horizon.k, most),
                     "k is the length of the longest sequence that counts");
  }
  if (horizon.discount <= 0 || horizon.discount > 1) {
    throw InputError(fmt::format("the discount is {}", horizon.discount), "choose one above 0 and at most 1");
  }
}

}  // namespace faultline::behavior
