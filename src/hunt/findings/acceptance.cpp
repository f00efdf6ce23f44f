#include "hunt/findings/acceptance.hpp"

#include <algorithm>

#include "hunt/findings/identity.hpp"
#include "logic/product_search.hpp"
#include "model/notation.hpp"
#include "runner/observation.hpp"

namespace faultline::hunt {
namespace {

std::vector<isolation::Symptom> failures_in(const isolation::Fault& fault) {
  std::vector<isolation::Symptom> failures{fault.symptom};
  std::ranges::copy_if(fault.companions, std::back_inserter(failures), &isolation::Symptom::judged);
  return failures;
}

bool names(const project::AcceptedFault& accepted, const isolation::Symptom& failure) {
  return (accepted.test.empty() || accepted.test == failure.test) &&
         failure.signature.find(accepted.signature) != std::string::npos;
}

/// A confirmed fault must be the very one. One that a hunt had no time to isolate gets the benefit of the doubt, if
/// it was seen only where the accepted one is.
bool is_about(const project::AcceptedFault& accepted, const isolation::Fault& fault, std::span<const store::Run> runs) {
  if (std::ranges::none_of(failures_in(fault), [&](const isolation::Symptom& each) { return names(accepted, each); }))
    return false;
  if (!fault.confirmed) {
    return std::ranges::all_of(fault.observations,
                               [&](std::size_t at) { return runs[at].configuration.contains(accepted.interaction); });
  }
  return fault.interaction == accepted.interaction || std::ranges::count(fault.equivalents, accepted.interaction) > 0;
}

/// Whether two failures that always come together are one to the user: a test's other wordings, one message from
/// several tests, or the symbols that one module leaves undefined.
bool are_one(const isolation::Symptom& a, const isolation::Symptom& b) {
  const auto is_symbol = [](const isolation::Symptom& each) {
    return each.test.empty() && each.site == each.signature;
  };
  return (!a.test.empty() && a.test == b.test) || without_numbers(a.signature) == without_numbers(b.signature) ||
         (is_symbol(a) && is_symbol(b));
}

/// Decides which failures the entries cover. An entry with a signature says so itself. One without covers those that
/// it met at first, so that a later error under the same options is not taken for the old one.
class AcceptedFailures {
 public:
  AcceptedFailures(const FeatureModel& model, const store::Store::Notes& before) : model_(model), before_(before) {}

  bool covers(const project::AcceptedFault& accepted, const isolation::Symptom& failure,
              std::span<const isolation::Symptom> all) {
    if (!accepted.signature.empty()) {
      return std::ranges::any_of(
          all, [&](const isolation::Symptom& named) { return names(accepted, named) && are_one(named, failure); });
    }
    const std::string line =
        (failure.test.empty() ? without_numbers(failure.signature) : "test " + failure.test) + '\n';
    const auto known = before_.find(name_of(accepted));
    if (known != before_.end()) return ('\n' + known->second).find('\n' + line) != std::string::npos;
    first_met_[name_of(accepted)] += line;
    return true;
  }

  /// What is known of the entries that are still there. Until a hunt is complete, an entry may not have met all.
  [[nodiscard]] store::Store::Notes notes(std::span<const project::AcceptedFault> entries, bool is_complete) const {
    store::Store::Notes kept = is_complete ? first_met_ : store::Store::Notes();
    for (const project::AcceptedFault& accepted : entries) {
      if (const auto known = before_.find(name_of(accepted)); known != before_.end()) kept.insert(*known);
    }
    return kept;
  }

 private:
  [[nodiscard]] std::string name_of(const project::AcceptedFault& accepted) const {
    return to_text(model_, accepted.interaction) + '\n' + accepted.test + '\n' + accepted.reason;
  }

  const FeatureModel& model_;
  const store::Store::Notes& before_;
  store::Store::Notes first_met_;
};

/// If the entries leave a failure over, that becomes the one which the finding shows.
void accept_if_covered(Finding& finding, std::span<const project::AcceptedFault* const> entries,
                       AcceptedFailures& coverage) {
  const std::vector<isolation::Symptom> failures = failures_in(finding.fault);
  for (const isolation::Symptom& failure : failures) {
    const auto covers = [&](const project::AcceptedFault* entry) { return coverage.covers(*entry, failure, failures); };
    if (std::ranges::any_of(entries, covers)) continue;
    std::ranges::replace(finding.fault.companions, failure, finding.fault.symptom);
    finding.fault.symptom = failure;
    std::ranges::stable_partition(finding.tests, [&](const std::string& test) { return test == failure.test; });
    return;
  }
  finding.accepted = entries.front()->reason;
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
    const auto is_it = [&](const isolation::Fault& fault) { return is_about(accepted, fault, runs); };
    if (std::ranges::any_of(known.faults, is_it) || is_gone(accepted, runs)) continue;
    if (const auto product = search.find(accepted.interaction, without_known, Configuration(cnf.feature_count)))
      products.insert(*product);
  }
  for (const store::Run& run : runs) {
    if (!run.wanted) products.erase(run.configuration);
  }
  return {products.begin(), products.end()};
}

store::Store::Notes apply_acceptance(const HuntSetup& setup, const store::Store::Notes& covered_before,
                                     HuntResult& result) {
  AcceptedFailures coverage(setup.project.model, covered_before);
  const bool is_partial = result.changes && result.changes->is_narrow;
  std::set<const project::AcceptedFault*> met;
  for (std::vector<Finding>* findings : {&result.faults, &result.unjudged}) {
    for (Finding& finding : *findings) {
      if (findings == &result.unjudged && finding.fault.symptom.kind != isolation::Symptom::Kind::missing_dependency)
        continue;
      std::vector<const project::AcceptedFault*> entries;
      for (const project::AcceptedFault& accepted : setup.project.accepted) {
        if (is_about(accepted, finding.fault, result.runs)) entries.push_back(&accepted);
      }
      if (!entries.empty()) accept_if_covered(finding, entries, coverage);
      met.insert(entries.begin(), entries.end());
    }
  }
  for (const project::AcceptedFault& accepted : setup.project.accepted) {
    if (met.contains(&accepted) || result.shard || is_partial) continue;
    const bool gone = is_gone(accepted, result.runs) ||
                      !ProductSearch(setup.cnf).find(accepted.interaction, {}, Configuration(setup.cnf.feature_count));
    (gone ? result.accepted_gone : result.accepted_unchecked).push_back(accepted);
  }
  return coverage.notes(setup.project.accepted, result.complete && !is_partial);
}

}  // namespace faultline::hunt
