#pragma once

#include <string_view>

#include "sampling/coverage.hpp"
#include "sampling/scope.hpp"
#include "sampling/t_wise.hpp"

namespace faultline::sampling {

enum class SamplingMethod : std::uint8_t { t_wise, one_enabled, one_disabled, most_enabled_disabled, random, all };

/// Throws InputError that lists the choices.
SamplingMethod sampling_method_named(std::string_view name);

/// All that a user can ask of a sample.
struct SampleRequest {
  SamplingMethod method = SamplingMethod::t_wise;
  Scope scope = Scope::concrete;
  std::size_t strength = 2;
  Sample start_from;                     ///< products that become the first rows
  std::optional<std::size_t> most_rows;  ///< those included
};

struct RequestedSample {
  Sample rows;
  std::size_t lower_bound = 0;  ///< for a t-wise sample that starts as this one does; otherwise 0
  bool complete = true;         ///< neither `most_rows` nor a stop cut it short
  /// Of a t-wise sample that `most_rows` cut short.
  std::optional<InteractionCoverage> coverage;
};

/// The model must not be void.
RequestedSample make_sample(const FeatureModel& model, const SampleRequest& request, const SamplingEffort& effort);

}  // namespace faultline::sampling
