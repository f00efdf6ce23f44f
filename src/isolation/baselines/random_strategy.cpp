// The thesis's random strategy: products that have not been tested, whatever the candidates. It cannot tell when
// those are inseparable, hence the cap.
#include <cmath>

#include "isolation/baselines/thesis_strategy.hpp"

namespace faultline::isolation {
namespace {

class RandomStrategy final : public ThesisStrategy {
 public:
  using ThesisStrategy::ThesisStrategy;

 private:
  [[nodiscard]] std::size_t cap(std::size_t features) const override {
    return 2 * static_cast<std::size_t>(std::round(3 * std::log2(features))) + 100;
  }

  std::optional<Configuration> next() override {
    std::optional<Configuration> product;
    while ((product = search().random_product(random(), drawn_)) && is_tested(*product)) {
      drawn_.push_back(search().forbidding(product->literals()));
    }
    return product;
  }

  std::vector<Literal> drawn_;  ///< guards against the tested products that came up again
};

}  // namespace

std::unique_ptr<Strategy> make_random_strategy(const FeatureModel& model, const ReducedModel& reduced,
                                               const IsolationOptions& options) {
  return std::make_unique<RandomStrategy>(model, reduced, options);
}

}  // namespace faultline::isolation
