// Isolates simulated faults by the protocol of Böhm's thesis: draw a product, declare some of its literals the fault,
// draw a second product without them, and count the further tests.
//
// Usage: isolation EXPERIMENT MODEL RUNS [STRATEGY...]
//   pairs    one pair, size given: the default, or the strategies named
//   sizes    one fault of size 1 to 4, size unknown
//   two      two pairs of which one masks the other, with two messages and with one
//   noise    one pair, size unknown, 5% of verdicts flipped, with and without repeats
//   jobs     one pair, size unknown: rounds, tests and wall time with 1 to 1,000 jobs
#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <filesystem>

#include "formats/models/model_file.hpp"
#include "isolation/rounds.hpp"
#include "logic/product_search.hpp"

namespace faultline {
namespace {

struct Setting {
  std::string name;
  isolation::StrategyKind strategy = isolation::StrategyKind::even_odds;
  std::size_t fault_size = 2;
  std::size_t faults = 1;
  bool size_given = false;
  bool one_message = false;
  double noise = 0;
  std::size_t repeats = 1;
  std::size_t jobs = 1;
  bool wall_time = false;
};

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

class Experiment {
 public:
  explicit Experiment(const std::filesystem::path& file)
      : name_(file.filename()),
        model_(formats::read_model(file)),
        cnf_(encode(model_)),
        analysis_(analyze(cnf_)),
        reduced_(cnf_, analysis_),
        search_(cnf_) {
    // The thesis draws from one feature of each atomic set.
    for (const std::vector<Literal>& members : analysis_.equivalence_classes) {
      features_.push_back(members.front().feature());
      const auto opposite = std::ranges::find(members, false, &Literal::selected);
      if (opposite != members.end()) features_.push_back(opposite->feature());
    }
  }

  void report(const Setting& setting, std::size_t runs) {
    Totals totals;
    for (std::size_t run = 0; run < runs; ++run) run_once(setting, run, totals);
    const auto mean = [runs](auto total) { return static_cast<double>(total) / static_cast<double>(runs); };
    double bits = 0;
    for (std::size_t taken = 0; taken < setting.fault_size; ++taken)
      bits += std::log2(static_cast<double>(features_.size() - taken) / static_cast<double>(taken + 1));
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print(
        "{:24} {:22} log2 {:5.1f}  tests {:7.2f} (max {:4})  rounds {:6.1f}  exact {:3}/{}  wrongly confirmed {}  cpu "
        "{:8.4f} s  peak {} MiB\n",
        name_, setting.name, bits * static_cast<double>(setting.faults), mean(totals.tests), totals.most_tests,
        mean(totals.rounds), totals.exact, runs, totals.wrongly_confirmed, mean(totals.seconds),
        usage.ru_maxrss / 1024);
    // A round takes as long as one test, and the workers wait while the next is planned.
    const auto wall = [&](double test) { return mean(totals.rounds) * test + mean(totals.seconds); };
    if (setting.wall_time)
      fmt::print("{:47} wall time {:.1f} s with tests of 1 s, {:.0f} s with tests of 60 s\n", "", wall(1), wall(60));
    std::fflush(stdout);
  }

 private:
  struct Totals {
    std::size_t tests = 0;
    std::size_t most_tests = 0;
    std::size_t rounds = 0;
    std::size_t exact = 0;
    std::size_t wrongly_confirmed = 0;
    double seconds = 0;
  };

  struct Case {
    std::vector<Interaction> faults;  ///< each masks those after it
    Configuration failing;
    Configuration passing;
  };

  Case draw(const Setting& setting, std::size_t run) {
    // A search of its own, so that every strategy meets the same cases.
    ProductSearch search(cnf_);
    for (Random random(1000 + run);;) {
      Case drawn{.failing = *search.random_product(random)};
      std::vector<FeatureId> features = features_;
      random.shuffle(features);
      std::vector<Literal> without;
      bool visible = true;
      for (std::size_t fault = 0; fault < setting.faults; ++fault) {
        Interaction& interaction = drawn.faults.emplace_back();
        for (std::size_t at = 0; at < setting.fault_size; ++at)
          interaction.push_back(drawn.failing.literal(features[fault * setting.fault_size + at]));
        std::ranges::sort(interaction);
        std::vector<Literal> unmasked = without;
        unmasked.insert(unmasked.end(), interaction.begin(), interaction.end());
        visible = visible && search.find(unmasked, {}, drawn.failing);
        without.push_back(search.forbidding(interaction));
      }
      const auto passing = search.random_product(random, without);
      if (!visible || !passing) continue;
      drawn.passing = *passing;
      return drawn;
    }
  }

