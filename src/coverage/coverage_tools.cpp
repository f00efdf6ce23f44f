#include "coverage/coverage_tools.hpp"

#include <fmt/core.h>

#include "coverage/runtime/embedded_files.hpp"
#include "process/process.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::coverage {
namespace {

namespace fs = std::filesystem;

void run_java_tool(std::vector<std::string> arguments, const fs::path& folder) {
  const std::string tool = arguments.front();
  const process::ProcessOutcome outcome = process::run_process({.arguments = std::move(arguments), .folder = folder});
  if (outcome.exited_with(0)) return;
  throw UnfinishedError(fmt::format("cannot prepare coverage for Java: {}: {}\n{}", tool,
                                    toolchain::name_of(outcome.exit), trim(outcome.output)),
                        "put java and javac of one JDK on the PATH");
}

}  // namespace

CoverageTools::CoverageTools(const fs::path& state_folder) {
  // The folder is named after its content, so that another release does not find stale files there.
  std::size_t hash = 0;
  for (const EmbeddedFile& file : embedded_files()) hash = hash * 31 + std::hash<std::string_view>{}(file.bytes);
  folder_ = fs::absolute(state_folder) / fmt::format("coverage-tools-{:08x}", hash & 0xFFFFFFFFU);
  fs::create_directories(folder_);
  for (const EmbeddedFile& file : embedded_files()) {
    if (!fs::exists(folder_ / file.name)) write_file(folder_ / file.name, file.bytes);
  }
  fs::permissions(rustc_wrapper(), fs::perms::owner_exec, fs::perm_options::add);
}

void CoverageTools::compile_java_support() const {
  const std::scoped_lock lock(compiling_);
  const fs::path done = folder_ / "compiled";
  if (fs::exists(done)) return;
  run_java_tool({"javac", "-J-XX:TieredStopAtLevel=1", "-cp", "*", "ProbeLines.java"}, folder_);
  write_file(done, "");
}

std::vector<jacoco::Class> CoverageTools::analyze_classes(const std::vector<fs::path>& class_files,
                                                          const fs::path& scratch, const Warn& warn) const {
  compile_java_support();
  const fs::path list = scratch / "faultline-classes.txt";
  const fs::path table = scratch / "faultline-probes.txt";
  std::string names;
  for (const fs::path& file : class_files) names += file.string() + '\n';
  write_file(list, names);
  run_java_tool({"java", "-XX:TieredStopAtLevel=1", "-cp", ".:*", "ProbeLines", list.string(), table.string()},
                folder_);
  return jacoco::read_probe_table(table, warn);
}

}  // namespace faultline::coverage
