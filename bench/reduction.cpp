// Scores orders of tests on versions with known verdicts, by the protocol of Vo and Nguyen's CLUE.
//
// Usage: reduction methods|sweeps SYSTEM...
//   methods  tests to the first failure, and FDR and Rank by budget, for each method
//   sweeps   CLUE's clusterers, linkages, thresholds and numbers of clusters
// A SYSTEM is anything that `faultline locate` reads, such as a folder of benchmark versions or JSON Lines. With
// SPECTRA=FOLDER, the sources of each version are in FOLDER/VERSION/variants.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <numeric>

#include "formats/spectra/open_spectra.hpp"
#include "localization/ranking.hpp"
#include "localization/sbfl.hpp"
#include "model/random.hpp"
#include "reduction/budget.hpp"
#include "reduction/clue.hpp"
#include "reduction/coincidental.hpp"
#include "reduction/order.hpp"
#include "reduction/search_order.hpp"
#include "suites/spectra_suites.hpp"

namespace faultline {
namespace {

constexpr std::array<double, 6> percents{5, 10, 20, 50, 80, 100};
constexpr std::array<std::string_view, 5> formulas{"Tarantula", "Op2", "Ochiai", "Barinel", "Dstar"};
constexpr std::uint64_t random_orders = 20;

using Values = std::vector<double>;

double mean(const Values& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double median(Values values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// A version with the answers, which only the scoring sees.
class Version {
 public:
  Version(LabelledSpectra labelled, const reduction::Suites& suites)
      : labelled_(std::move(labelled)), buggy_(buggy_statements(labelled_)) {
    std::vector<std::map<std::string_view, const TestRun*>> by_name;
    for (const Product& product : labelled_.spectra.products) {
      by_name.emplace_back();
      for (const TestRun& test : product.tests) by_name.back()[test.name] = &test;
    }
    for (const reduction::TestEntry& entry : suites.entries)
      runs_.emplace_back(entry.product, by_name[entry.product].at(entry.test));
  }

  [[nodiscard]] std::size_t tests_to_failure(const reduction::EntryOrder& order) const {
    return std::ranges::find_if(order, [this](std::size_t entry) { return !runs_[entry].second->passed; }) -
           order.begin() + 1;
  }

  [[nodiscard]] double expected_at_random() const {
    return static_cast<double>(runs_.size() + 1) / static_cast<double>(count_failed_tests(labelled_.spectra) + 1);
  }

  /// What would be known after the first tests of an order.
  [[nodiscard]] Spectra after(const reduction::EntryOrder& order, std::size_t tests) const {
    Spectra known{.statements = labelled_.spectra.statements};
    for (const Product& product : labelled_.spectra.products) known.products.push_back({.contains = product.contains});
    for (const std::size_t entry : std::span(order).first(tests)) {
      const auto& [product, run] = runs_[entry];
      known.products[product].tests.push_back({.passed = run->passed, .covers = run->covers});
      known.products[product].failed |= !run->passed;
    }
    return known;
  }

  /// Among several bugs, one is revealed if a failed test executes it.
  [[nodiscard]] double detection_rate(const Spectra& known) const {
    if (labelled_.bugs.size() < 2) return count_failed_tests(known) > 0 ? 1 : 0;
    Bits executed(buggy_.size());
    for (const Product& product : known.products) executed |= executed_by_failed_tests(product);
    return static_cast<double>(executed.count_common(buggy_)) / static_cast<double>(labelled_.bugs.size());
  }

  /// Without a failure, the bug comes last among the candidates of the full suites.
  [[nodiscard]] double rank(const Spectra& known, std::string_view formula) const {
    const localization::Ranking ranking = localization::rank_statements(
        localization::sbfl_scores(known, localization::sbfl_formula(formula)), candidates(known));
    return static_cast<double>(
        localization::best_rank(ranking, buggy_).value_or(candidates(labelled_.spectra).count()));
  }

 private:
  LabelledSpectra labelled_;
  Bits buggy_;
  std::vector<std::pair<std::size_t, const TestRun*>> runs_;
};

struct Scores {
  std::string method;
  Values tests;
  Values rank_at_stop;
  std::array<Values, percents.size()> detected;
  std::array<Values, percents.size()> ranks;
  std::array<Values, percents.size()> ranks_after_removal;
  std::array<Values, formulas.size()> ranks_by_formula;

  void add_early_stop(const Version& version, const reduction::EntryOrder& order) {
    const std::size_t count = version.tests_to_failure(order);
    tests.push_back(static_cast<double>(count));
    rank_at_stop.push_back(version.rank(version.after(order, count), formulas.front()));
  }

  void add(const Version& version, const reduction::EntryOrder& order) {
    add_early_stop(version, order);
    for (std::size_t at = 0; at < percents.size(); ++at) {
      Spectra known = version.after(
          order, reduction::Budget{reduction::Budget::Unit::percent, percents[at]}.tests_of(order.size()));
      detected[at].push_back(version.detection_rate(known));
      ranks[at].push_back(version.rank(known, formulas.front()));
      for (std::size_t formula = 0; percents[at] == 80 && formula < formulas.size(); ++formula) {
        ranks_by_formula[formula].push_back(version.rank(known, formulas[formula]));
      }
      reduction::remove_coincidentally_correct(known);
      ranks_after_removal[at].push_back(version.rank(known, formulas.front()));
    }
  }
};

std::vector<std::pair<std::string, reduction::ClusterOptions>> swept_settings() {
  std::vector<std::pair<std::string, reduction::ClusterOptions>> settings;
  for (const char* name : {"agglomerative", "dbscan", "k-means", "gaussian-mixture"}) {
    settings.emplace_back(name, reduction::ClusterOptions{reduction::clusterer_named(name)});
  }
  for (const char* name : {"average", "complete", "single"}) {
    settings.emplace_back(fmt::format("{} linkage", name),
                          reduction::ClusterOptions{.linkage = reduction::linkage_named(name)});
  }
  for (const double threshold : {0.05, 0.1, 0.2, 0.35, 0.5, 1.0, 2.0, 5.0}) {
    settings.emplace_back(fmt::format("agglomerative, d = {}", threshold),
                          reduction::ClusterOptions{.threshold = threshold});
  }
  for (const double radius : {0.025, 0.05, 0.1, 0.2}) {
    settings.emplace_back(fmt::format("dbscan, radius {}", radius),
                          reduction::ClusterOptions{reduction::Clusterer::dbscan, {}, radius});
  }
  for (const std::size_t clusters : {10, 50, 100, 200, 500}) {
    settings.emplace_back(fmt::format("k-means, k = {}", clusters),
                          reduction::ClusterOptions{reduction::Clusterer::k_means, {}, {}, clusters});
  }
  return settings;
}

class Experiment {
 public:
  explicit Experiment(bool sweeps) : sweeps_(sweeps) {}

  void add(LabelledSpectra labelled, source::SourceParser& parser, const Warn& warn) {
    if (count_failed_tests(labelled.spectra) == 0) return;
    const reduction::Suites suites = suites::suites_of_spectra(labelled.spectra, parser, warn);
    const Version version(std::move(labelled), suites);
    entries_.push_back(static_cast<double>(suites.entries.size()));
    found_.push_back(static_cast<double>(std::ranges::count_if(
        suites.entries, [](const reduction::TestEntry& entry) { return entry.source != nullptr; })));
    at_random_.push_back(version.expected_at_random());
    const reduction::Embedding embedding = reduction::embed_entries(suites, default_seed);
    if (sweeps_) {
      for (const auto& [name, options] : swept_settings())
        scores_of(name).add_early_stop(version, reduction::clue_order(suites, embedding, options, default_seed));
      return;
    }
    for (std::uint64_t seed = 0; seed < random_orders; ++seed)
      scores_of("random").add(version, reduction::random_order(suites, seed));
    scores_of("similarity").add(version, reduction::similarity_order(suites));
    scores_of("clue").add(version, reduction::clue_order(suites, embedding, {}, default_seed));
    scores_of("default").add(version, reduction::search_order(suites, default_seed));
  }

  void print(std::string_view system) const {
    if (entries_.empty()) throw InputError(fmt::format("no version of {} has a failed test", system));
    fmt::print("\n{}: {} versions, {:.0f} tests each, {:.0f} with source; a random order needs {:.1f} on average\n\n",
               system, entries_.size(), mean(entries_), mean(found_), mean(at_random_));
    fmt::print("| Method | Mean tests | Median | Of random's | Rank at the stop |\n|---|---|---|---|---|\n");
    for (const Scores& one : scores_) {
      fmt::print("| {} | {:.1f} | {:.0f} | {:.2f} | {:.1f} |\n", one.method, mean(one.tests), median(one.tests),
                 mean(one.tests) / mean(at_random_), mean(one.rank_at_stop));
    }
    if (sweeps_) return;
    fmt::print("\nFDR / Rank / Rank without coincidentally correct tests; Rank at 80% by {}\n\n",
               fmt::join(formulas, ", "));
    fmt::print("| Method | {}% | Five formulas |\n|---|---|---|---|---|---|---|---|\n", fmt::join(percents, "% | "));
    for (const Scores& one : scores_) {
      fmt::print("| {} |", one.method);
      for (std::size_t at = 0; at < percents.size(); ++at) {
        fmt::print(" {:.2f} / {:.1f} / {:.1f} |", mean(one.detected[at]), mean(one.ranks[at]),
                   mean(one.ranks_after_removal[at]));
      }
      Values by_formula(formulas.size());
      std::ranges::transform(one.ranks_by_formula, by_formula.begin(), mean);
      fmt::print(" {:.1f} |\n", fmt::join(by_formula, ", "));
    }
  }

 private:
  Scores& scores_of(const std::string& method) {
    const auto known = std::ranges::find(scores_, method, &Scores::method);
    return known == scores_.end() ? scores_.emplace_back(Scores{method}) : *known;
  }

  bool sweeps_;
  std::vector<Scores> scores_;
  Values entries_;
  Values found_;
  Values at_random_;
};

void measure(bool sweeps, const std::string& system) {
  const Warn warn = [](const Notice& warning) { std::cerr << render(warning, "warning") << '\n'; };
  const std::size_t equals = system.find('=');
  source::SourceParser parser(warn);
  Experiment experiment(sweeps);
  const auto visit = [&](LabelledSpectra labelled) {
    for (Product& product : labelled.spectra.products) {
      if (equals == std::string::npos) break;
      const std::string root =
          fmt::format("{}/{}/variants/{}", system.substr(equals + 1), labelled.spectra.version, product.name);
      product.sources = {root, {"src"}, {"test"}};
    }
    experiment.add(std::move(labelled), parser, warn);
  };
  formats::open_spectra(system.substr(0, equals), visit, warn);
  experiment.print(system.substr(0, equals));
}

}  // namespace
}  // namespace faultline

int main(int count, char** arguments) try {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  if (words.size() < 2 || (words[0] != "methods" && words[0] != "sweeps")) {
    throw faultline::InputError("usage: reduction methods|sweeps SPECTRA[=FOLDER]...");
  }
  for (const std::string& system : std::span(words).subspan(1)) faultline::measure(words[0] == "sweeps", system);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
