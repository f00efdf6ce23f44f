#include <gmock/gmock.h>

#include "cli/hunted_project.hpp"
#include "helpers/places.hpp"
#include "support/shell_word.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// Real Slurm, with two nodes of four processors and arrays of at most five tasks.
class Slurm : public ::testing::Test, public HuntedProject {
 protected:
  void SetUp() override {
    if (shell("unshare --net --uts --ipc --pid --mount-proc --kill-child true").status != 0)
      GTEST_SKIP() << "cannot make a network namespace for the cluster; that takes root";
  }

  /// Every build first runs `prologue` in the scratch folder.
  void two_faults(const std::string& prologue, const std::string& settings = {}) const {
    commands(
        "cd \"$FAULTLINE_SOURCE/..\"\n" + prologue + "\n! on A || ! on B || { echo 'a.c:1:1: error: no'; exit 1; }",
        "echo one; echo two", "[ $FAULTLINE_TEST = one ] || ! on C || on D || { echo 'FAIL: two'; exit 1; }",
        "[slurm]\n" + settings);
  }

  /// In the script, `hunt` becomes a hunt that writes to the files "result" and "said", and `await` waits for a
  /// command to succeed.
  Outcome on_cluster(const std::string& script) const {
    write("script", R"(
      hunt() { exec faultline hunt project --executor slurm --json "$@" >result 2>said; }
      await() { for _ in {1..1200}; do eval "$1" && return; sleep 0.1; done; echo "never: $1" >&2; exit 99; }
            echo "$PATH" >path
      )" + script);
    return shell("timeout 600 " + shell_word((repository() / "scripts/slurm-cluster").string()) + " bash script");
  }

  /// With the cluster's programs on the PATH, since verdicts hold only among the same programs.
  [[nodiscard]] nlohmann::json local_hunt() const {
    return nlohmann::json::parse(shell("PATH=$(cat path); faultline hunt project --jobs 2 --json").out);
  }

  nlohmann::json expect_both_faults(const Outcome& outcome) const {
    EXPECT_EQ(outcome.status, 1) << outcome.err << read("said");
    nlohmann::json result = nlohmann::json::parse(read("result"));
    EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "B"}, {"C", "!D"}}));
    EXPECT_TRUE(result["complete"]);
    EXPECT_THAT(result["flaky"], ::testing::IsEmpty());
    EXPECT_THAT(result["unjudged"], ::testing::IsEmpty());
    EXPECT_THAT(read("said"), Not(HasSubstr("killed by")));
    return result;
  }

  static nlohmann::json essence(const nlohmann::json& result) {
    nlohmann::json faults;
    for (const nlohmann::json& fault : result["faults"]) {
      nlohmann::json& kept = faults.emplace_back();
      for (const char* field : {"interaction", "confirmed", "signature", "phase", "tests"}) kept[field] = fault[field];
      kept["line"] = fault["locations"].empty() ? nullptr : fault["locations"][0];
    }
    return faults;
  }
};

TEST_F(Slurm, FindsTheFaultsOfALocalHuntInArraysOfTheSitesSizeWithTheGivenResources) {
  two_faults(
      "echo $(hostname) >>nodes; echo $SLURM_ARRAY_TASK_COUNT >>sizes; echo $SLURM_JOB_PARTITION $SLURM_JOB_ACCOUNT "
      "$SLURM_CPUS_PER_TASK $SLURM_MEM_PER_NODE ${OLDPWD%/faultline-*} >>given",
      "partition = 'builds'\naccount = 'team'\ncpus = 2\nmemory = '100M'\ntime = '10:00'\nscratch = '$DISK/x'\n");
  const nlohmann::json result = expect_both_faults(on_cluster("mkdir x; DISK=$PWD SQUEUE_PARTITION=main hunt"));
  EXPECT_EQ(shell("sort -u nodes").out, "node1\nnode2\n");
  EXPECT_EQ(shell("sort -n sizes | tail -1").out, "5\n");
  EXPECT_EQ(shell("sort -u given").out, "builds team 2 100 " + (path() / "x\n").string());
  EXPECT_EQ(std::stoi(shell("wc -l <nodes").out), result["builds"]);
  EXPECT_EQ(shell("ls -A x; ls -d project/.faultline/slurm").out, "");
  EXPECT_THAT(read(result["faults"][1]["log"]), HasSubstr("FAIL: two"));

  EXPECT_EQ(local_hunt()["builds"], 0);
  EXPECT_EQ(essence(hunt(1, "--state local")), essence(result));
}

