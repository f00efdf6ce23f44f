#include "evaluation/switch_builds.hpp"

#include <algorithm>

#include "source/mutation/mutant_switches.hpp"
#include "support/parallel.hpp"

namespace faultline::evaluation {
namespace {

/// Takes out the mutants that break one product's build.
class SwitchRepair {
 public:
  SwitchRepair(const ProjectCopy& project, MeasuredBuild& build, std::span<const Mutant> mutants)
      : project_(&project), build_(&build), mutants_(mutants) {}

  /// Leaves the product built with the result.
  MutantSet buildable_among(const MutantSet& mutants) {
    add({mutants.begin(), mutants.end()});
    if (!last_.passed() && !builds_with(accepted_)) {
      throw UnfinishedError("a configuration that was built once cannot be built again:\n" + last_.error_lines);
    }
    return accepted_;
  }

 private:
  /// From clean, since a user's command need not work twice in one folder.
  bool builds_with(const MutantSet& present) {
    write_switches(project_->original().folder, project_->copy().folder, mutants_, present);
    last_ = build_->build(true);
    return last_.passed();
  }

  /// The errors usually quote the offenders; otherwise they are found by halving.
  void add(std::vector<std::size_t> candidates) {
    if (candidates.empty()) return;
    MutantSet present = accepted_;
    present.insert(candidates.begin(), candidates.end());
    if (builds_with(present)) {
      accepted_ = std::move(present);
      return;
    }
    const MutantSet offenders = mutants_in_errors(last_.output);
    if (std::erase_if(candidates, [&](std::size_t number) { return offenders.contains(number); }) > 0) {
      add(std::move(candidates));
    } else if (candidates.size() > 1) {
      const auto middle = candidates.begin() + std::ssize(candidates) / 2;
      add({candidates.begin(), middle});
      add({middle, candidates.end()});
    }
  }

  const ProjectCopy* project_;
  MeasuredBuild* build_;
  std::span<const Mutant> mutants_;
  MutantSet accepted_;
  toolchain::Step last_{toolchain::Verdict::failed};
};

}  // namespace

MutantSet build_with_switches(ProjectCopy& project, std::span<MeasuredBuild> builds, std::span<const Mutant> mutants,
                              std::size_t jobs) {
  MutantSet present;
  for (std::size_t number = 0; number < mutants.size(); ++number) present.insert(number);
  write_switches(project.original().folder, project.copy().folder, mutants, present);
  std::vector<toolchain::Step> steps(builds.size());
  run_in_parallel(builds.size(), jobs, project.stop, [&](std::size_t item, std::size_t, const std::stop_token&) {
    steps[item] = builds[item].build(false);
  });
  if (project.stop.stop_requested()) throw Stopped();

  // A product that was built with more switches stays as it is: those are never turned on.
  for (const toolchain::Step& step : steps) {
    if (step.passed()) continue;
    for (const std::size_t offender : mutants_in_errors(step.output)) present.erase(offender);
  }
  for (std::size_t item = 0; item < builds.size(); ++item) {
    if (!steps[item].passed()) present = SwitchRepair(project, builds[item], mutants).buildable_among(present);
  }
  return present;
}

}  // namespace faultline::evaluation
