#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <ctime>
#include <sstream>

#include "helpers/small_models.hpp"
#include "isolation/project_judge.hpp"
#include "isolation/simulated_hunt.hpp"
#include "model/notation.hpp"

namespace faultline::testing {
namespace {

SimulatedHunt hunt_in(const RandomProject& project, std::uint64_t seed, std::size_t jobs) {
  return simulate_hunt(project.model, std::bind_front(&RandomProject::run, &project), seed, jobs);
}

std::string findings_text(const RandomProject& project, const SimulatedHunt& hunt) {
  std::string text = fmt::format("after {} runs:\n", hunt.runs.size());
  for (const isolation::Fault& fault : hunt.conclusion.faults) {
    text +=
        fmt::format("  {}{} :: {}; cause {}, masked by [{}]\n", to_text(project.model, fault.interaction),
                    fault.confirmed ? "" : "?", fault.symptom.signature, fault.cause, fmt::join(fault.masked_by, " "));
  }
  return text;
}

/// FAULTLINE_SEEDS="FIRST LAST" chooses other projects.
TEST(RandomProjects, NothingIsWronglyConfirmedMissedOrSplit) {
  std::uint64_t first = 0;
  std::uint64_t last = 20;
  if (const char* seeds = std::getenv("FAULTLINE_SEEDS")) std::istringstream(seeds) >> first >> last;
  std::size_t builds = 0;
  std::size_t findings = 0;
  std::size_t most_builds = 0;
  std::size_t companions = 0;
  const std::clock_t start = std::clock();
  for (std::uint64_t seed = first; seed <= last; ++seed) {
    const RandomProject project = random_project(seed);
    const SimulatedHunt hunt = hunt_in(project, seed, 1);
    const Judgement judgement = judge_findings(project, hunt.conclusion.faults, hunt.runs);
    EXPECT_TRUE(hunt.complete && judgement.is_flawless() && judgement.unconfirmed.empty())
        << "seed " << seed << ": " << project.description() << judgement.text() << findings_text(project, hunt);
    builds += hunt.runs.size();
    companions += judgement.only_companions.size();
    findings += hunt.conclusion.faults.size();
    most_builds = std::max(most_builds, hunt.runs.size());
  }
  fmt::print("{} findings and {} bugs as their companions, {:.1f} builds each, at most {} in a hunt, {:.1f} s\n",
             findings, companions, static_cast<double>(builds) / static_cast<double>(findings), most_builds,
             static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  EXPECT_LE(builds, 24 * findings);
}

/// The judge asks a solver. This asks every product of a small project, with several jobs and after any number of runs.
TEST(RandomProjects, NoProductPassesWithAConfirmedInteractionHoweverEarlyTheHuntEnds) {
  for (std::uint64_t seed = 1000; seed < 1021; ++seed) {
    const RandomProject project = random_project(seed, 10);
    Sample passing = all_products(project.model);
    std::erase_if(passing, [&](const Configuration& product) { return !project.run(product).symptoms.empty(); });
    const SimulatedHunt hunt = hunt_in(project, seed, 1 + seed % 4);
    EXPECT_TRUE(hunt.complete) << "seed " << seed;
    const ReducedModel reduced(encode(project.model));
    const auto strategy = isolation::make_strategy(isolation::StrategyKind::even_odds, project.model, reduced, {});
    for (std::size_t count = hunt.runs.size() % 3; count <= hunt.runs.size(); count += 3) {
      SCOPED_TRACE(fmt::format("seed {} after {} runs: {}", seed, count, project.description()));
      const auto runs = std::span(hunt.runs).first(count);
      const std::vector<isolation::Fault> faults = strategy->conclude(runs).faults;
      EXPECT_EQ(judge_findings(project, faults, runs).missed, std::vector<std::string>());
      for (const isolation::Fault& fault : faults) {
        const auto has_it = [&](const Configuration& product) { return product.contains(fault.interaction); };
        EXPECT_FALSE(fault.confirmed && std::ranges::any_of(passing, has_it))
            << to_text(project.model, fault.interaction);
      }
    }
  }
}

}  // namespace
}  // namespace faultline::testing
