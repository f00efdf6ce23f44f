#include "sampling/sample_check.hpp"

namespace faultline::sampling {

SampleCheck check_sample(const FeatureModel& model, const Sample& sample, Scope scope, std::size_t strength,
                         std::size_t most_missing) {
  SampleCheck check;
  Sample valid;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    if (std::optional<Violation> violation = find_violation(model, sample[row])) {
      check.invalid.push_back({row + 1, std::move(*violation)});
    } else {
      valid.push_back(sample[row]);
    }
  }
  check.coverage = measure_coverage(encode(model), features_to_cover(model, scope), strength, valid, most_missing);
  return check;
}

}  // namespace faultline::sampling
