#include <fmt/core.h>
#include <gmock/gmock.h>

#include "cli/hunted_project.hpp"
#include "model/random.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;

class Mishap : public ::testing::Test, public HuntedProject {
 protected:
  /// Each build and test adds a line to the file "ledger", after `prologue` has run in the scratch folder.
  void two_faults(const std::string& prologue = ":") const {
    const std::string start = "cd \"$FAULTLINE_SOURCE/..\"; " + prologue + "\n";
    commands(start + "echo build >>ledger; ! on A || ! on B || { echo 'a.c:1:1: error: no'; exit 1; }",
             "echo one; echo two",
             start + "echo test >>ledger; [ $FAULTLINE_TEST = one ] || ! on C || on D || { echo 'FAIL: 2'; exit 1; }");
  }

  /// Also empties it.
  std::size_t ledger_lines() const {
    const std::size_t lines = std::ranges::count(read("ledger"), '\n');
    write("ledger", "");
    return lines;
  }

  static void expect_both_faults(const nlohmann::json& result) {
    EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "B"}, {"C", "!D"}}));
    EXPECT_THAT(result["flaky"], ::testing::IsEmpty());
    EXPECT_TRUE(result["complete"]);
  }

  bool may_mount() const { return shell("mkdir -p disk; unshare --mount mount -t tmpfs none disk").status == 0; }

  Outcome with_own_mounts(const std::string& script) const {
    write("script", script);
    return shell("unshare --mount bash script");
  }

  /// Waits for the processes in the file "pids" to go; a zombie has gone.
  bool all_processes_go() const {
    return shell(R"(test -s pids || exit 1
      for i in {1..200}; do grep -qs '^State:.[^Z]' $(sed 's,.*,/proc/&/status,' pids) || exit 0; sleep 0.05; done
      kill -9 $(cat pids); exit 1)")
               .status == 0;
  }
};

TEST_F(Mishap, AKillAtFiftySeededMomentsChangesNoFaultAndRepeatsOnlyWorkInFlight) {
  two_faults("echo 1<>ticks");
  ASSERT_EQ(shell("mkfifo ticks silence").status, 0);
  expect_both_faults(hunt(1, "--jobs 2 --state whole"));
  const std::size_t whole = ledger_lines();
  // Each of two jobs may be in a test or its repeat.
  constexpr std::size_t in_flight = 4;
  Random random(11);
  std::size_t killed = 0;
  for (int moment = 0; moment < 50; ++moment) {
    // Some milliseconds after a command began. The first moments fall before any, while the store is being made.
    const std::size_t commands = moment < 5 ? 0 : random.below(whole);
    const double delay = (commands == 0 ? 0.06 : 0.006) * random.real();
    SCOPED_TRACE(fmt::format("{:.4f} s after command {}", delay, commands));
    killed += shell(fmt::format(R"(rm -rf state; exec 3<>ticks 4<>silence
      faultline hunt project --jobs 2 --state state &
      for ((n = {}; n > 0; n--)); do read -t 20 -u 3 || break; done
      read -t {:.4f} -u 4; kill -9 $!; wait $!)",
                                commands, delay))
                  .status == 128 + 9;
    expect_both_faults(hunt(1, "--jobs 2 --state state"));
    EXPECT_THAT(ledger_lines(), ::testing::AllOf(::testing::Ge(whole), ::testing::Le(whole + in_flight)));
  }
  EXPECT_GE(killed, 45U);
}

TEST_F(Mishap, ADiskThatFillsAtAnyMomentGivesAClearMessageAndLosesNothing) {
  if (!may_mount()) GTEST_SKIP() << "cannot mount a small disk; that takes root";
  two_faults("[ $(wc -l <ledger) != $(cat moment) ] || cat /dev/zero >disk/ballast 2>/dev/null");
  write("ledger", "");
  ASSERT_EQ(shell("echo none >moment; faultline hunt project --jobs 1 --state whole").status, 1);
  const std::size_t whole = ledger_lines();
  for (const std::string moment : {"start", "0", "1", "5", "12", "23", "40"}) {
    SCOPED_TRACE(moment);
    const Outcome outcome = with_own_mounts("FILL_AT=" + moment + R"(
        echo $FILL_AT >moment
      mount -t tmpfs -o size=16m none disk
      [ $FILL_AT != start ] || cat /dev/zero >disk/ballast 2>/dev/null
      faultline hunt project --jobs 1 --state disk/state 2>said >/dev/null; echo $? >status
      rm disk/ballast
      echo none >moment; faultline hunt project --jobs 1 --state disk/state --json)");
    EXPECT_EQ(read("status"), "3\n");
    EXPECT_THAT(read("said"), HasSubstr("free some"));
    expect_both_faults(nlohmann::json::parse(outcome.out));
    EXPECT_LE(ledger_lines(), whole + 2);
  }
}

