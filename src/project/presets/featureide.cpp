#include "project/presets/featureide.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "model/notation.hpp"
#include "project/presets/java_directives.hpp"
#include "project/project_files.hpp"
#include "project/variables.hpp"
#include "support/error.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline {
namespace {

namespace fs = std::filesystem;

/// The project's own come first, and Debian's JUnit last.
std::string class_path(const Site& site) {
  const BuildSettings& build = site.project.build;
  Strings entries{"classes"};
  for (const Strings* list : {&build.folders, &build.classpath}) {
    for (const std::string& entry : *list) entries.push_back((build.source / entry).string());
  }
  if (const char* own = std::getenv("CLASSPATH")) entries.emplace_back(own);
  for (const char* jar :
       {"junit4", "hamcrest", "junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params",
        "junit-platform-commons", "junit-platform-console", "junit-platform-engine", "junit-platform-launcher",
        "junit-platform-reporting", "opentest4j", "opentest4j-reporting-events", "opentest4j-reporting-schema",
        "apiguardian-api", "picocli", "univocity-parsers"}) {
    const std::string path = fmt::format("/usr/share/java/{}.jar", jar);
    if (fs::exists(path)) entries.push_back(path);
  }
  return fmt::format("{}", fmt::join(entries, ":"));
}

/// Each file gets the same relative path as in the project, by which coverage finds its way back.
void write_java_sources(const Site& site, const std::string& composer) {
  const Project& project = site.project;
  const Strings names = selected_names(project.model, site.configuration);
  const JavaSymbols symbols(names.begin(), names.end());
  const bool has_directives = composer == "antenna" || composer == "munge";
  for (const std::string& folder :
       project.build.folders.empty() && has_directives ? Strings{"."} : project.build.folders) {
    for (const fs::path& inner : files_in(project.build.source / folder)) {
      const fs::path file = (project.build.source / folder / inner).lexically_normal();
      if (file.extension() != ".java" || (!project.test.any() && looks_like_test(fs::path(folder) / inner))) continue;
      SourceText source{file.string(), read_bytes(file)};
      // Eclipse accepts a byte-order mark, and javac does not.
      if (source.text.starts_with("\xEF\xBB\xBF")) source.text.erase(0, 3);
      std::optional<std::string> text = source.text;
      if (composer == "antenna") text = apply_antenna(source, symbols);
      if (composer == "munge") text = apply_munge(source, symbols);
      if (!text) continue;
      const fs::path relative = file.lexically_relative(project.folder);
      const fs::path copy =
          site.folder / (*relative.begin() == ".." ? file.lexically_relative(project.build.source) : relative);
      fs::create_directories(copy.parent_path());
      write_file(copy, *text);
    }
  }
}

Step build_with_featureide(const Site& site, TimeLimit time_limit) {
  const std::string composer = lower_case(site.project.build.composer);
  BuildSteps steps(site, time_limit);
  if (composer != "antenna" && composer != "munge") steps.run(process::shell_command(site.project.build.composer));
  write_java_sources(site, composer);
  write_file(site.folder / "FaultlineJUnit.java",
#include "FaultlineJUnit.java.inc"
  );
  Strings javac{"javac",
                "-J-XX:TieredStopAtLevel=1",
                "-g",
                "-nowarn",
                "-implicit:none",
                "-sourcepath",
                "",
                "-d",
                "classes",
                "-cp",
                class_path(site)};
  std::ranges::copy(preset_arguments(site), std::back_inserter(javac));
  std::ranges::copy(effect_of(site.project.mappings, site.configuration).flags, std::back_inserter(javac));
  for (const fs::path& file : files_in(site.folder)) {
    if (file.extension() == ".java") javac.push_back((site.folder / file).string());
  }
  steps.run(std::move(javac));
  return steps.step();
}

process::Process junit_process(const Site& site, const std::string& action, const std::string& subject,
                               TimeLimit time_limit, const process::Environment& extra) {
  return site.process(
      {"java", "-ea", "-XX:TieredStopAtLevel=1", "-cp", class_path(site), "FaultlineJUnit", action, subject},
      time_limit, extra);
}

Listing list_with_junit(const Site& site, TimeLimit time_limit) {
  const Reply answer = ask(junit_process(site, "list", "classes", time_limit, {}), site.stop);
  Listing listing{answer.step};
  for (const std::string_view name : split_lines(answer.text)) listing.tests.emplace_back(name);
  return listing;
}

Step test_with_junit(const Site& site, const std::string& name, TimeLimit time_limit,
                     const process::Environment& extra) {
  Step step = judge(process::run_process(junit_process(site, "run", name, time_limit, extra), site.stop));
  if (step.passed() && step.output.find(" 0 tests successful") != std::string::npos)
    step = {Verdict::unjudged, "skipped", step.seconds};
  return step;
}

}  // namespace

Preset featureide_preset() {
  return {"featureide",   {}, {"composer", "folders", "classpath"}, build_with_featureide, list_with_junit,
          test_with_junit};
}

}  // namespace faultline
