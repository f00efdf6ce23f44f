#include "hunt/instrumenting.hpp"

#include <algorithm>
#include <set>

#include "hunt/run_log.hpp"
#include "model/notation.hpp"
#include "project/project_files.hpp"

namespace faultline {

namespace fs = std::filesystem;

Spectra empty_spectra(const Project& project, std::span<const fs::path> files) {
  Spectra spectra{.system = project.folder.filename().string(), .sources = {project.folder.string()}};
  for (const Feature& feature : project.model.features()) spectra.features.push_back(feature.name);
  for (const fs::path& file : files) {
    if (matches_any(project.source.tests, file)) {
      spectra.sources.tests.push_back(file.string());
    } else if (matches_any(project.source.code, file)) {
      spectra.sources.code.push_back(file.string());
    }
  }
  return spectra;
}

void instrument(Site& site) {
  for (const auto& [variable, value] : coverage::instrumenting_environment()) site.environment[variable] = value;
}

coverage::BuildPlace build_place(const Site& site) {
  const auto is_code = [&source = site.project.source](const std::string& file) {
    return matches_any(source.code, file) && !matches_any(source.tests, file);
  };
  return {site.project.folder, site.folder, is_code, selected_names(site.project.model, site.configuration)};
}

SourcePaths keep_composed_sources(const Site& site, const coverage::InstrumentedBuild& build, const fs::path& target) {
  SourcePaths sources{target.string()};
  std::set<std::string> code;
  for (const auto& [place, statement] : build.composed()) {
    const std::string& file = *code.insert(fs::path(place.file).lexically_relative(site.folder).string()).first;
    sources.composed.push_back({{file, place.line}, statement});
  }
  if (code.empty()) return {};
  for (const auto& entry : fs::recursive_directory_iterator(site.folder)) {
    if (entry.path().extension() != ".java") continue;
    const fs::path file = entry.path().lexically_relative(site.folder);
    fs::create_directories((target / file).parent_path());
    fs::copy_file(entry.path(), target / file, fs::copy_options::overwrite_existing);
    (code.contains(file.string()) ? sources.code : sources.tests).push_back(file.string());
  }
  std::ranges::sort(sources.code);
  std::ranges::sort(sources.tests);
  return sources;
}

MeasuredTest run_measured(const Site& site, coverage::InstrumentedBuild& build, const std::string& test,
                          double time_limit, process::Environment extra) {
  const fs::path counters = site.folder.parent_path() / "coverage";
  extra.merge(build.prepare_test(counters));
  Step step = site.run_test(test, time_limit, extra);
  coverage::TestCoverage coverage = build.read_test(counters, step.output);
  step.output = coverage::without_agent_notice(step.output);
  return {condensed(std::move(step), site), std::move(coverage)};
}

}  // namespace faultline
