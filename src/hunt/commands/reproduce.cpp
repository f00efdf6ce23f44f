#include "hunt/commands/reproduce.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build_systems/build_system.hpp"
#include "model/notation.hpp"
#include "runner/local/build_trees.hpp"
#include "runner/local/project_sources.hpp"
#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline::hunt {

void remember_findings(store::Store& store, const FeatureModel& model, const HuntResult& result) {
  store::Store::Notes configurations;
  store::Store::Notes tests;
  store::Store::Notes numbers;
  for (const std::vector<Finding>* findings : {&result.faults, &result.missing_constraints, &result.unjudged}) {
    for (const Finding& finding : *findings) {
      configurations[std::to_string(finding.number)] =
          fmt::format("{}", fmt::join(selected_names(model, finding.example), "\n"));
      numbers[finding.id] = std::to_string(finding.number);
      if (!finding.tests.empty())
        tests[std::to_string(finding.number)] = fmt::format("{}", fmt::join(finding.tests, "\n"));
    }
  }
  store.set_notes("example of finding", configurations);
  store.set_notes("tests of finding", tests);
  store.set_notes("number of finding", numbers);
}

store::Run recall_finding(const project::Project& project, const store::StateFolder& state,
                          const std::string& number_or_id) {
  if (!std::filesystem::exists(state.store())) {
    throw InputError(fmt::format("there is no hunt in '{}'", state.path().string()),
                     "run 'faultline hunt' first, or name its folder with --state");
  }
  store::Store store(state.store(), project.model);
  const store::Store::Notes configurations = store.notes("example of finding");
  const store::Store::Notes tests = store.notes("tests of finding");
  const store::Store::Notes numbers = store.notes("number of finding");
  const std::string name = numbers.contains(number_or_id) ? numbers.at(number_or_id) : number_or_id;
  if (!configurations.contains(name)) {
    throw InputError(
        fmt::format("there is no fault {}: the last hunt had {}", name, counted(configurations.size(), "finding")),
        "run 'faultline hunt' to list them");
  }
  store::Run run{.configuration = Configuration(project.model.size())};
  for (const std::string_view feature : split_lines(configurations.at(name)))
    run.configuration.set({project.model.require(feature), true});
  if (tests.contains(name)) {
    run.wanted.emplace();
    for (const std::string_view test : split_lines(tests.at(name))) run.wanted->emplace(test);
    const store::Store::Notes sensitive = store.notes("sensitive tests");
    run.strict = std::ranges::any_of(*run.wanted, [&](const std::string& test) { return sensitive.contains(test); });
  }
  return run;
}

store::Run run_in_the_open(const project::Project& project, const store::StateFolder& state, store::Run run,
                           const std::stop_token& stop, const OpenRunListener& listener) {
  if (!std::filesystem::exists(state.store())) const Descriptor made = state.claim();
  runner::remove_tree(state.open_run());
  const std::filesystem::path folder = state.open_run();
  runner::ProjectSources sources(project, state.path(), folder);
  sources.prepare();
  build_systems::Tracing tracing(folder / "tracer");
  const bool in_sources =
      build_systems::system_of(project) != nullptr && build_systems::system_of(project)->builds_in_sources;
  const std::filesystem::path tree = folder / (in_sources ? "tree" : "build");
  runner::PlacedBuild placed = sources.place(tree, run.configuration, folder / "selected.txt", stop);
  sources.supply(tree, placed, true);
  build_systems::BuildContext& context = placed.context;
  if (in_sources) std::filesystem::create_directory_symlink(context.folder, folder / "build");
  context.tracing = &tracing;
  context.echo = true;
  const auto checked = [&](toolchain::Step step) {
    if (!toolchain::missing_command(step).empty()) listener.command_is_missing();
    return step;
  };
  std::vector<std::string> chosen = selected_names(project.model, run.configuration);
  std::erase_if(chosen, [&](const std::string& name) { return project.model[project.model.require(name)].abstract; });
  listener.building(folder / "build", chosen);
  run.build = checked(context.build(project.build.timeout));
  if (!run.build->passed() || !project.test.any_in(run.configuration)) return run;

  build_systems::Listing listing = context.list_tests(project.build.timeout);
  run.listing = checked(std::move(listing.step));
  run.listed = std::move(listing.tests);
  // A test that needs those before it gets them, as it did in the hunt.
  const auto is_wanted = [&](const std::string& name) { return !run.wanted || run.wanted->contains(name); };
  const auto end = std::find_if(run.listed.rbegin(), run.listed.rend(), is_wanted).base();
  for (const std::string& name : std::span(run.listed.begin(), end)) {
    if (!run.strict && !is_wanted(name)) continue;
    listener.testing(name);
    run.results.push_back({name, checked(context.run_test(name, project.test.timeout))});
  }
  return run;
}

}  // namespace faultline::hunt
