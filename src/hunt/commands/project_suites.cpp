#include "hunt/commands/project_suites.hpp"

#include "hunt/sample/sample.hpp"
#include "runner/ordered/forecast.hpp"
#include "store/state_folder.hpp"
#include "support/parallel.hpp"

namespace faultline::hunt {

reduction::Suites read_project_suites(const project::Project& project, const reduction::OrderOptions& options,
                                      const Warn& warn) {
  HuntSetup setup{project, {}, encode(project.model)};
  setup.options.seed = options.seed;
  const Sample sample = sample_for_shards(setup);
  runner::TestCatalogue catalogue(project, store::StateFolder(project.folder, {}).path(), warn);
  catalogue.read(sample, processor_count(), {});
  std::vector<store::Run> runs;
  for (const Configuration& configuration : sample) runs.push_back({.configuration = configuration});
  reduction::Suites suites = runner::forecast_suites(runs, catalogue, {}, options.method);
  std::erase_if(suites.entries, [](const reduction::TestEntry& entry) { return entry.test == store::the_build; });
  return suites;
}

}  // namespace faultline::hunt