TEST_F(Mishap, ACommandThatFailsOnAFullDiskWithoutSayingSoIsNoVerdict) {
  if (!may_mount()) GTEST_SKIP() << "cannot mount a small disk; that takes root";
  const std::string hog = "! on A || cat /dev/zero >\"$TMPDIR/big\" 2>/dev/null";
  for (const bool in_test : {false, true}) {
    commands(in_test ? "true" : hog, {}, in_test ? hog : "true");
    const Outcome outcome =
        with_own_mounts("mount -t tmpfs -o size=4m none disk; TMPDIR=$PWD/disk faultline hunt project");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("/disk' is full"));
  }
}

TEST_F(Mishap, AReadOnlyStateIsRefusedUntouched) {
  if (!may_mount()) GTEST_SKIP() << "cannot mount a folder read-only; that takes root";
  two_faults();
  hunt(1, "--state disk/state");
  for (const std::string part : {"disk", "disk/state/store.sqlite"}) {
    const Outcome outcome = with_own_mounts(fmt::format(
        "mount --bind -o ro {0} {0}; touch project/new-$$; faultline hunt project --state disk/state; s=$?; rm "
        "project/new-$$; exit $s",
        part));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, ::testing::ContainsRegex("cannot write to the st.*--state"));
  }
  EXPECT_EQ(hunt(1, "--state disk/state")["builds"], 0);
}

TEST_F(Mishap, ASecondHuntOnTheSameStateIsTurnedAwayAndDisturbsNothing) {
  two_faults("! mkdir once 2>/dev/null || { faultline hunt project --fresh 2>said; echo $? >status; }");
  const nlohmann::json result = hunt(1);
  expect_both_faults(result);
  EXPECT_EQ(read("status"), "3\n");
  EXPECT_THAT(read("said"), HasSubstr("another hunt is using"));
  EXPECT_EQ(ledger_lines(), result["builds"].get<std::size_t>() + result["tests_run"].get<std::size_t>());
}

/// Leaves a child, one in a group of its own, a daemon, and a daemon with a child; all deaf to SIGTERM.
constexpr const char* litter = R"(cd "$FAULTLINE_SOURCE/.."; trap '' TERM
  linger='echo $$ >>pids; touch here.$0; exec sleep 600'
  sh -c "$linger" a$$ &
  timeout -s KILL 600 sh -c "$linger" b$$ >/dev/null 2>&1 &
  (setsid sh -c "$linger" c$$ >/dev/null 2>&1 &)
  setsid sh -c 'sh -c "$0" $1 & wait' "$linger" d$$ >/dev/null 2>&1 &
  until [ -e here.a$$ -a -e here.b$$ -a -e here.c$$ -a -e here.d$$ ]; do sleep 0.02; done
)";

TEST_F(Mishap, NoProcessSurvivesAHuntHoweverItEnds) {
  for (const auto& [ending, status] : {std::pair{"cat; ! read line </dev/tty", 0},
                                       {"kill -INT $PPID; sleep 600", 130},
                                       {"sleep 1; kill -9 $PPID; sleep 600", 128 + 9},
                                       {"sleep 600", 1}}) {
    SCOPED_TRACE(ending);
    write("pids", "");
    commands("true", {}, fmt::format("! on A || {{ {}{}; }}", litter, ending), status == 1 ? "timeout = 1\n" : "");
    EXPECT_EQ(shell("yes | faultline hunt project -t 1 --jobs 1 --fail-fast; exit $?").status, status);
    EXPECT_TRUE(all_processes_go());
  }
}

TEST_F(Mishap, ADaemonThatTheHuntInheritsFromItsShellSurvives) {
  commands("true");
  const Outcome outcome = shell(
      "(setsid sh -c 'echo $$ >pid; exec sleep 60' & until [ -s pid ]; do sleep 0.02; done; exec faultline hunt "
      "project)\nsleep 0.2; grep State /proc/$(cat pid)/status; kill $(cat pid)");
  EXPECT_THAT(outcome.out, HasSubstr("sleeping"));
}

