#include "build_systems/case_in_program.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "project/hash.hpp"
#include "support/text_file.hpp"

namespace faultline::build_systems {

bool is_skipped_by_settings(const BuildContext& context, const std::string& test) {
  return std::ranges::any_of(context.project.test.skip, [&](const std::string& pattern) {
    return test == pattern || fnmatch(pattern.c_str(), test.c_str(), 0) == 0;
  });
}

toolchain::Step verdict_in_program(const BuildContext& context, const CaseInProgram& subject, toolchain::Step first,
                                   TimeLimit time_limit) {
  constexpr double cases_per_limit = 10;
  if (first.verdict != toolchain::Verdict::failed && !first.passed()) return first;
  const std::filesystem::path memo =
      context.folder / ("faultline-program-" + project::Hash().add(subject.program).text());
  const auto whole = [&] {
    if (std::filesystem::exists(memo)) return read_bytes(memo);
    const toolchain::Step run =
        subject.run_program(time_limit ? TimeLimit(*time_limit * cases_per_limit) : std::nullopt);
    std::string output = (run.passed()                                ? "+\n"
                          : run.verdict == toolchain::Verdict::failed ? "-\n"
                                                                      : "?\n") +
                         run.output;
    write_file(memo, output);
    return output;
  };
  if (first.passed()) {
    const std::string output = whole();
    std::string failure = output.starts_with('-') ? subject.failure_in(output) : "";
    if (failure.empty()) return first;
    std::filesystem::remove(memo);
    return toolchain::Step::failure(std::move(failure), first.seconds);
  }
  // A program can fail after its case has passed, as with a leak. Then only a pass of the whole excuses it.
  const auto excuses = [&](const std::string& output) {
    return output.starts_with('+') || (subject.shows_pass(output) && !subject.shows_pass(first.output));
  };
  if (std::filesystem::exists(memo) && !excuses(whole())) return first;
  // A case that passes the second time is flaky or leaves state behind, which a run of the whole would hide.
  if (subject.run_alone().passed()) return first;
  return excuses(whole()) ? toolchain::Step{.seconds = first.seconds} : first;
}

std::string text_between(const std::string& text, const std::string& start, const std::string& end) {
  const std::size_t from = text.find(start);
  return from == std::string::npos ? "" : text.substr(from, text.find(end, from + start.size()) - from);
}

}  // namespace faultline::build_systems
