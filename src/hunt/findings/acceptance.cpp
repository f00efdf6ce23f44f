#include "hunt/findings/acceptance.hpp"

#include <algorithm>

#include "logic/product_search.hpp"
#include "runner/observation.hpp"

namespace faultline::hunt {
namespace {

/// A confirmed fault must be the very one. One that a hunt had no time to isolate gets the benefit of the doubt, if
/// it was seen only where the accepted one is.
bool is_accepted_by(const project::AcceptedFault& accepted, const isolation::Fault& fault,
                    std::span<const std::string> tests, std::span<const store::Run> runs) {
  if (!accepted.test.empty() && std::ranges::count(tests, accepted.test) == 0) return false;
  if (fault.symptom.signature.find(accepted.signature) == std::string::npos) return false;
  if (!fault.confirmed) {
    return std::ranges::all_of(fault.observations,
                               [&](std::size_t at) { return runs[at].configuration.contains(accepted.interaction); });
  }
  return fault.interaction == accepted.interaction || std::ranges::count(fault.equivalents, accepted.interaction) > 0;
}

bool shows_it_gone(const store::Run& run, const project::AcceptedFault& accepted) {
  if (!run.configuration.contains(accepted.interaction)) return false;
  if (accepted.test.empty()) {
    return run.finished && !run.wanted &&
           std::ranges::none_of(runner::observe(run).symptoms, &isolation::Symptom::judged);
  }
  const auto result = std::ranges::find(run.results, accepted.test, &store::TestResult::name);
  return result != run.results.end() && result->step.passed();
}

bool is_gone(const project::AcceptedFault& accepted, std::span<const store::Run> runs) {
  return std::ranges::any_of(runs, [&](const store::Run& run) { return shows_it_gone(run, accepted); });
}

}  // namespace

Sample sample_accepted_faults(const HuntSetup& setup, const runner::RunHistory& history,
                              const isolation::Conclusion& known) {
  const Cnf& cnf = setup.cnf;
  if (setup.project.accepted.empty()) return {};
  const std::span<const store::Run> runs = history.runs();
  ProductSearch search(cnf);
  std::vector<Literal> without_known;
  without_known.reserve(known.faults.size());
  for (const isolation::Fault& fault : known.faults) without_known.push_back(search.forbidding(fault.interaction));
  std::set<Configuration> products;
  for (const project::AcceptedFault& accepted : setup.project.accepted) {
    const auto is_it = [&](const isolation::Fault& fault) {
      return is_accepted_by(accepted, fault, {&fault.symptom.test, 1}, runs);
    };
    if (std::ranges::any_of(known.faults, is_it) || is_gone(accepted, runs)) continue;
    if (const auto product = search.find(accepted.interaction, without_known, Configuration(cnf.feature_count)))
      products.insert(*product);
  }
  for (const store::Run& run : runs) {
    if (!run.wanted) products.erase(run.configuration);
  }
  return {products.begin(), products.end()};
}

void apply_acceptance(const HuntSetup& setup, HuntResult& result) {
  const Cnf& cnf = setup.cnf;
  std::vector<Finding*> acceptable;
  for (Finding& finding : result.faults) acceptable.push_back(&finding);
  for (Finding& finding : result.unjudged) {
    if (finding.fault.symptom.kind == isolation::Symptom::Kind::missing_dependency) acceptable.push_back(&finding);
  }
  for (const project::AcceptedFault& accepted : setup.project.accepted) {
    bool met = false;
    for (Finding* finding : acceptable) {
      if (!is_accepted_by(accepted, finding->fault, finding->tests, result.runs)) continue;
      finding->accepted = accepted.reason;
      met = true;
    }
    if (met || result.shard) continue;
    const bool gone = is_gone(accepted, result.runs) ||
                      !ProductSearch(cnf).find(accepted.interaction, {}, Configuration(cnf.feature_count));
    (gone ? result.accepted_gone : result.accepted_unchecked).push_back(accepted);
  }
}

}  // namespace faultline::hunt
