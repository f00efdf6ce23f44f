// Pairs coverage reports with test verdicts. The two come from different tools, which spell a test's name differently,
// so names are compared without their punctuation, first in full and then in shorter forms. A shorter form counts only
// if it fits exactly one test: a wrong verdict would mislead localization more than a missing one.
#include "formats/spectra/test_matching.hpp"

#include <fmt/core.h>

#include <cctype>
#include <map>
#include <set>

#include "support/wording.hpp"

namespace faultline::formats {
namespace {

using TestOutcome = ReportedVerdict::Outcome;

/// Each run of punctuation becomes one underscore; at the end it is dropped, as in JUnit 5's "name()".
std::string matching_key(std::string_view name) {
  std::string key;
  for (const unsigned char c : name) {
    if (std::isalnum(c) != 0 || c >= 0x80) {
      key.push_back(static_cast<char>(c));
    } else if (!key.ends_with('_')) {
      key.push_back('_');
    }
  }
  if (key.ends_with('_')) key.pop_back();
  return key;
}

std::string qualified_test_name(const std::string& suite, const std::string& name) {
  return suite.empty() ? name : suite + "." + name;
}

/// The name without the parameters and the number of a run, as in "adds(int)[2]".
std::string method_of(const ReportedVerdict& verdict) {
  return verdict.name.substr(0, verdict.name.find_first_of("([{", 1));
}

/// One verdict for each test, by its full name. A test that failed in any report has failed.
class VerdictIndex {
 public:
  /// With `by_method`, all runs of a parameterised test are one test.
  VerdictIndex(const std::vector<ReportedVerdict>& verdicts, bool by_method) {
    for (const ReportedVerdict& verdict : verdicts) {
      const std::string own = by_method ? method_of(verdict) : verdict.name;
      const std::string full = qualified_test_name(verdict.suite, own);
      const ReportedVerdict*& kept = by_name_.try_emplace(full, &verdict).first->second;
      if (verdict.outcome == TestOutcome::failed || kept->outcome == TestOutcome::skipped) kept = &verdict;
      const std::string with_class = verdict.suite.substr(verdict.suite.rfind('.') + 1) + "." + own;
      for (const std::string& alias : {full, with_class, own}) names_[matching_key(alias)].insert(full);
    }
  }

  [[nodiscard]] const std::map<std::string, const ReportedVerdict*>& by_name() const { return by_name_; }

  /// The full name and the verdict; the name as given and null, unless exactly one test fits.
  [[nodiscard]] std::pair<std::string, const ReportedVerdict*> find(const std::string& name) const {
    if (const auto exact = by_name_.find(name); exact != by_name_.end()) return *exact;
    const auto found = names_.find(matching_key(name));
    if (found == names_.end() || found->second.size() > 1) return {name, nullptr};
    return *by_name_.find(*found->second.begin());
  }

 private:
  std::map<std::string, const ReportedVerdict*> by_name_;
  std::map<std::string, std::set<std::string>> names_;
};

/// Returns the tests that have coverage but no verdict. An empty report is lcov's baseline, and not a test.
std::set<std::string> add_covered_runs(std::map<std::string, TestRun>& runs, const std::vector<CoveredTest>& covered,
                                       const VerdictIndex& index, const VerdictIndex& methods, std::size_t size) {
  std::set<std::string> without_verdict;
  for (const CoveredTest& test : covered) {
    const auto alone = index.find(test.name);
    const auto [name, verdict] = alone.second != nullptr ? alone : methods.find(test.name);
    if (verdict == nullptr && !test.passed.has_value()) {
      if (test.covers.any()) without_verdict.insert(name);
    } else if (verdict == nullptr || verdict->outcome != TestOutcome::skipped) {
      TestRun& run = runs.try_emplace(name, TestRun{name}).first->second;
      run.passed = run.passed && (verdict == nullptr ? *test.passed : verdict->outcome == TestOutcome::passed);
      run.covers = StatementSet(run.covers.bits(size) | test.covers.bits(size));
      if (verdict != nullptr) run.stack = verdict->stack;
    }
  }
  return without_verdict;
}

void warn_of_unmatched(const Product& product, const std::set<std::string>& tests, std::string_view lacking,
                       std::string fix, const Warn& warn) {
  if (tests.empty()) return;
  warn({fmt::format("product '{}': left out {} without {}, such as '{}'", product.name, counted(tests.size(), "test"),
                    lacking, *tests.begin()),
        std::move(fix)});
}

}  // namespace

void match_tests(Product& product, const std::vector<CoveredTest>& covered,
                 const std::vector<ReportedVerdict>& verdicts, const Warn& warn) {
  const VerdictIndex index(verdicts, false);
  std::map<std::string, TestRun> runs;
  const std::set<std::string> without_verdict =
      add_covered_runs(runs, covered, index, VerdictIndex(verdicts, true), product.contains.size());

  std::set<std::string> without_coverage;
  for (const auto& [name, verdict] : index.by_name()) {
    product.failed = product.failed || verdict->outcome == TestOutcome::failed;
    const bool is_covered =
        runs.contains(name) || runs.contains(qualified_test_name(verdict->suite, method_of(*verdict)));
    if (verdict->outcome != TestOutcome::skipped && !is_covered) without_coverage.insert(name);
  }
  for (auto& [name, run] : runs) product.tests.push_back(std::move(run));
  warn_of_unmatched(product, without_verdict, "a verdict",
                    "add a JUnit report with these names, or put the coverage into passed/ and failed/", warn);
  warn_of_unmatched(product, without_coverage, "coverage",
                    "write one report for each test, named after it, or name the tests in lcov's TN lines", warn);
}

}  // namespace faultline::formats
