#include "coverage/instrumented_build.hpp"
#include "support/text_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace faultline::coverage {
namespace {

namespace fs = std::filesystem;

constexpr const char* counters_folder = "gcov";
constexpr const char* hits_file = "jacoco.exec";

/// Puts the value before whatever the user has set.
void prepend(process::Environment& environment, const char* name, const std::string& value, char separator) {
  const char* old = std::getenv(name);
  environment[name] = old == nullptr || *old == '\0' ? value : value + separator + old;
}

void preload(process::Environment& environment, const fs::path& library) {
  // LD_PRELOAD cannot hold a space, but the search path can.
  const bool by_name = library.string().find(' ') != std::string::npos;
  if (by_name) prepend(environment, "LD_LIBRARY_PATH", library.parent_path().string(), ':');
  prepend(environment, "LD_PRELOAD", (by_name ? library.filename() : library).string(), ':');
  // AddressSanitizer wants to be loaded first, lest another allocator hide its own; ours hands everything on.
  prepend(environment, "ASAN_OPTIONS", "verify_asan_link_order=0", ':');
}

/// JaCoCo refuses a class whose version is later than it knows, although nothing that it reads has changed since that
/// of Java 17. So the version is lowered, in the build that was made for coverage alone.
void mark_as_java_17(const fs::path& file) {
  constexpr std::string_view start("\xCA\xFE\xBA\xBE\0\0\0\x3D", 8);
  std::string bytes = read_bytes(file);
  if (bytes.size() < start.size() || !bytes.starts_with(start.substr(0, 4)) || bytes.substr(6, 2) <= start.substr(6))
    return;
  const fs::file_time_type time = fs::last_write_time(file);
  write_file(file, bytes.replace(0, start.size(), start));
  fs::last_write_time(file, time);
}

std::vector<jacoco::Class> built_classes(const CoverageTools& tools, const ProductSources& sources, const Warn& warn) {
  const std::vector<fs::path> files = sources.built_files(".class");
  if (files.empty()) return {};
  std::ranges::for_each(files, mark_as_java_17);
  return tools.analyze_classes(files, sources.place().folder, warn);
}

}  // namespace

process::Environment instrumenting_environment() {
  // -fno-inline still holds if a later -O2 overrides -O0.
  return {{"FAULTLINE_CFLAGS", "--coverage -g -O0 -fno-inline"}};
}

process::Environment rust_environment(const CoverageTools& tools) {
  // Build scripts are instrumented too, and would leave their profiles among the sources.
  return {{"RUSTC_WORKSPACE_WRAPPER", tools.rustc_wrapper()}, {"LLVM_PROFILE_FILE", "/dev/null"}};
}

InstrumentedBuild::InstrumentedBuild(const CoverageTools& tools, BuildPlace place, const Warn& warn)
    : tools_(&tools),
      sources_(std::move(place), warn),
      native_(sources_, warn),
      endings_(warn),
      java_(built_classes(tools, sources_, warn), sources_, warn),
      rust_(sources_, warn) {}

std::vector<Statement> InstrumentedBuild::statements() const {
  const std::scoped_lock lock(mutex_);
  return sources_.statements();
}

std::vector<ComposedLine> InstrumentedBuild::composed() const {
  const std::scoped_lock lock(mutex_);
  return sources_.composed();
}

process::Environment InstrumentedBuild::prepare_test(const fs::path& folder) const {
  const fs::path target = fs::absolute(folder);
  fs::remove_all(target);
  fs::create_directories(target);
  process::Environment environment = instrumenting_environment();
  environment["FAULTLINE_COVERAGE"] = target.string();
  environment["GCOV_PREFIX"] = (target / counters_folder).string();
  environment["GCOV_PREFIX_STRIP"] = "0";
  environment["GCOV_ERROR_FILE"] = (target / "gcov.log").string();
  environment["LLVM_PROFILE_FILE"] = (target / "%p-%m.profraw").string();
  const std::string includes = java_.includes();
  if (!includes.empty()) {
    const std::string agent = fmt::format("\"-javaagent:{}=destfile={},includes={}\"", tools_->java_agent().string(),
                                          (target / hits_file).string(), includes);
    prepend(environment, "JAVA_TOOL_OPTIONS", agent, ' ');
  }
  const std::scoped_lock lock(mutex_);
  if (includes.empty() || !native_.empty()) preload(environment, tools_->preloaded_library());
  return environment;
}

TestCoverage InstrumentedBuild::read_test(const fs::path& folder, std::string_view output) {
  const std::scoped_lock lock(mutex_);
  TestCoverage coverage = native_.read_test(folder / counters_folder, endings_.read(folder));
  for (const TestCoverage& more : {java_.read_test(folder / hits_file, output), rust_.read_test(folder, output)}) {
    std::ranges::copy(more.covered, std::back_inserter(coverage.covered));
    std::ranges::copy(more.stack, std::back_inserter(coverage.stack));
  }
  std::ranges::sort(coverage.covered);
  coverage.covered.erase(std::unique(coverage.covered.begin(), coverage.covered.end()), coverage.covered.end());
  return coverage;
}

std::string without_agent_notice(std::string_view output) {
  constexpr std::string_view notice = "Picked up JAVA_TOOL_OPTIONS: \"-javaagent:";
  std::string kept;
  for (std::size_t at = output.find(notice); at != std::string_view::npos; at = output.find(notice)) {
    kept += output.substr(0, at);
    output.remove_prefix(std::min(output.find('\n', at), output.size() - 1) + 1);
  }
  return kept += output;
}

}  // namespace faultline::coverage
