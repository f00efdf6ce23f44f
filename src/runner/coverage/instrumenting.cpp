#include "runner/coverage/instrumenting.hpp"

#include <algorithm>
#include <set>

#include "model/notation.hpp"
#include "project/project_files.hpp"

namespace faultline::runner {

namespace fs = std::filesystem;

Spectra empty_spectra(const project::Project& project, std::span<const fs::path> files) {
  Spectra spectra{.system = project.folder.filename().string(), .sources = {project.folder.string()}};
  for (const Feature& feature : project.model.features()) spectra.features.push_back(feature.name);
  for (const fs::path& file : files) {
    if (project::matches_any(project.source.tests, file)) {
      spectra.sources.tests.push_back(file.string());
    } else if (project::matches_any(project.source.code, file)) {
      spectra.sources.code.push_back(file.string());
    }
  }
  return spectra;
}

void instrument(build_systems::BuildContext& context) {
  for (const auto& [variable, value] : coverage::instrumenting_environment()) context.environment[variable] = value;
}

coverage::BuildPlace build_place(const build_systems::BuildContext& context) {
  const auto is_code = [&source = context.project.source](const std::string& file) {
    return project::matches_any(source.code, file) && !project::matches_any(source.tests, file);
  };
  return {context.project.folder, context.folder, is_code,
          selected_names(context.project.model, context.configuration)};
}

SourcePaths keep_composed_sources(const build_systems::BuildContext& context, const coverage::InstrumentedBuild& build,
                                  const fs::path& target) {
  SourcePaths sources{target.string()};
  std::set<std::string> code;
  for (const auto& [place, statement] : build.composed()) {
    const std::string& file = *code.insert(fs::path(place.file).lexically_relative(context.folder).string()).first;
    sources.composed.push_back({{file, place.line}, statement});
  }
  if (code.empty()) return {};
  for (const auto& entry : fs::recursive_directory_iterator(context.folder)) {
    if (entry.path().extension() != ".java") continue;
    const fs::path file = entry.path().lexically_relative(context.folder);
    fs::create_directories((target / file).parent_path());
    fs::copy_file(entry.path(), target / file, fs::copy_options::overwrite_existing);
    (code.contains(file.string()) ? sources.code : sources.tests).push_back(file.string());
  }
  std::ranges::sort(sources.code);
  std::ranges::sort(sources.tests);
  return sources;
}

MeasuredTest run_measured(const build_systems::BuildContext& context, coverage::InstrumentedBuild& build,
                          const std::string& test, double time_limit, process::Environment extra) {
  const fs::path counters = context.folder.parent_path() / "coverage";
  extra.merge(build.prepare_test(counters));
  toolchain::Step step = context.run_test(test, time_limit, extra);
  coverage::TestCoverage coverage = build.read_test(counters, step.output);
  step.output = coverage::without_agent_notice(step.output);
  context.reader().explain_test(step);
  return {std::move(step), std::move(coverage)};
}

}  // namespace faultline::runner
