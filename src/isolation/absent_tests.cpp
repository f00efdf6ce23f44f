#include "isolation/absent_tests.hpp"

#include <algorithm>

#include "logic/product_search.hpp"

namespace faultline::isolation {
namespace {

class KnowingAbsentTests final : public Strategy {
 public:
  KnowingAbsentTests(std::unique_ptr<Strategy> inner, const ReducedModel& reduced, const Interaction& needs)
      : inner_(std::move(inner)), reduced_(reduced), search_(reduced.cnf()), needs_(reduced.reduce(needs)) {}

  std::vector<Request> plan(std::span<const Observation> observations, std::size_t count) override {
    return inner_->plan(extended(observations), count);
  }

  Conclusion conclude(std::span<const Observation> observations) override {
    return inner_->conclude(extended(observations));
  }

 private:
  /// Adds the nearest products without tests to each in which a test has failed. They go last, so that the others keep
  /// their positions.
  std::vector<Observation> extended(std::span<const Observation> observations) {
    std::vector<Observation> all(observations.begin(), observations.end());
    std::set<Configuration> known;
    for (const Observation& run : observations) known.insert(run.configuration);
    for (const Observation& run : observations) {
      if (std::ranges::all_of(run.symptoms, &std::string::empty, &Symptom::test)) continue;
      const Configuration failing = reduced_.reduce(run.configuration);
      for (const Literal need : needs_) {
        const std::optional<Configuration> without = search_.find(Interaction{!need}, failing.literals(), failing);
        if (without && known.insert(reduced_.expand(*without)).second)
          all.push_back({reduced_.expand(*without), {}, {.whole_build = false, .was_built = false}});
      }
    }
    return all;
  }

  std::unique_ptr<Strategy> inner_;
  const ReducedModel& reduced_;
  ProductSearch search_;
  Interaction needs_;  ///< reduced
};

}  // namespace

std::unique_ptr<Strategy> knowing_absent_tests(std::unique_ptr<Strategy> inner, const ReducedModel& reduced,
                                               const IsolationOptions& options) {
  return std::make_unique<KnowingAbsentTests>(std::move(inner), reduced, options.test_needs);
}

}  // namespace faultline::isolation
