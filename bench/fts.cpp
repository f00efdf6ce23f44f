// Usage: fts SHARED totals|intervals|suites|optimum
// Risk-weighted coverage on the systems in SHARED/fts and SHARED/methods/coffee. Times are CPU seconds.
#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <map>

#include "behavior/coverage.hpp"
#include "behavior/generation.hpp"
#include "behavior/knapsack.hpp"
#include "formats/fts/fts_file.hpp"
#include "formats/models/model_file.hpp"
#include "formats/samples/production_file.hpp"

namespace faultline {
namespace {

namespace fs = std::filesystem;

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

long peak_mebibytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024;
}

struct PublicLine {
  /// The public systems have no risks; a seed gives them risks on the paper's scale.
  PublicLine(const fs::path& shared, const std::string& name, std::optional<std::uint64_t> risk_seed = {}) {
    const bool coffee = name == "coffee";
    const fs::path folder = shared / (coffee ? "methods" : "fts") / name;
    model = formats::read_model(folder / (name + (coffee ? ".uvl" : ".splot.dimacs")));
    system = formats::read_fts(folder / (name + ".fts"), model);
    Random random(risk_seed.value_or(0));
    for (Transition& transition : system.transitions) {
      if (risk_seed) transition.risk = static_cast<double>((1 + random.below(5)) * (1 + random.below(5)));
    }
    behavior.emplace(model, system, coffee ? formats::read_production(folder / "production.csv", model) : Production{});
  }