TEST_F(Mishap, GigabytesOfOutputAndBinaryOutputTakeLittleMemoryAndDisk) {
  commands("! mkdir \"$FAULTLINE_SOURCE/../once\" || head -c 2G /dev/zero", {},
           R"(! on A || { printf '\377\376\0\033[31m error \200\n'; head -c 3M /dev/zero | tr '\0' '\201'; exit 1; })");
  const Outcome outcome = shell("ulimit -d 200000; faultline hunt project -t 1 --jobs 2 --json");
  ASSERT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_EQ(interactions_of(nlohmann::json::parse(outcome.out)["faults"]), (Interactions{{"A"}}));
  // One run may have the noisy build and both attempts at the test, of 2 MiB each.
  EXPECT_EQ(shell("find project/.faultline -size +7M").out, "");

  commands("true", "yes", "true");
  const Outcome endless = shell("ulimit -d 200000; faultline hunt project --jobs 1");
  EXPECT_EQ(endless.status, 3);
  EXPECT_THAT(endless.err, HasSubstr("printed more than 16 MiB"));
}

TEST_F(Mishap, ABuildThatIsKilledOrOutOfMemoryIsNotBlamedOnOptions) {
  write("project/Makefile", "all:\n\t@kill -9 $$$$\n");
  write("project/killer", "#!/bin/sh\nkill -9 $$\n");
  write("project/big.c", "char big[] = {[0 ... 40000000] = 1};\n");
  for (const std::string death :
       {"kill -9 $$", "make -f \"$FAULTLINE_SOURCE/Makefile\"", "sh \"$FAULTLINE_SOURCE/killer\" || exit 1",
        "gcc -wrapper \"sh,$FAULTLINE_SOURCE/killer\" -c \"$FAULTLINE_SOURCE/big.c\"",
        "(ulimit -d 60000; gcc -c \"$FAULTLINE_SOURCE/big.c\")"}) {
    SCOPED_TRACE(death);
    commands("! on A || [ -e \"$FAULTLINE_SOURCE/../relief\" ] || { " + death + "; }");
    const Outcome outcome = shell("rm -f relief; faultline hunt project --jobs 1");
    EXPECT_EQ(outcome.status, 3) << outcome.out;
    EXPECT_THAT(outcome.err, HasSubstr("ran out of memory or disk"));
    write("relief", "");
    hunt(0);
  }
}

TEST_F(Mishap, AFaultThatOnlySpeaksOfAFullDiskIsStillAFault) {
  write("project/a.c", "#ifdef A\nint a = b + sizeof \"No space left on device\";\n#endif\n");
  commands("on B || on C || ! on A || gcc -DA -fsyntax-only \"$FAULTLINE_SOURCE/a.c\"", {},
           "! on E || /bin/echo lost >/dev/full");
  EXPECT_EQ(interactions_of(hunt(1, "-t 3")["faults"]), (Interactions{{"A", "!B", "!C"}, {"E"}}));
}

TEST_F(Mishap, IsolateBlamesAKillOnlyIfThatIsTheFailureInQuestion) {
  write("failing.txt", "A\nB\n");
  const auto isolate = [&](const std::string& script) {
    write("judge", "on() { grep -qx $1 \"$FAULTLINE_CONFIG\"; }\n" + script);
    return nlohmann::json::parse(
        shell("faultline isolate project/features.uvl --failing failing.txt --json -- sh judge").out);
  };
  const nlohmann::json result = isolate("! on F || kill -9 $$; ! on A");
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A"}}));
  EXPECT_GT(result["unjudged"], 0);
  EXPECT_EQ(interactions_of(isolate("! on B || kill -9 $$")["faults"]), (Interactions{{"B"}}));
}

TEST_F(Mishap, BuildTreesStayWithinTheJobsAndTheCacheAcrossInterruptions) {
  std::string model = "features\n  R {abstract}\n    alternative\n";
  for (int feature = 0; feature < 60; ++feature) model += fmt::format("      F{}\n", feature);
  write("project/features.uvl", model);
  const std::string count =
      "ls -d ../*/ | grep -Ev '(sources|tools|cache)/$' | wc -l >>\"$FAULTLINE_SOURCE/../trees\"\n";
  const auto most_trees = [&] { return std::stoi(shell("sort -n trees | tail -1; rm trees").out); };
  commands(count + "[ $(($(wc -l <\"$FAULTLINE_SOURCE/../trees\") % 15)) != 0 ] || kill -9 $PPID");
  EXPECT_EQ(shell("for i in {1..9}; do faultline hunt project -t 1 --jobs 2 && exit; done; exit 1").status, 0);
  EXPECT_LE(most_trees(), 2 + 8);

  // Ordered tests leave trees waiting, of which two with these sparse files fill the cache.
  commands(count + "truncate -s 5G object", "seq 5", "true");
  // The first product is built once more, to see whether there is anything to scan.
  EXPECT_EQ(hunt(0, "-t 1 --jobs 2 --order random")["builds"], 61);
  EXPECT_LE(most_trees(), 2 + 8 + 3);
}

