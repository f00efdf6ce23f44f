#include "hunt/sample/risk.hpp"

#include <algorithm>

#include "project/behavior_tests.hpp"

namespace faultline::hunt {

Sample riskiest_products(const project::Project& project, const runner::RunHistory& history) {
  if (!project.test.behavior) return {};
  Sample products = project.test.behavior->products;
  std::erase_if(products, [&](const Configuration& product) {
    return std::ranges::count(history.runs(), product, &store::Run::configuration) > 0;
  });
  return products;
}

std::optional<RiskCovered> risk_covered(const project::Project& project, const runner::RunHistory& history) {
  if (!project.test.behavior) return std::nullopt;
  std::set<std::string> played;
  for (const store::Run& run : history.runs()) {
    for (const store::TestResult& result : run.results) {
      if (result.step.verdict != toolchain::Verdict::unjudged && project.test.behavior->has(result.name))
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

}  // namespace faultline::hunt
