#include "execution/run.hpp"

#include <utility>

namespace faultline {

Step judge(process::ProcessOutcome outcome) {
  if (outcome.end == process::ProcessOutcome::End::stopped) throw Stopped();
  Verdict verdict = outcome.end == process::ProcessOutcome::End::timed_out ? Verdict::timed_out : Verdict::failed;
  if (outcome.exited_with(0)) verdict = Verdict::passed;
  if (outcome.exited_with(process::cannot_be_judged)) verdict = Verdict::unjudged;
  return {verdict, process::describe_end(outcome), outcome.seconds, std::move(outcome.output)};
}

}  // namespace faultline