/// None of these may be run, taken for an option or followed as a path.
const std::vector<std::string> hostile_names{"a b",  "it's",  "$(touch PWNED)",       "`touch PWNED`", "-rf",
                                             "=1+1", "../up", "größe 日本",           "x;touch PWNED", "*",
                                             "%s{}", "a,b",   "');DROP TABLE runs;--"};

TEST_F(Mishap, HostileFeatureNamesStayTextInCommandsTheStoreAndSamples) {
  std::string model = R"(<featureModel><struct><alt name="R" abstract="true"><feature name="sound"/>)";
  Interactions each;
  for (const std::string& name : hostile_names) {
    model += "<feature name=\"" + name + "\"/>";
    each.insert({name});
  }
  write("project/model.xml", model + "</alt></struct></featureModel>");
  commands(
      R"(grep -qx sound "$FAULTLINE_CONFIG" || { echo "a.c:$(grep -nxFf "$FAULTLINE_CONFIG" "$FAULTLINE_SOURCE/../names" | cut -d: -f1):1: error: no"; exit 1; })");
  write("project/faultline.toml", "model = 'model.xml'\n" + read("project/faultline.toml"));
  std::string names;
  for (const std::string& name : hostile_names) names += name + '\n';
  write("names", names);
  const nlohmann::json result = hunt(1);
  EXPECT_EQ(interactions_of(result["faults"]), each);
  for (const nlohmann::json& fault : result["faults"]) EXPECT_EQ(shell(fault["reproduce"]).status, 1);
  EXPECT_EQ(hunt(1)["builds"], 0);

  const Outcome checked =
      shell("faultline sample project/model.xml -o s.csv >/dev/null && faultline check project/model.xml s.csv");
  EXPECT_EQ(checked.status, 0) << checked.err;
  EXPECT_EQ(shell(R"(head -1 s.csv | grep -E '(^|,)["]?[-=+@]'; find .. -name PWNED -o -name up)").out, "");
}

TEST_F(Mishap, HostileTestNamesStayText) {
  std::string names = "say \"so\"\n..\n/\nback\\slash\nnot \xFF UTF-8\n";
  for (const std::string& name : hostile_names) names += name + '\n';
  write("names", names);
  commands("true", "cat \"$FAULTLINE_SOURCE/../names\"",
           R"(printf '%s\n' "$FAULTLINE_TEST" >>"$FAULTLINE_SOURCE/../run"; ! on A)");
  const nlohmann::json faults = hunt(1, "-t 1")["faults"];
  ASSERT_EQ(interactions_of(faults), (Interactions{{"A"}}));
  EXPECT_THAT(faults[0]["tests"].get<std::vector<std::string>>(), ::testing::IsSupersetOf(hostile_names));
  EXPECT_EQ(shell("export LC_ALL=C; diff <(sort -u run) <(sort names); find .. -name PWNED -o -name up").out, "");
  EXPECT_EQ(hunt(1, "-t 1")["tests_run"], 0);
}

TEST_F(Mishap, HostileFolderNamesStayTextUpToTheLineThatIsBlamed) {
  const std::string folder = "-p $(touch PWNED) 'q' \"ö\" *:%d";
  const std::string state = "=s `touch PWNED`; 'é' #?:,%p";
  write("project/-a $(touch PWNED) ü.c",
        "int main(void) {\n  int status = 0;\n#ifdef A\n  status = 1;\n#endif\n  return status;\n}\n");
  write("project/features.uvl", "features\n  R {abstract}\n    optional\n      A\n      B\n");
  commands(R"(cc $FAULTLINE_CFLAGS $FAULTLINE_DEFINES -o app "$FAULTLINE_SOURCE"/*.c)", {}, "./app",
           "[source]\ncode = ['*.c']\n");
  std::filesystem::rename(path() / "project", path() / folder);
  const Outcome outcome = faultline({"hunt", "--json", "--state", "x/../" + state, "--", folder});
  ASSERT_EQ(outcome.status, 1) << outcome.err;
  const nlohmann::json fault = nlohmann::json::parse(outcome.out)["faults"].at(0);
  ASSERT_FALSE(fault["locations"].empty()) << outcome.err;
  EXPECT_EQ(fault["locations"][0]["file"], "-a $(touch PWNED) ü.c");
  EXPECT_EQ(fault["locations"][0]["line"], 4);
  EXPECT_EQ(shell(fault["reproduce"]).status, 1);
  EXPECT_EQ(shell("find .. -name PWNED").out, "");
}

}  // namespace
}  // namespace faultline::testing
