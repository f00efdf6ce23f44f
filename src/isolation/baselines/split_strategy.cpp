// The thesis's split strategy: ask for a product with the candidates made of the first 70% of their literals, which is
// about half of all pairs; failing that, for one with a single candidate. As in its program, the product need only lack
// one literal of the other candidates: under constraints there is hardly ever one that lacks them all.
#include <algorithm>
#include <cmath>

#include "isolation/baselines/thesis_strategy.hpp"

namespace faultline::isolation {
namespace {

class SplitStrategy final : public ThesisStrategy {
 public:
  using ThesisStrategy::ThesisStrategy;

 private:
  [[nodiscard]] std::size_t cap(std::size_t features) const override {
    return features + 2 * static_cast<std::size_t>(std::ceil(2 * std::log(features)));
  }

  std::optional<Configuration> next() override {
    Bits used(2 * reduced().size());
    std::vector<Literal> literals;
    for (std::size_t at = 0; at < candidate_count(); ++at) {
      for (const Literal literal : candidate(at)) {
        if (!used.test(literal.code())) literals.push_back(literal);
        used.set(literal.code());
      }
    }
    Bits first(used.size());
    for (const Literal literal : std::span(literals).first(literals.size() * 7 / 10)) first.set(literal.code());
    Bits on_the_left(used.size());
    for (std::size_t at = 0; at < candidate_count(); ++at) {
      if (!std::ranges::all_of(candidate(at), [&](Literal literal) { return first.test(literal.code()); })) continue;
      for (const Literal literal : candidate(at)) on_the_left.set(literal.code());
    }
    std::vector<Literal> left = literals;
    std::erase_if(left, [&](Literal literal) { return !on_the_left.test(literal.code()); });

    std::optional<Configuration> product = left.empty() ? std::nullopt : product_with(left, literals);
    for (std::size_t at = 0; !product && at < candidate_count(); ++at) product = product_with(candidate(at), literals);
    return product;
  }

  /// A random one that has not been tested and lacks some of `all`.
  std::optional<Configuration> product_with(std::span<const Literal> wanted, const std::vector<Literal>& all) {
    std::vector<Literal> required(wanted.begin(), wanted.end());
    required.push_back(search().forbidding(all));
    const std::optional<Configuration> product = search().random_product(random(), required);
    return product && is_tested(*product) ? std::nullopt : product;
  }
};

}  // namespace

std::unique_ptr<Strategy> make_split_strategy(const FeatureModel& model, const ReducedModel& reduced,
                                              const IsolationOptions& options) {
  return std::make_unique<SplitStrategy>(model, reduced, options);
}

}  // namespace faultline::isolation
