#include "build_systems/options/trial.hpp"

#include <algorithm>
#include <chrono>

#include "build_systems/ownership.hpp"
#include "logic/product_search.hpp"
#include "project/project_files.hpp"
#include "project/source_copy.hpp"
#include "support/temporary_folder.hpp"
#include "support/wording.hpp"
#include "trace/given.hpp"

namespace faultline::build_systems {
namespace {

/// Where a build system has defaults, it is told only of the fixed literals: all other features become abstract.
project::Project project_of(const Draft& draft, const std::filesystem::path& top) {
  project::Project project{.folder = top, .model = draft.whole_model(), .build = draft.build, .source = draft.source};
  project.build.source = std::filesystem::weakly_canonical(top / draft.build.source);
  project.test.by_preset = draft.has_tests;
  project.test.needs = draft.test_needs;
  project.mappings = draft.all_mappings();
  if (draft.system->defaults == nullptr || draft.system->features_stand_alone) return project;

  const Interaction fixed = draft.fixed_literals();
  const auto is_fixed = [&](FeatureId feature) { return std::ranges::count(fixed, feature, &Literal::feature) > 0; };
  project.model = {};
  for (const Feature& feature : draft.model.features())
    project.model.add({feature.name, feature.abstract || !is_fixed(feature_at(project.model.size()))});
  std::erase_if(project.mappings, [&](const auto& entry) { return !is_fixed(entry.first.feature()); });
  return project;
}

void note_compiles(const trace::BuildTrace& trace, const trace::Folders& folders, Trial& trial) {
  std::map<std::pair<std::string, std::string>, std::size_t> units_with;
  std::size_t units = 0;
  for (const trace::Action& action : trace.actions) {
    if (!action.is_real() || action.sources.empty() || !project::is_c_or_cpp_unit(action.sources[0])) continue;
    for (const std::string& file : action.inputs) {
      if (folders.contain(file)) trial.files_read.insert(folders.relative(file));
    }
    (action.sources[0].ends_with(".c") ? trial.has_c : trial.has_cpp) = true;
    if (trial.compiler.empty() || action.sources[0].ends_with(".c")) trial.compiler = action.tool;
    if (project::looks_like_test(folders.relative(action.sources[0]))) continue;
    Outline own;
    own.add_command(action.arguments);
    ++units;
    for (const auto& macro : own.macros) ++units_with[macro];
    trial.outline.add_command(action.arguments);
  }
  for (const auto& [macro, count] : units_with) {
    if (count < units) trial.partly_given.insert(macro.first);
  }
  for (const auto& [name, values] : trace::given_macros(trace, folders)) {
    if (!trial.outline.macros.emplace(name, *values.begin()).second || units_with.contains({name, *values.begin()}))
      continue;
    trial.partly_given.insert(name);
  }
}

void try_tests(const OptionSearch& search, const BuildContext& context, Trial& trial) {
  constexpr double fewest_seconds = 10;
  const Listing listing = context.list_tests(std::nullopt);
  if (listing.step.failed())
    trial.failed_tests.push_back("listing the tests: " + toolchain::signature_of(listing.step));
  trial.tests = listing.tests.size();
  if (trial.tests > 0) search.progress("Trying the tests");
  const auto start = std::chrono::steady_clock::now();
  double seconds = 0;
  while (trial.tests_run < trial.tests && seconds <= trial.build.seconds / 2) {
    const std::string& name = listing.tests[trial.tests_run++];
    const toolchain::Step step = context.run_test(name, std::max(fewest_seconds, trial.build.seconds / 2));
    if (step.verdict == toolchain::Verdict::failed)
      trial.failed_tests.push_back(name + ": " + toolchain::signature_of(step));
    seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    trial.test_seconds = seconds * static_cast<double>(trial.tests) / static_cast<double>(trial.tests_run);
  }
}

Trial try_once(const OptionSearch& search, const project::Project& original, const Interaction& fixed) {
  const TemporaryFolder workplace;
  const std::filesystem::path tree = workplace.path() / "tree";
  const project::Project copy = project::copy_project(original, workplace.path() / "sources", {});
  const BuildSystem& system = *system_of(copy);
  const std::filesystem::path folder =
      system.builds_in_sources ? project::copy_project(original, tree, {}).build.source : tree;
  const Configuration nothing(copy.model.size());
  Interaction wishes = fixed;
  if (system.features_stand_alone) {
    std::ranges::copy(
        system.defaults(BuildContext(copy, nothing, folder, workplace.path() / "selected.txt", search.stop)),
        std::back_inserter(wishes));
  }
  BuildContext context(copy, ProductSearch(encode(copy.model)).find({}, wishes, nothing).value_or(nothing), folder,
                       workplace.path() / "selected.txt", search.stop);
  Tracing tracing(workplace.path() / "tracer");
  context.tracing = &tracing;
  context.copied_from = &original;
  context.workplace = workplace.path();

  TracedBuild built = context.traced_build(std::nullopt, {});
  Trial trial{std::move(built.step)};
  note_compiles(built.trace, context.folders(), trial);
  if (!trial.build.passed()) trial.files_read.clear();
  if (trial.build.passed() && copy.test.any_in(context.configuration)) try_tests(search, context, trial);
  return trial;
}

}  // namespace

Trial try_defaults(const OptionSearch& search, const std::filesystem::path& top, Draft& draft) {
  search.progress("Building the defaults");
  project::Project project = project_of(draft, top);
  Trial trial = try_once(search, project, draft.fixed_literals());
  // A build in another order may mend a file that is missing, but not an error in the code.
  const auto is_in_code = [](const toolchain::Diagnostic& each) {
    return each.is_error() && each.place.line > 0 && each.kind != toolchain::Diagnostic::Kind::missing_header;
  };
  if (trial.build.passed() || draft.fallback_arguments.empty() ||
      std::ranges::any_of(trial.build.diagnostics, is_in_code))
    return trial;
  search.progress("Building them again, with " + some_of(draft.fallback_arguments, " "));
  std::ranges::copy(draft.fallback_arguments, std::back_inserter(project.build.arguments));
  Trial second = try_once(search, project, draft.fixed_literals());
  if (!second.build.passed()) return trial;
  draft.build.arguments = project.build.arguments;
  draft.guesses.push_back("The defaults build only with " + some_of(draft.fallback_arguments, " "));
  return second;
}

}  // namespace faultline::build_systems