  /// Whether the two hold in the same products, among those without the first `maskers` faults.
  bool same_products(const Interaction& a, const Interaction& b, const Case& drawn, std::size_t maskers) {
    const auto implies = [&](std::vector<Literal> premises, const Interaction& conclusions) {
      for (std::size_t masker = 0; masker < maskers; ++masker)
        premises.push_back(search_.forbidding(drawn.faults[masker]));
      return !search_.counterexample(premises, conclusions);
    };
    return implies(a, b) && implies(b, a);
  }

  void run_once(const Setting& setting, std::size_t run, Totals& totals) {
    const Case drawn = draw(setting, run);
    Random noise(run);
    const auto observe = [&](const Configuration& configuration, double flip_chance) {
      const auto hit =
          std::ranges::find_if(drawn.faults, [&](const Interaction& fault) { return configuration.contains(fault); });
      isolation::Observation observation{configuration};
      const bool first_message = setting.one_message || hit == drawn.faults.begin() || hit == drawn.faults.end();
      if ((hit != drawn.faults.end()) != noise.chance(flip_chance))
        observation.symptoms.push_back({first_message ? "first" : "second"});
      return observation;
    };
    std::vector<isolation::Observation> observations{observe(drawn.failing, 0), observe(drawn.passing, 0)};

    const double start = cpu_seconds();
    isolation::IsolationOptions options{.repeats = setting.repeats, .seed = run};
    if (setting.size_given) options.size = setting.fault_size;
    const auto strategy = isolation::make_strategy(setting.strategy, model_, reduced_, options);
    const isolation::Conclusion conclusion =
        isolation::ask_until_done(*strategy, observations, {.jobs = setting.jobs, .most_tests = 10'000},
                                  [&](std::span<const isolation::Request> requests) {
                                    ++totals.rounds;
                                    std::vector<isolation::Observation> answers;
                                    for (const isolation::Request& request : requests)
                                      answers.push_back(observe(request.configuration, setting.noise));
                                    return answers;
                                  });
    totals.seconds += cpu_seconds() - start;
    totals.tests += observations.size() - 2;
    totals.most_tests = std::max(totals.most_tests, observations.size() - 2);

    std::size_t right = 0;
    bool wrong = false;
    for (const isolation::Fault& fault : conclusion.faults) {
      bool is_right = false;
      for (std::size_t at = 0; at < drawn.faults.size(); ++at)
        is_right |= same_products(fault.interaction, drawn.faults[at], drawn, at);
      right += is_right && fault.confirmed ? 1 : 0;
      wrong |= !is_right && fault.confirmed;
    }
    totals.exact += right == drawn.faults.size() && right == conclusion.faults.size() ? 1 : 0;
    totals.wrongly_confirmed += wrong ? 1 : 0;
  }

  std::string name_;
  FeatureModel model_;
  Cnf cnf_;
  Analysis analysis_;
  ReducedModel reduced_;
  ProductSearch search_;
  std::vector<FeatureId> features_;
};

std::vector<Setting> settings_of(const std::string& experiment, std::vector<std::string> strategies) {
  std::vector<Setting> settings;
  if (experiment == "pairs") {
    if (strategies.empty()) strategies = {"even-odds"};
    for (const std::string& name : strategies) settings.push_back({name, isolation::strategy_named(name), 2, 1, true});
  } else if (experiment == "sizes") {
    for (std::size_t size = 1; size <= 4; ++size)
      settings.push_back({.name = fmt::format("size {}", size), .fault_size = size});
  } else if (experiment == "two") {
    settings.push_back({.name = "two pairs, masked", .faults = 2});
    settings.push_back({.name = "two pairs, one message", .faults = 2, .one_message = true});
  } else if (experiment == "noise") {
    settings.push_back({.name = "5% flipped", .noise = 0.05});
    settings.push_back({.name = "5% flipped, --repeat 2", .noise = 0.05, .repeats = 2});
  } else if (experiment == "jobs") {
    for (const std::size_t jobs : {1, 2, 4, 8, 16, 32, 64, 128, 256, 1000})
      settings.push_back({.name = fmt::format("{} jobs", jobs), .jobs = jobs, .wall_time = true});
  }
  return settings;
}

}  // namespace
}  // namespace faultline

int main(int count, char** words) try {
  const std::vector<std::string> arguments(words + 1, words + count);
  if (arguments.size() < 3)
    throw std::invalid_argument("usage: isolation pairs|sizes|two|noise|jobs MODEL RUNS [STRATEGY...]");
  faultline::Experiment experiment(arguments[1]);
  for (const auto& setting : faultline::settings_of(arguments[0], {arguments.begin() + 3, arguments.end()}))
    experiment.report(setting, std::stoul(arguments[2]));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
