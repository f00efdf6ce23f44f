#include "process/graphviz.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <memory>

#include "process/process.hpp"
#include "support/error.hpp"

namespace faultline::process {

std::string render_svg(std::string_view dot) {
  constexpr double time_limit = 120;
  constexpr const char* fix = "install Graphviz (apt install graphviz), or write a .dot file";
  // A file without a name leaves nothing behind, however this process ends.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> input(std::tmpfile(), std::fclose);
  if (!input || std::fwrite(dot.data(), 1, dot.size(), input.get()) != dot.size() || std::fflush(input.get()) != 0) {
    throw UnfinishedError("cannot write a temporary file for Graphviz", "free some space in /tmp");
  }
  ProcessOutcome outcome;
  try {
    outcome = run_process({.arguments = {"dot", "-Tsvg", fmt::format("/proc/{}/fd/{}", getpid(), fileno(input.get()))},
                           .time_limit = time_limit,
                           .capture_result = true});
  } catch (const InputError& error) {
    throw UnfinishedError(error.notice().message, fix);
  }
  if (outcome.exited_with(0)) return std::move(outcome.result);
  throw UnfinishedError(fmt::format("Graphviz failed: {}\n{}", toolchain::name_of(outcome.exit), outcome.output),
                        "write a .dot file instead");
}

}  // namespace faultline::process