TEST_F(Slurm, LocatesTheLinesThatALocalHuntDoes) {
  ASSERT_EQ(
      shell("rm -r project; cp -r " + shell_word((repository() / "examples/parcel").string()) + " project").status, 0);
  ASSERT_EQ(on_cluster("hunt --jobs 2").status, 1) << read("said");
  const nlohmann::json faults = essence(nlohmann::json::parse(read("result")));
  ASSERT_EQ(faults.size(), 3U);
  EXPECT_FALSE(faults[2]["line"].is_null());
  const std::string by_spectra = "faultline locate project/.faultline --fault 3";
  const std::string ranking = shell(by_spectra).out;
  EXPECT_THAT(ranking, HasSubstr("the fault needs COMPRESS && VARINT"));
  // This hunt has the cluster's verdicts, and measures the coverage itself. Only it goes on to experiments.
  ASSERT_EQ(shell("rm project/.faultline/runs/*/spectrum-*").status, 0);
  const nlohmann::json local = essence(local_hunt());
  EXPECT_EQ(local[0], faults[0]);
  EXPECT_EQ(local[1], faults[1]);
  EXPECT_EQ(local[2]["interaction"], faults[2]["interaction"]);
  EXPECT_EQ(shell(by_spectra).out, ranking);
}

TEST_F(Slurm, FindsTheSameFaultsWhenANodeDiesMidway) {
  two_faults("[ $(hostname) = node1 ] || { touch caught; sleep 600; }");
  expect_both_faults(on_cluster("hunt & await '[ -e caught ]'; kill -9 $(cat $CLUSTER/node2.pid); wait $!"));
  EXPECT_THAT(read("said"), HasSubstr("again: NODE_FAIL"));
}

TEST_F(Slurm, TakesNoCancelledSignalledOrPreemptedJobForAVerdict) {
  two_faults(
      "for n in 1 2 3; do ! mkdir trap$n 2>/dev/null || { echo $SLURM_JOB_ID >job$n; sleep 600; exit 7; }; done");
  expect_both_faults(on_cluster(R"(
    hunt &
    await '[ -s job1 -a -s job2 -a -s job3 ]'
    task() { squeue --array --noheader --format='%A %i' | sed -n "s/^$(cat $1) //p"; }
    scancel $(task job1)
    scancel --full --signal=TERM $(task job2)
    await 'grep -q CANCELLED said && grep -q FAILED said'
    sbatch --partition=urgent --nodes=2 --ntasks=8 --output=/dev/null --wrap=true
    wait $!)"));
  EXPECT_THAT(read("said"), HasSubstr("again: PREEMPTED"));
}

TEST_F(Slurm, CancelsItsJobsOnCtrlCAndNoOthers) {
  two_faults("touch started; sleep 600", "cpus = 4\n");
  const Outcome outcome = on_cluster(R"(
    sbatch --quiet --hold --job-name=bystander --wrap=true
    hunt &
    await '[ -e started ]'
    kill -INT $!; wait $!; echo $?
    await '[ $(squeue --noheader --format=%j | paste -s -d,) = bystander ] && ! grep -qsx sleep /proc/[0-9]*/comm')");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "130\n");
  EXPECT_EQ(nlohmann::json::parse(read("result"))["configurations"], 0);
}

TEST_F(Slurm, AdoptsTheRunningAndTheFinishedJobsOfAKilledHunt) {
  two_faults(
      "echo $FAULTLINE_DEFINES >>builds; if mkdir first 2>/dev/null; then gate=one; else gate=all; fi\n"
      "until [ -e $gate ]; do sleep 0.2; done");
  const nlohmann::json result = expect_both_faults(on_cluster(R"(
    touch builds
    hunt &
    await '[ $(wc -l <builds) = 6 ]'
    kill -9 $!; wait $!
    touch one
    await '[ $(squeue --array --noheader | wc -l) = 5 ]'
    hunt &
    await 'grep -q Adopting said'
    touch all
    wait $!)"));
  EXPECT_THAT(read("said"), HasSubstr("Adopting 6 Slurm jobs"));
  EXPECT_EQ(std::stoi(shell("wc -l <builds").out), result["builds"]);
}

TEST_F(Slurm, IsolatesWithinTheSitesLimitOnSubmittedJobsAndThroughAnOutage) {
  // Limits on submitted jobs need Slurm's accounting database, so stand-ins give its answers.
  write("bin/sbatch", R"(#!/bin/sh
    case "$*" in *--array=0-[2-9]*) echo 'sbatch: error: QOSMaxSubmitJobPerUserLimit' >&2; exit 1;; esac
    PATH=${PATH#*:} exec sbatch "$@")");
  write("bin/squeue", R"(#!/bin/sh
    ! mkdir outage 2>/dev/null || { echo 'slurm_load_jobs error: Unable to contact slurm controller' >&2; exit 1; }
    PATH=${PATH#*:} exec squeue "$@")");
  write("faultline.toml", "[slurm]\npartition = 'builds'\njobs = 4\n");
  write("failing.txt", "A\nB\nC\n");
  write("judge",
        "echo $SLURM_JOB_PARTITION >>runs; ! grep -qx A \"$FAULTLINE_CONFIG\" || grep -qx D \"$FAULTLINE_CONFIG\"");
  const Outcome outcome = on_cluster(
      "chmod +x bin/*; PATH=$PWD/bin:$PATH "
      "faultline isolate project/features.uvl --failing failing.txt --size 2 --executor slurm --json -- sh judge");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json result = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "!D"}}));
  EXPECT_EQ(std::stoi(shell("grep -c builds runs").out), result["tested"].get<int>() + 1);
  EXPECT_THAT(outcome.err, HasSubstr("submitting fewer at once"));
  EXPECT_THAT(outcome.err, HasSubstr("Slurm does not answer"));
  EXPECT_EQ(shell("ls -d .faultline*").out, "");
}

TEST_F(Slurm, StopsAtTheFirstFailureAndCancelsTheRest) {
  commands("mkdir \"$FAULTLINE_SOURCE/../first\" 2>/dev/null || sleep 600; echo 'a.c:1:1: error: no'; exit 1");
  EXPECT_EQ(on_cluster("hunt --fail-fast").status, 1);
  EXPECT_EQ(nlohmann::json::parse(read("result"))["stopped_by"], "failure");
  EXPECT_THAT(read("said"), HasSubstr("Cancelled 5 Slurm jobs"));
}

TEST_F(Slurm, NamesTheCauseWhenJobsAreRefusedOrNeverFinish) {
  two_faults("kill -9 $$", "attempts = 2\n");
  const Outcome outcome = on_cluster(R"(
    try() { (hunt "$@"); echo "status $?"; cat said; }
    try --budget 10%
    try --jobs 1
    echo "partition = 'nowhere'" >>project/faultline.toml
    try)");
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex("status 2.*give --budget a time"
                                                    ".*status 3.*did not finish in 2 attempts; the last is FAILED"
                                                    ".*ran out of memory or disk"
                                                    ".*status 2.*nvalid partition.*correct .slurm."));
}

