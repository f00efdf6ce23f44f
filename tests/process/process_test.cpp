#include "process/process.hpp"

#include <gmock/gmock.h>

#include <atomic>

#include "helpers/scratch.hpp"
#include "process/reaper.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"

namespace faultline {

using namespace process;
namespace {

using ::testing::EndsWith;
using ::testing::StartsWith;

/// Waits for the process whose number is in the file "pid" to go; a zombie has gone.
bool process_goes(const testing::Scratch& scratch) {
  return scratch
             .shell(
                 "for i in {1..200}; do grep -qs '^State:.[^Z]' /proc/$(cat pid)/status || exit 0; sleep 0.05; done; "
                 "exit 1")
             .status == 0;
}

TEST(Process, PassesValuesOnlyThroughTheEnvironment) {
  const ProcessOutcome outcome = run_process(
      {.arguments = shell_command("printf %s \"$VALUE\"; exit 3"), .environment = {{"VALUE", "$(id) 'x'"}}});
  EXPECT_EQ(outcome.output, "$(id) 'x'");
  EXPECT_EQ(toolchain::name_of(outcome.exit), "exit status 3");
}

TEST(Process, KeepsAResultApartFromMessages) {
  const ProcessOutcome outcome =
      run_process({.arguments = shell_command("echo a; echo b >&2; cat"), .capture_result = true});
  EXPECT_EQ(outcome.result, "a\n");
  EXPECT_EQ(outcome.output, "b\n");
}

TEST(Process, KillsTheWholeGroupAtTheTimeLimitEvenIfItIgnoresSigterm) {
  const testing::Scratch scratch;
  const ProcessOutcome outcome =
      run_process({.arguments = shell_command("trap '' TERM; sleep 600 & echo $! >pid; wait"),
                   .folder = scratch.path(),
                   .time_limit = 1});
  EXPECT_EQ(outcome.exit.kind, toolchain::Exit::Kind::timed_out);
  EXPECT_TRUE(process_goes(scratch));
}

TEST(Process, DoesNotWaitForAGrandchildLeftBehind) {
  const testing::Scratch scratch;
  EXPECT_TRUE(
      run_process({.arguments = shell_command("sleep 6000 & echo $! >pid"), .folder = scratch.path()}).exited_with(0));
  EXPECT_TRUE(process_goes(scratch));
}

TEST(Process, EndsAQuietLeftoverInAGroupOfItsOwn) {
  const testing::Scratch scratch;
  run_process({.arguments = shell_command("timeout 600 sh -c 'echo $$ >pid; exec sleep 600' >/dev/null 2>&1 &\n"
                                          "until [ -s pid ]; do sleep 0.01; done"),
               .folder = scratch.path()});
  EXPECT_TRUE(process_goes(scratch));
}

TEST(Process, LetsTheFirstDaemonsServeLaterCommandsAndEndsTheRest) {
  const testing::Scratch scratch;
  const auto start_daemons = [&](std::size_t count, const std::string& file) {
    const std::string script =
        "for _ in $(seq $COUNT); do (setsid sleep 600 >/dev/null 2>&1 & echo $! >$FILE); done; sleep 1";
    run_process({shell_command(script), scratch.path(), {{"COUNT", std::to_string(count)}, {"FILE", file}}});
  };
  start_daemons(Reaper::lasting_daemons, "first");
  start_daemons(1, "pid");
  EXPECT_TRUE(process_goes(scratch));
  EXPECT_EQ(scratch.shell("grep -q '^State:.S' /proc/$(cat first)/status").status, 0);
}

TEST(Process, ReapsAnOrphanForWhoseEndTheCommandWaits) {
  EXPECT_TRUE(run_process({.arguments = shell_command("orphan=$(sleep 0.2 >/dev/null & echo $!)\n"
                                                      "while kill -0 $orphan; do sleep 0.05; done"),
                           .time_limit = 60})
                  .exited_with(0));
}

TEST(Process, KeepsBothEndsOfAFloodOfOutput) {
  const ProcessOutcome outcome =
      run_process({.arguments = shell_command("echo first; head -c 50000000 /dev/zero; echo last")});
  EXPECT_LT(outcome.output.size(), 3'000'000U);
  EXPECT_THAT(outcome.output, StartsWith("first\n"));
  EXPECT_THAT(outcome.output, EndsWith("last\n"));
}

TEST(Process, NamesASignalAlikeWithAndWithoutAShellBetween) {
  EXPECT_EQ(toolchain::name_of(run_process({.arguments = shell_command("kill -SEGV $$")}).exit),
            "killed by SIGSEGV (Segmentation fault)");
  EXPECT_EQ(toolchain::name_of(run_process({.arguments = shell_command("exit 139")}).exit),
            "killed by SIGSEGV (Segmentation fault)");
}

TEST(Process, RefusesAProgramThatCannotStart) {
  EXPECT_THROW(run_process({.arguments = {"no-such-program"}}), InputError);
}

TEST(Parallel, RunsEachItemOnceAndPassesOnAFailure) {
  std::atomic<std::size_t> sum = 0;
  run_in_parallel(100, 3, {}, [&](std::size_t item, std::size_t, const std::stop_token&) { sum += item; });
  EXPECT_EQ(sum, 4950U);
  const Task failing = [](std::size_t item, std::size_t, const std::stop_token&) {
    if (item == 7) throw InputError("seven");
  };
  EXPECT_THROW(run_in_parallel(100, 3, {}, failing), InputError);
}

}  // namespace
}  // namespace faultline
