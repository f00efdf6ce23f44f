#include "build_systems/featureide/featureide.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "build_systems/build_steps.hpp"
#include "build_systems/featureide/java_directives.hpp"
#include "model/notation.hpp"
#include "project/project_files.hpp"
#include "project/variables.hpp"
#include "support/error.hpp"
#include "support/folder_listing.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

namespace fs = std::filesystem;

/// The project's own come first, and Debian's JUnit last.
std::string class_path(const BuildContext& context) {
  const project::BuildSettings& build = context.project.build;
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
void write_java_sources(const BuildContext& context, const std::string& composer) {
  const project::Project& project = context.project;
  const Strings names = selected_names(project.model, context.configuration);
  const JavaSymbols symbols(names.begin(), names.end());
  const bool has_directives = composer == "antenna" || composer == "munge";
  for (const std::string& folder :
       project.build.folders.empty() && has_directives ? Strings{"."} : project.build.folders) {
    for (const fs::path& inner : project::files_in(project.build.source / folder)) {
      const fs::path file = (project.build.source / folder / inner).lexically_normal();
      if (file.extension() != ".java" || (!project.test.any() && project::looks_like_test(fs::path(folder) / inner)))
        continue;
      SourceText source{file.string(), read_bytes(file)};
      // Eclipse accepts a byte-order mark, and javac does not.
      if (source.text.starts_with("\xEF\xBB\xBF")) source.text.erase(0, 3);
      std::optional<std::string> text = source.text;
      if (composer == "antenna") text = apply_antenna(source, symbols);
      if (composer == "munge") text = apply_munge(source, symbols);
      if (!text) continue;
      const fs::path relative = file.lexically_relative(project.folder);
      const fs::path copy =
          context.folder / (*relative.begin() == ".." ? file.lexically_relative(project.build.source) : relative);
      fs::create_directories(copy.parent_path());
      write_file(copy, *text);
    }
  }
}

bool is_featureide_project(const fs::path& folder) {
  const auto is_java = [](const fs::path& file) { return file.extension() == ".java" || file.extension() == ".jak"; };
  return (fs::is_regular_file(folder / "model.xml") || fs::is_regular_file(folder / "model.uvl")) &&
         std::ranges::any_of(project::files_in(folder), is_java);
}

toolchain::Step build_with_featureide(const BuildContext& context, TimeLimit time_limit) {
  const std::string composer = lower_case(context.project.build.composer);
  BuildSteps steps(context, time_limit);
  if (composer != "antenna" && composer != "munge") steps.run(process::shell_command(context.project.build.composer));
  write_java_sources(context, composer);
  write_file(context.folder / "FaultlineJUnit.java",
#include "FaultlineJUnit.java.inc"
  );
  Strings javac{"javac",
                "-J-XX:TieredStopAtLevel=1",
                "-J-Duser.language=en",
                "-g",
                "-nowarn",
                "-implicit:none",
                "-sourcepath",
                "",
                "-d",
                "classes",
                "-cp",
                class_path(context)};
  std::ranges::copy(system_arguments(context), std::back_inserter(javac));
  std::ranges::copy(project::effect_of(context.project.mappings, context.configuration).flags,
                    std::back_inserter(javac));
  for (const fs::path& file : project::files_in(context.folder)) {
    if (file.extension() == ".java") javac.push_back((context.folder / file).string());
  }
  steps.run(std::move(javac));
  return steps.step();
}

process::Process junit_process(const BuildContext& context, const std::string& action, const std::string& subject,
                               TimeLimit time_limit, const process::Environment& extra) {
  return context.process(
      {"java", "-ea", "-XX:TieredStopAtLevel=1", "-cp", class_path(context), "FaultlineJUnit", action, subject},
      time_limit, extra);
}

Listing list_with_junit(const BuildContext& context, TimeLimit time_limit) {
  const process::Reply answer = process::ask(junit_process(context, "list", "classes", time_limit, {}), context.stop);
  Listing listing{answer.step};
  for (const std::string_view name : split_lines(answer.text)) listing.tests.emplace_back(name);
  return listing;
}

toolchain::Step test_with_junit(const BuildContext& context, const std::string& name, TimeLimit time_limit,
                                const process::Environment& extra) {
  toolchain::Step step =
      process::judge(process::run_process(junit_process(context, "run", name, time_limit, extra), context.stop));
  if (step.skip == toolchain::Skip::status_125 ||
      (step.passed() && step.output.find(" 0 tests successful") != std::string::npos))
    step = toolchain::Step::skipped(toolchain::Skip::skipped, step.seconds);
  return step;
}

/// The JDK behind the program's links. Its file `release` names the exact version.
void add_java_tool(const std::string& name, Strings& files) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path == nullptr ? "" : path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::error_code absent;
    const fs::path real = fs::canonical(fs::path(folder) / name, absent);
    if (absent || !folder.starts_with('/')) continue;
    // Through the links, so that pointing one to another JDK counts.
    files.insert(files.end(), {fs::path(folder) / name, real, real.parent_path().parent_path() / "release"});
    return;
  }
}

Strings files_read_by_javac(const BuildContext& context) {
  Strings files;
  for (const char* tool : {"javac", "java"}) add_java_tool(tool, files);
  std::istringstream entries(class_path(context));
  for (std::string entry; std::getline(entries, entry, ':');) {
    if (!entry.starts_with('/')) continue;
    const bool is_wildcard = entry.ends_with("/*");
    const fs::path place = fs::path(is_wildcard ? entry.substr(0, entry.size() - 2) : entry).lexically_normal();
    if (fs::is_directory(place) && project::lies_in(place, context.project.folder)) continue;
    files.push_back(place);
    if (!fs::is_directory(place)) continue;
    for (const fs::path& file : is_wildcard ? list_folder(place) : list_files_below(place)) {
      if (file.extension() == (is_wildcard ? ".jar" : ".class")) files.push_back(place / file);
    }
  }
  return files;
}

}  // namespace

BuildSystem featureide_system() {
  return {.description = {"featureide", {}, {"composer", "folders", "classpath"}},
          .is_project = is_featureide_project,
          .known_by = "model.xml or model.uvl with Java",
          .find_options = find_featureide_options,
          .build = build_with_featureide,
          .list = list_with_junit,
          .test = test_with_junit,
          .reports_its_compiles = true,
          .files_read = files_read_by_javac};
}

}  // namespace faultline::build_systems
