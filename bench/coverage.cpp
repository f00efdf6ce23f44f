// Usage: coverage PROJECT FOLDER BUILD_COMMAND TEST_COMMAND
// Builds a C or C++ project with gcc in FOLDER, runs one test, and compares reading its coverage with asking gcov.
#include <fmt/core.h>
#include <sys/resource.h>

#include <iostream>

#include "coverage/instrumented_build.hpp"

namespace faultline {
namespace {

/// Of this process and its children, in milliseconds.
template <typename Work>
double cpu_time_of(Work work) {
  const auto now = [] {
    double sum = 0;
    for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
      rusage used{};
      getrusage(who, &used);
      for (const timeval& time : {used.ru_utime, used.ru_stime}) {
        sum += 1e3 * static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e3;
      }
    }
    return sum;
  };
  const double start = now();
  work();
  return now() - start;
}

void measure_coverage(const std::filesystem::path& project, const std::filesystem::path& folder,
                      const std::string& build_command, const std::string& test_command) {
  std::filesystem::create_directories(folder / "build");
  process::Environment environment = coverage::instrumenting_environment();
  environment["FAULTLINE_SOURCE"] = project.string();
  const process::ProcessOutcome built =
      process::run_process({process::shell_command(build_command), folder / "build", environment});
  if (!built.exited_with(0)) throw UnfinishedError("the build failed:\n" + built.output);

  const coverage::CoverageTools tools(folder);
  std::optional<coverage::InstrumentedBuild> build;
  const Warn warn = [](const Notice& warning) { std::cerr << render(warning, "warning") << '\n'; };
  const double notes = cpu_time_of([&] {
    build.emplace(tools, coverage::BuildPlace{project, folder / "build"}, warn);
  });
  fmt::print("once per build: {:.0f} ms for {} statements\n", notes, build->statements().size());

  process::Process test{process::shell_command(test_command), folder / "build", build->prepare_test(folder / "test")};
  process::ProcessOutcome outcome;
  coverage::TestCoverage coverage;
  const double running = cpu_time_of([&] { outcome = process::run_process(test); });
  const double reading = cpu_time_of([&] { coverage = build->read_test(folder / "test", outcome.output); });
  fmt::print("the test: {}, {:.1f} ms; {} statements covered\n", toolchain::name_of(outcome.exit), running,
             coverage.covered.size());
  for (const FileLine& frame : coverage.stack) fmt::print("  at {}:{}\n", frame.file, frame.line);

  test.arguments = process::shell_command(
      R"(cp -r "$GCOV_PREFIX$PWD/." . && find . -name '*.gcda' -exec gcov --json-format --stdout {} + >/dev/null)");
  const double by_gcov = cpu_time_of([&] { process::run_process(test); });
  fmt::print("reading it: {:.1f} ms; gcov: {:.0f} ms, {:.0f} times as long\n", reading, by_gcov, by_gcov / reading);
}

}  // namespace
}  // namespace faultline

int main(int count, char** arguments) try {
  if (count != 5) throw faultline::InputError("usage: coverage PROJECT FOLDER BUILD_COMMAND TEST_COMMAND");
  faultline::measure_coverage(std::filesystem::absolute(arguments[1]), std::filesystem::absolute(arguments[2]),
                              arguments[3], arguments[4]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