  FeatureModel model;
  TransitionSystem system;
  std::optional<behavior::Behavior> behavior;
};

/// The baseline visits every sequence, with the same sets of products.
behavior::RiskSum enumerate(const behavior::Behavior& behavior, const behavior::Position& from, std::size_t steps,
                            double deadline) {
  behavior::RiskSum sum = 0;
  for (const behavior::Move& move : behavior.moves(from)) {
    if (steps > 2 && cpu_seconds() > deadline) break;
    sum += move.weight + (steps > 1 ? enumerate(behavior, move.next, steps - 1, deadline) : 0);
  }
  return sum;
}

void compare_with_enumeration(const fs::path& shared, const std::string& name) {
  constexpr double patience = 10;
  const PublicLine line(shared, name);
  std::string finished;
  for (std::size_t k = 1;; ++k) {
    const double start = cpu_seconds();
    const behavior::RiskSum listed = enumerate(*line.behavior, line.behavior->start(), k, start + patience);
    const double middle = cpu_seconds();
    if (middle > start + patience) break;
    const behavior::RiskSum total = behavior::total_coverage(*line.behavior, {k}).value;
    const double ours = cpu_seconds() - middle;
    finished = fmt::format("{} k = {}: enumeration {:.8g} in {:.2f} s, ours {:.8g} in {:.4f} s, ratio {:.3g}", name, k,
                           listed, middle - start, total, ours, (middle - start) / ours);
  }
  fmt::print("{}\n", finished);
}

void bench_totals(const fs::path& shared) {
  for (const auto& [name, k] :
       {std::pair<const char*, std::size_t>{"claroline", 50}, {"ageRR", 50}, {"ageRR", 8}, {"ageRR", 10}}) {
    const double start = cpu_seconds();
    const behavior::Total total = behavior::total_coverage(*PublicLine(shared, name).behavior, {k});
    fmt::print("{} k = {}: {:.6g} [{:.4g}, {:.4g}], {}, {} classes or draws, {:.1f} s, peak so far {} MiB\n", name, k,
               total.value, total.low, total.high, total.exact() ? "exact" : "estimate", total.products,
               cpu_seconds() - start, peak_mebibytes());
  }
  for (const char* name : {"claroline", "ageRR"}) compare_with_enumeration(shared, name);
}

void bench_intervals(const fs::path& shared) {
  constexpr std::size_t runs = 100;
  constexpr std::size_t draws = 2048;
  for (const auto& [name, k] :
       {std::pair<const char*, std::size_t>{"ageRR", 8}, {"claroline", 50}, {"cpterminal", 50}}) {
    const PublicLine line(shared, name);
    const behavior::Total exact = behavior::total_coverage(*line.behavior, {k});
    Random random(default_seed);
    std::size_t held = 0;
    std::size_t reliable = 0;
    behavior::RiskSum margin = 0;
    for (std::size_t run = 0; run < runs; ++run) {
      const behavior::Total estimate = behavior::estimate_total(*line.behavior, {k}, random, draws);
      held += exact.exact() && estimate.low <= exact.value && exact.value <= estimate.high ? 1 : 0;
      reliable += estimate.reliable ? 1 : 0;
      margin += (estimate.high / estimate.value - 1) / runs;
    }
    fmt::print("{} k = {}: {} of {} intervals hold, {} marked reliable, mean margin {:.2f}%\n", name, k, held, runs,
               reliable, 100 * margin);
  }
}

/// Valid random walks of k steps.
Suite random_walks(const behavior::Behavior& behavior, std::size_t k, std::size_t steps, Random& random) {
  Suite suite;
  while (steps > 0) {
    std::vector<ActionId>& actions = suite.emplace_back().actions;
    for (std::vector<behavior::Move> moves = behavior.moves(behavior.start());
         !moves.empty() && actions.size() < k && steps > 0; --steps) {
      const behavior::Move move = moves[random.below(moves.size())];
      actions.push_back(move.action);
      moves = behavior.moves(move.next);
    }
  }
  return suite;
}

void compare_suites(const behavior::Behavior& behavior, const std::string& label, const behavior::Horizon& horizon) {
  const behavior::TestPlan transitions =
      behavior::generate_tests(behavior, horizon, {.criterion = behavior::Criterion::transitions}).plan;
  std::size_t steps = 0;
  for (const behavior::PlannedTest& planned : transitions.tests) steps += planned.test.actions.size();
  Random random(default_seed);
  behavior::RiskSum best_random = 0;
  for (int run = 0; run < 20; ++run) {
    best_random = std::max(
        best_random,
        behavior::TestedPrefixes(behavior, random_walks(behavior, horizon.k, steps, random), horizon).weight());
  }
  const double start = cpu_seconds();
  const behavior::TestPlan ours = behavior::generate_tests(behavior, horizon, {.steps = steps}).plan;
  fmt::print(
      "{:<26} {:>6} steps: ours {:.6g} ({} products, {:.1f} s), {:.2f} x all-transitions, {:.2f} x best of 20 random\n",
      label, steps, ours.weight(), ours.products.size(), cpu_seconds() - start, ours.weight() / transitions.weight(),
      ours.weight() / best_random);
}

void bench_suites(const fs::path& shared) {
  constexpr behavior::Horizon horizon{10};
  for (const std::string name : {"coffee", "svm", "cpterminal", "claroline", "ageRR"}) {
    compare_suites(*PublicLine(shared, name).behavior, name, horizon);
    compare_suites(*PublicLine(shared, name, default_seed).behavior, name + ", random risks", horizon);
  }
}

/// The optimum is the exact knapsack over the tree of all valid sequences.
void bench_optimum(const fs::path& shared) {
  for (const auto& [name, k] : {std::pair<const char*, std::size_t>{"coffee", 10},
                                {"svm", 14},
                                {"cpterminal", 16},
                                {"claroline", 3},
                                {"ageRR", 2}}) {
    behavior::RiskSum worst = 1;
    std::size_t sequences = 0;
    for (const std::optional<std::uint64_t> seed : {std::optional<std::uint64_t>{}, {1}, {2}, {3}}) {
      const PublicLine line(shared, name, seed);
      behavior::PositionGraph graph(*line.behavior, line.behavior->space().products());
      behavior::TestTree all(1);
      for (std::size_t prefix = 0; prefix < all.size() && all[prefix].length < k; ++prefix) {
        for (const behavior::PositionGraph::Edge& edge : graph.expand(all[prefix].node)) all.extend(prefix, edge);
      }
      sequences = all.size() - 1;
      for (const std::size_t steps : {3, 7, 12, 25, 60, 150, 400}) {
        worst = std::min(worst, behavior::generate_tests(*line.behavior, {k}, {.steps = steps}).plan.weight() /
                                    behavior::pack_steps(all, steps).weight);
      }
    }
    fmt::print("{} k = {}, {} sequences: at least {:.2f}% of the optimum in 28 cases\n", name, k, sequences,
               static_cast<double>(100 * worst));
  }
}

}  // namespace
}  // namespace faultline

int main(int count, char** arguments) try {
  using namespace faultline;
  const std::map<std::string, void (*)(const fs::path&)> benchmarks{
      {"totals", bench_totals}, {"intervals", bench_intervals}, {"suites", bench_suites}, {"optimum", bench_optimum}};
  if (count != 3 || !benchmarks.contains(arguments[2]))
    throw InputError("usage: fts SHARED totals|intervals|suites|optimum");
  benchmarks.at(arguments[2])(arguments[1]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
