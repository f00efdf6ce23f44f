// Usage: trace_build SOURCE BUILD COMMAND
// Runs a shell command in the folder BUILD under the tracer, and then all that a hunt does with the trace. Prints what
// it found. bench/trace_overhead.py runs it.
#include <fmt/format.h>

#include <ctime>
#include <exception>

#include "build_systems/build_facts.hpp"
#include "support/temporary_folder.hpp"

namespace {

using namespace faultline;

int trace_build(const std::filesystem::path& source, const std::filesystem::path& build, const std::string& command) {
  const TemporaryFolder scratch;
  const project::Project project{.folder = source, .build = {.command = command, .source = source}};
  build_systems::Tracing tracing(scratch.path());
  build_systems::BuildContext context(project, Configuration(), build, scratch.path() / "selected.txt", {});
  context.tracing = &tracing;
  const build_systems::TracedBuild built = context.traced_build(std::nullopt, {});
  const store::BuildFacts facts = facts_of(context, built, {});
  fmt::print("{} actions, {} outside files, {} things given; our own process took {} ms\n", built.trace.actions.size(),
             facts.outside_files.size(), facts.given.size(), std::clock() * 1000 / CLOCKS_PER_SEC);
  fmt::print(stderr, "{}", built.step.error_lines);
  return built.step.passed() ? 0 : 1;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count == 4) return trace_build(arguments[1], arguments[2], arguments[3]);
  std::fputs("usage: trace_build SOURCE BUILD COMMAND\n", stderr);
  return 2;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
