// Usage: trace_build SOURCE BUILD COMMAND
// Runs a shell command in the folder BUILD under the tracer, and then all that a hunt does with the trace. Prints what
// it found, and the processor time of each step after the build. bench/trace_overhead.py runs it.
#include <fmt/format.h>

#include <ctime>
#include <exception>

#include "support/folder_listing.hpp"
#include "trace/given.hpp"
#include "trace/outside_files.hpp"
#include "trace/records.hpp"
#include "trace/tracer.hpp"
#include "trace/undefined_symbols.hpp"

namespace {

using namespace faultline;

template <typename Step>
auto timed(std::string_view name, Step step) {
  const std::clock_t start = std::clock();
  auto result = step();
  fmt::print("{}: {} ms\n", name, (std::clock() - start) * 1000 / CLOCKS_PER_SEC);
  return result;
}

int trace_build(const std::filesystem::path& source, const std::filesystem::path& build, const std::string& command) {
  const TemporaryFolder scratch;
  const trace::Tracer tracer(scratch.path());
  const std::filesystem::path records = scratch.path() / "records";
  const process::ProcessOutcome outcome =
      process::run_process({process::shell_command(command), build, tracer.environment(records, {})});
  if (!outcome.exited_with(0)) {
    fmt::print(stderr, "{}", outcome.output);
    return 1;
  }

  const trace::Folders folders(source, build);
  const auto traced = timed("reading", [&] { return trace::read_trace(records); });
  const auto symbols = timed("symbols", [&] { return undefined_symbols(traced, folders, list_files_below(source)); });
  const auto outside = timed("outside files", [&] { return trace::OutsideFiles().of(traced, {source, build}); });
  const auto prints = timed("fingerprints", [&] { return fingerprints(traced, folders); });
  fmt::print("{} real actions of {}, {} outside files, {} undefined symbols\n", prints.size(), traced.actions.size(),
             outside.size(), symbols.size());
  for (const trace::Action& action : traced.actions) {
    if (action.is_real() && !action.succeeded()) fmt::print("failed: {}\n", name_of(action, folders));
  }
  for (const trace::UndefinedSymbol& symbol : symbols)
    fmt::print("undefined: {} in {}\n", symbol.symbol, symbol.source);
  return 0;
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
