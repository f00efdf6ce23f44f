#include "hunt/risk.hpp"

#include <algorithm>

#include "project/behavior_tests.hpp"

namespace faultline {

Sample riskiest_products(const Campaign& campaign) {
  if (!campaign.project().test.behavior) return {};
  Sample products = campaign.project().test.behavior->products;
  std::erase_if(products, [&](const Configuration& product) {
    return std::ranges::count(campaign.runs(), product, &Run::configuration) > 0;
  });
  return products;
}

std::optional<RiskCovered> risk_covered(const Campaign& campaign) {
  const Project& project = campaign.project();
  if (!project.test.behavior) return std::nullopt;
  std::set<std::string> played;
  for (const Run& run : campaign.runs()) {
    for (const TestResult& result : run.results) {
      if (result.step.verdict != Verdict::unjudged && project.test.behavior->has(result.name))
        played.insert(result.name);
    }
  }
  const behavior::RiskCoverage risk = project.test.behavior->risk_of(project.model, played);
  constexpr std::size_t most_drawn_transitions = 1000;
  const bool drawn = project.test.behavior->system.transitions.size() <= most_drawn_transitions;
  return RiskCovered{.k = project.test.behavior->horizon.k,
                     .played = played.size(),
                     .sequences = project.test.behavior->suite.size(),
                     .absolute = static_cast<double>(risk.absolute),
                     .relative = static_cast<double>(risk.relative().value_or(0)),
                     .exact = risk.total.exact(),
                     .drawing = drawn ? project.test.behavior->drawing_of(project.model, played) : ""};
}

}  // namespace faultline
