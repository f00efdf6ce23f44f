#include "hunt/reproduce.hpp"

#include <fmt/format.h>

#include "execution/signature.hpp"
#include "hunt/build_trees.hpp"
#include "hunt/run_log.hpp"
#include "model/notation.hpp"
#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline {

void remember_findings(Store& store, const FeatureModel& model, const HuntResult& result) {
  Store::Notes configurations;
  Store::Notes tests;
  for (const std::vector<Finding>* findings : {&result.faults, &result.missing_constraints, &result.unjudged}) {
    for (const Finding& finding : *findings) {
      configurations[std::to_string(finding.number)] =
          fmt::format("{}", fmt::join(selected_names(model, finding.example), "\n"));
      if (!finding.tests.empty())
        tests[std::to_string(finding.number)] = fmt::format("{}", fmt::join(finding.tests, "\n"));
    }
  }
  store.set_notes("example of finding", configurations);
  store.set_notes("tests of finding", tests);
}

Run recall_finding(const Project& project, const StateFolder& state, std::size_t number) {
  if (!std::filesystem::exists(state.store())) {
    throw InputError(fmt::format("there is no hunt in '{}'", state.path().string()),
                     "run 'faultline hunt' first, or name its folder with --state");
  }
  Store store(state.store(), project.model);
  const Store::Notes configurations = store.notes("example of finding");
  const Store::Notes tests = store.notes("tests of finding");
  const std::string name = std::to_string(number);
  if (!configurations.contains(name)) {
    throw InputError(
        fmt::format("there is no fault {}: the last hunt had {}", number, counted(configurations.size(), "finding")),
        "run 'faultline hunt' to list them");
  }
  Run run{.configuration = Configuration(project.model.size())};
  for (const std::string_view feature : split_lines(configurations.at(name)))
    run.configuration.set({project.model.require(feature), true});
  if (tests.contains(name)) {
    run.wanted.emplace();
    for (const std::string_view test : split_lines(tests.at(name))) run.wanted->emplace(test);
  }
  return run;
}

Run run_in_the_open(const Project& project, const StateFolder& state, Run run, const std::stop_token& stop,
                    const std::function<void(const std::string&)>& announce) {
  if (!std::filesystem::exists(state.store())) const Descriptor made = state.claim();
  remove_tree(state.open_run());
  Site site(project, run.configuration, state.open_run() / "build", state.open_run() / "selected.txt", stop);
  site.echo = true;
  const auto checked = [&](Step step) {
    step = condensed(std::move(step), site);
    if (!missing_command(step).empty())
      announce("A command was not found: install it, or correct its name in faultline.toml");
    return step;
  };
  std::vector<std::string> chosen = selected_names(project.model, run.configuration);
  std::erase_if(chosen, [&](const std::string& name) { return project.model[project.model.require(name)].abstract; });
  announce(fmt::format("Building in {} with {}", site.folder.string(),
                       chosen.empty() ? "no option" : fmt::to_string(fmt::join(chosen, ", "))));
  run.build = checked(site.build(project.build.timeout));
  if (!run.build->passed() || !project.test.any()) return run;

  Listing listing = site.list_tests(project.build.timeout);
  run.listing = checked(std::move(listing.step));
  run.listed = std::move(listing.tests);
  for (const std::string& name : run.listed) {
    if (run.wanted && !run.wanted->contains(name)) continue;
    announce("Test " + name);
    run.results.push_back({name, checked(site.run_test(name, project.test.timeout))});
  }
  return run;
}

}  // namespace faultline