TEST(SlurmSettings, AreCheckedWithoutACluster) {
  const HuntedProject project;
  const auto refusal = [&](const std::string& settings, const std::string& executor = "slurm") {
    project.commands("true", {}, {}, "[slurm]\n" + settings);
    const Outcome outcome = project.shell(
        "f=$(which faultline); mkdir -p bin; ln -sf $(which env) bin; PATH=bin $f hunt project --executor " + executor);
    EXPECT_EQ(outcome.status, 2);
    return outcome.err;
  };
  EXPECT_THAT(refusal(""), HasSubstr("scontrol is not on the PATH"));
  EXPECT_THAT(refusal("", "pbs"), HasSubstr("unknown executor"));
  EXPECT_THAT(refusal("partion = 'a'"), HasSubstr("did you mean 'partition'?"));
  EXPECT_THAT(refusal("options = ['--gres gpu:1']"), HasSubstr("is not one long option"));
  EXPECT_THAT(refusal("options = ['--wait']"), HasSubstr("cannot follow its jobs with --wait"));
  EXPECT_THAT(refusal("options = ['--cluster=other']"), HasSubstr("set SLURM_CLUSTERS"));
  EXPECT_THAT(refusal("options = ['--test']"), HasSubstr("cannot follow its jobs with --test"));
  EXPECT_THAT(refusal("options = ['--wait-all-nodes=1']"), HasSubstr("scontrol is not on the PATH"));
  EXPECT_THAT(refusal("scratch = 'tmp'"), HasSubstr("must be an absolute path"));
}

TEST(SlurmSettings, SendEveryCommandToTheClusterThatTheEnvironmentNamesForSbatch) {
  const HuntedProject project;
  project.commands("true");
  project.write("bin/scontrol", "#!/bin/sh\necho \"$SLURM_CLUSTERS\" >asked; exit 1\n");
  const auto asked = [&](const std::string& variables) {
    project.shell("chmod +x bin/scontrol; unset SLURM_CLUSTERS; PATH=$PWD/bin:$PATH " + variables +
                  " faultline hunt project --executor slurm");
    return project.read("asked");
  };
  EXPECT_EQ(asked("SBATCH_CLUSTERS=north"), "north\n");
  EXPECT_EQ(asked("SBATCH_CLUSTERS=north SLURM_CLUSTERS=south"), "south\n");
}

}  // namespace
}  // namespace faultline::testing
