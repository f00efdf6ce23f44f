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
  if (first.verdict != toolchain::Verdict::failed) return first;
  const std::filesystem::path memo =
      context.folder / ("faultline-program-" + project::Hash().add(subject.program).text());
  const bool is_known = std::filesystem::exists(memo);
  std::string whole = is_known ? read_bytes(memo) : "";
  // A program can fail after its case has passed, as with a leak. Then only a pass of the whole excuses it.
  const auto excuses = [&] {
    return whole.starts_with('+') || (subject.shows_pass(whole) && !subject.shows_pass(first.output));
  };
  if (is_known && !excuses()) return first;
  // A case that passes the second time is flaky or leaves state behind, which a run of the whole would hide.
  if (subject.run_alone().passed()) return first;
  if (!is_known) {
    const toolchain::Step run =
        subject.run_program(time_limit ? TimeLimit(*time_limit * cases_per_limit) : std::nullopt);
    whole = (run.passed() ? "+\n" : "-\n") + run.output;
    write_file(memo, whole);
  }
  return excuses() ? toolchain::Step{.seconds = first.seconds} : first;
}

}  // namespace faultline::build_systems
