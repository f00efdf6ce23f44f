#include "sampling/sample_request.hpp"

#include <fmt/core.h>

#include <array>
#include <set>

#include "sampling/all_products.hpp"
#include "sampling/heuristics.hpp"
#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline::sampling {
namespace {

Sample listed_products(const Cnf& cnf, std::span<const FeatureId> features, const std::stop_token& stop) {
  const std::size_t most = most_listed_products(cnf.feature_count);
  if (std::optional<Sample> products = distinct_products(cnf, features, most, stop)) return std::move(*products);
  throw UnfinishedError(fmt::format("the model has more than {} configurations, too many to list", most),
                        "take a t-wise sample (-t 3), or some at random (--method random --max N)");
}

std::size_t random_row_count(const Cnf& cnf, const SampleRequest& request) {
  if (!request.most_rows) throw InputError("a random sample needs a size", "add --max N");
  const std::size_t most = most_listed_products(cnf.feature_count);
  if (*request.most_rows > most)
    throw InputError(fmt::format("a random sample of this model has at most {} rows", most), "lower --max");
  return *request.most_rows;
}

Sample heuristic_rows(const Cnf& cnf, std::span<const FeatureId> features, const SampleRequest& request,
                      const SamplingEffort& effort) {
  switch (request.method) {
    case SamplingMethod::one_enabled:
      return one_at_a_time(cnf, features, true, effort.stop);
    case SamplingMethod::one_disabled:
      return one_at_a_time(cnf, features, false, effort.stop);
    case SamplingMethod::most_enabled_disabled:
      return most_enabled_disabled(cnf, features);
    case SamplingMethod::random:
      return random_products(cnf, features, random_row_count(cnf, request), effort.seed, effort.stop);
    default:
      return listed_products(cnf, features, effort.stop);
  }
}

RequestedSample make_heuristic(const Cnf& cnf, std::span<const FeatureId> features, const SampleRequest& request,
                               const SamplingEffort& effort) {
  RequestedSample sample{.rows = request.start_from};
  const std::set<Configuration> known(sample.rows.begin(), sample.rows.end());
  for (Configuration& row : heuristic_rows(cnf, features, request, effort)) {
    if (!known.contains(row)) sample.rows.push_back(std::move(row));
  }
  const bool too_many = sample.rows.size() > request.most_rows.value_or(SIZE_MAX);
  if (too_many) sample.rows.resize(*request.most_rows);
  sample.complete = !effort.stop.stop_requested() && (!too_many || request.method == SamplingMethod::random);
  return sample;
}

RequestedSample make_t_wise(const Cnf& cnf, const std::vector<FeatureId>& features, const SampleRequest& request,
                            const SamplingEffort& effort) {
  const std::size_t given = request.start_from.size();
  const SamplingGoal goal{request.strength, features, request.start_from, request.most_rows.value_or(SIZE_MAX) - given};
  TWiseSample added = sample_t_wise(cnf, goal, effort);
  RequestedSample sample{request.start_from, given + added.lower_bound, added.complete};
  sample.rows.insert(sample.rows.end(), std::move_iterator(added.rows.begin()), std::move_iterator(added.rows.end()));
  if (!sample.complete && !effort.stop.stop_requested()) {
    sample.coverage = measure_coverage(cnf, features, request.strength, sample.rows, 0, added.uncapped);
  }
  return sample;
}

}  // namespace

SamplingMethod sampling_method_named(std::string_view name) {
  const std::array<std::string, 6> names{"t-wise", "one-enabled", "one-disabled", "most-enabled-disabled",
                                         "random", "all"};
  return static_cast<SamplingMethod>(choose("method", name, names));
}

RequestedSample make_sample(const FeatureModel& model, const SampleRequest& request, const SamplingEffort& effort) {
  if (request.start_from.size() > request.most_rows.value_or(SIZE_MAX)) {
    throw InputError(fmt::format("the {} to start from are more than --max allows",
                                 counted(request.start_from.size(), "configuration")),
                     "raise --max: it counts them too");
  }
  const Cnf cnf = encode(model);
  const std::vector<FeatureId> features = features_to_cover(model, request.scope);
  return request.method == SamplingMethod::t_wise ? make_t_wise(cnf, features, request, effort)
                                                  : make_heuristic(cnf, features, request, effort);
}

}  // namespace faultline::sampling
