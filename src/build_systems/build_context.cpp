#include "build_systems/build_context.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "build_systems/build_system.hpp"
#include "build_systems/case_in_program.hpp"
#include "build_systems/command/command.hpp"
#include "build_systems/ownership.hpp"
#include "build_systems/unresolved_symbols.hpp"
#include "project/behavior_tests.hpp"
#include "project/project_files.hpp"
#include "project/variables.hpp"
#include "trace/records.hpp"

namespace faultline::build_systems {

BuildContext::BuildContext(const project::Project& of, Configuration product, std::filesystem::path build_folder,
                           const std::filesystem::path& configuration_file, std::stop_token token)
    : project(of), configuration(std::move(product)), folder(std::move(build_folder)), stop(std::move(token)) {
  std::filesystem::create_directories(folder);
  environment = project::publish_configuration(project.model, configuration, configuration_file, project.mappings);
  environment.insert(
      {{"FAULTLINE_SOURCE", project.folder.string()}, {"FAULTLINE_CFLAGS", ""}, {"PWD", folder.string()}});
}

process::Process BuildContext::process(Strings arguments, TimeLimit time_limit,
                                       const process::Environment& extra) const {
  process::Environment all = extra;
  all.insert(environment.begin(), environment.end());
  // A test is traced only so that what it compiles gets the flags too.
  const Strings flags = flags_to_deliver();
  if (tracing != nullptr && (building_ || !flags.empty()))
    all = tracing->tracer.environment(records(), {flags, flags}, std::move(all), building_ ? object_cache : "");
  return {std::move(arguments), folder, std::move(all), time_limit, echo};
}

toolchain::Step BuildContext::run(Strings arguments, TimeLimit time_limit, const process::Environment& extra) const {
  return process::judge(process::run_process(process(std::move(arguments), time_limit, extra), stop));
}

toolchain::OutputReader BuildContext::reader() const {
  std::vector<std::filesystem::path> roots{folder, project.folder, original().folder};
  if (!project::lies_in(project.build.source, project.folder)) roots.push_back(project.build.source);
  return output_reader(std::move(roots));
}

std::filesystem::path BuildContext::original_path(const std::filesystem::path& file) const {
  std::filesystem::path path = file.lexically_normal();
  if (workplace.empty() || !project::lies_in(path, workplace)) return path;
  std::error_code broken;
  path = std::filesystem::weakly_canonical(path, broken);
  if (!project::lies_in(path, workplace)) return path;
  const bool is_copied = project::lies_in(path, project.folder) || project::lies_in(path, project.build.source);
  return is_copied ? (original().folder / path.lexically_relative(project.folder)).lexically_normal() : "";
}

std::string BuildContext::name_in_project(const std::string& path) const {
  if (!path.starts_with('/')) return path;
  const project::Project& own = original();
  std::filesystem::path file = original_path(path);
  if (file.empty()) {
    std::string inner = folders().relative(path);
    file = own.build.source / inner;
    if (!std::filesystem::exists(file)) return inner;
  }
  return project::lies_in(file, own.folder) || project::lies_in(file, own.build.source)
             ? file.lexically_relative(own.folder)
             : file;
}

Strings BuildContext::flags_to_deliver() const {
  const BuildSystem* system = system_of(project);
  return delivers_flags() && system != nullptr && system->compiler_flags != nullptr ? system->compiler_flags(*this)
                                                                                    : Strings();
}

bool TracedBuild::has_compiled() const {
  return std::ranges::any_of(trace.actions,
                             [](const trace::Action& action) { return action.is_real() && !action.sources.empty(); });
}

void Tracing::keep_probes(const trace::BuildTrace& trace) {
  const std::scoped_lock lock(mutex_);
  std::ranges::copy_if(trace.actions, std::back_inserter(probes_), &trace::Action::probe);
}

void Tracing::hand_over_probes(trace::BuildTrace& trace) {
  const std::scoped_lock lock(mutex_);
  std::ranges::move(std::exchange(probes_, {}), std::back_inserter(trace.actions));
}

void Tracing::note_compiled(const trace::BuildTrace& trace, const trace::Folders& folders) {
  const std::scoped_lock lock(mutex_);
  for (const trace::Action& action : trace.actions) {
    for (const std::string& source : action.is_real() ? action.sources : Strings()) {
      if (project::is_c_or_cpp_unit(source) && folders.contain(source) && !folders.is_generated(source))
        compiled_.insert(folders.relative(source));
    }
  }
}

std::set<std::string> Tracing::compiled_units() {
  const std::scoped_lock lock(mutex_);
  return compiled_;
}

trace::BuildTrace BuildContext::trace_of(const std::function<void(const BuildContext&)>& work) const {
  BuildContext builder = *this;
  builder.building_ = true;
  for (const auto& [name, value] : english_messages()) builder.environment[name] = value;
  std::filesystem::remove(records());
  work(builder);
  return tracing == nullptr ? trace::BuildTrace() : trace::read_trace(records());
}

TracedBuild BuildContext::build_once(TimeLimit time_limit, bool untraceable) const {
  BuildContext context = *this;
  context.untraceable_ = untraceable;
  const BuildSystem* system = system_of(project);
  TracedBuild build;
  build.trace = context.trace_of([&](const BuildContext& builder) {
    build.step = (system == nullptr ? build_by_command : system->build)(builder, time_limit);
  });
  return build;
}

TracedBuild BuildContext::dry_build(TimeLimit time_limit) const {
  TracedBuild build = build_once(time_limit, false);
  reader().explain_build(build.step);
  return build;
}

TracedBuild BuildContext::traced_build(TimeLimit time_limit, const trace::BuildTrace& earlier) const {
  TracedBuild build = build_once(time_limit, false);
  if (!flags_to_deliver().empty() && system_of(project)->relies_on_delivery && build.trace.actions.empty() &&
      earlier.actions.empty()) {
    // The compiler is none that the trace knows, so it got no flags.
    std::filesystem::remove_all(folder);
    std::filesystem::create_directories(folder);
    build = build_once(time_limit, true);
    if (build.step.passed() && build.trace.actions.empty()) tracing->delivers_flags = false;
  }
  if (build.step.passed()) build.trace = trace::merge(earlier, std::move(build.trace));
  fail_on_unresolved_symbols(*this, build);
  reader().explain_build(build.step);
  attribute_failures(build.step, project);
  return build;
}

Listing BuildContext::list_tests(TimeLimit time_limit) const {
  Listing listing = (project.test.by_preset ? system_of(project)->list : list_by_command)(*this, time_limit);
  reader().explain_test(listing.step);
  std::erase_if(listing.tests, [this](const std::string& name) { return is_skipped_by_settings(*this, name); });
  if (!project.test.behavior || !listing.step.passed()) return listing;
  const Strings sequences = project.test.behavior->runnable_in(configuration);
  listing.tests.insert(listing.tests.begin(), sequences.begin(), sequences.end());
  return listing;
}

toolchain::Step BuildContext::run_test(const std::string& name, TimeLimit time_limit,
                                       const process::Environment& extra) const {
  const project::TestSettings& test = project.test;
  toolchain::Step step;
  if (test.behavior && (test.behavior->has(name) || (test.run.empty() && !test.by_preset))) {
    step = test_by_command(*this, test.behavior->play, name, time_limit, extra);
  } else if (test.by_preset) {
    step = system_of(project)->test(*this, name, time_limit, extra);
  } else {
    step = test_by_command(*this, test.run, test.list.empty() ? "" : name, time_limit, extra);
  }
  if (!step.passed() || !step.output.empty()) reader().explain_test(step);
  return step;
}

Strings mapped_flags(const BuildContext& context) {
  Strings flags = project::effect_of(context.project.mappings, context.configuration).flags;
  std::istringstream words(context.environment.at("FAULTLINE_CFLAGS"));
  for (std::string word; words >> word;) flags.push_back(word);
  return flags;
}

Strings flags_for_checks(const BuildContext& context) {
  Strings flags = project::effect_of(context.project.mappings, context.configuration).flags;
  if (context.delivers_flags())
    std::erase_if(flags,
                  [](const std::string& flag) { return flag.starts_with("-Werror") || flag.starts_with("-std="); });
  return flags;
}

process::Environment english_messages() {
  process::Environment variables{{"LANGUAGE", "C"}, {"LC_MESSAGES", "C"}};
  // LC_ALL would overrule LC_MESSAGES, so its value moves to the variables that it stood for.
  if (const char* all = std::getenv("LC_ALL"); all != nullptr && *all != '\0')
    variables.insert({{"LC_ALL", ""}, {"LANG", all}, {"LC_CTYPE", all}, {"LC_COLLATE", all}, {"LC_NUMERIC", all}});
  return variables;
}

}  // namespace faultline::build_systems
