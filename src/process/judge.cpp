#include "process/judge.hpp"

#include "process/secrets.hpp"

namespace faultline::process {

toolchain::Step judge(ProcessOutcome outcome) {
  using toolchain::Exit, toolchain::Verdict;
  if (outcome.exit.kind == toolchain::Exit::Kind::stopped) throw Stopped();
  toolchain::Step step{outcome.exit.kind == toolchain::Exit::Kind::timed_out ? toolchain::Verdict::timed_out
                                                                             : toolchain::Verdict::failed,
                       outcome.exit, outcome.seconds, SecretMask::inherited().apply(std::move(outcome.output))};
  if (outcome.exited_with(0)) step.verdict = toolchain::Verdict::passed;
  if (outcome.exited_with(cannot_be_judged)) {
    step.verdict = toolchain::Verdict::unjudged;
    step.skip = toolchain::Skip::status_125;
  }
  return step;
}

Reply ask(Process process, const std::stop_token& stop) {
  process.capture_result = true;
  ProcessOutcome outcome = run_process(process, stop);
  std::string text = std::move(outcome.result);
  return {judge(std::move(outcome)), std::move(text)};
}

}  // namespace faultline::process
