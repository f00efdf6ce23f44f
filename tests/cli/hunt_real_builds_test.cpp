#include <gmock/gmock.h>

#include "cli/hunted_project.hpp"
#include "helpers/places.hpp"
#include "support/shell_word.hpp"

namespace faultline::testing {
namespace {

class RealHunt : public ::testing::Test, public HuntedProject {
 protected:
  void copy_example(const std::string& name) const {
    ASSERT_EQ(shell("rm -r project; cp -r " + shell_word((repository() / "examples" / name).string()) +
                    " project; rm -rf project/.faultline")
                  .status,
              0);
  }

  static std::vector<std::string> first_places(const nlohmann::json& fault, std::size_t count) {
    std::vector<std::string> places;
    for (const nlohmann::json& location : fault["locations"]) {
      if (places.size() < count) places.push_back(location["file"].get<std::string>() + ":" + location["line"].dump());
    }
    return places;
  }

  /// The bug on line 4 needs A and B. Only the test "edge" reaches it, and only C has that.
  void write_hidden_bug(const std::string& main_program) const {
    write("project/half.c",
          "int half(int n) {\n#if defined A && defined B\n  if (n == 8)\n    return 5;\n#endif\n  return n / 2;\n}\n");
    write("project/test.c",
          "#include <assert.h>\n#include <string.h>\nint half(int);\nint main(int c, char **v) {\n"
          "  if (c > 1 && !strcmp(v[1], \"plain\")) { assert(half(2) == 1); return 0; }\n" +
              main_program + "  return 2;\n}\n");
    commands("cc $FAULTLINE_CFLAGS $FAULTLINE_DEFINES -o t \"$FAULTLINE_SOURCE\"/*.c",
             "echo plain; ! on C || echo edge", "./t $FAULTLINE_TEST",
             "[source]\ncode = ['half.c']\ntests = ['test.c']\n");
  }
};

TEST_F(RealHunt, FindsTheThreeFaultsOfTheDemoWithTheirGuards) {
  copy_example("parcel");
  const nlohmann::json faults = hunt(1)["faults"];
  ASSERT_EQ(interactions_of(faults),
            (Interactions{{"STATS", "!LOGGING"}, {"LOG_HEXDUMP", "STATIC_BUFFERS"}, {"COMPRESS", "VARINT"}}));
  EXPECT_THAT(first_places(faults[0], 3), ::testing::IsSupersetOf({"src/stats.c:9", "src/internal.h:29"}));
  EXPECT_THAT(first_places(faults[1], 3), ::testing::IsSupersetOf({"src/log.c:15", "src/buffer.c:6"}));
  EXPECT_FALSE(faults[2]["locations"].empty());
  EXPECT_EQ(hunt(1)["builds"], 0);
  EXPECT_EQ(shell("faultline locate project/.faultline --fault 3").status, 0);
}

TEST_F(RealHunt, ProvesAFalsePassByRunningAnotherProductsTest) {
  write_hidden_bug("  if (c > 1 && !strcmp(v[1], \"edge\")) { assert(half(8) == 4); return 0; }\n");
  const nlohmann::json result = hunt(1, "-t 3");
  ASSERT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "B", "C"}}));
  EXPECT_EQ(result["faults"][0]["exists_under"], nlohmann::json({"A", "B"}));
  EXPECT_THAT(first_places(result["faults"][0], 1), ::testing::ElementsAre("half.c:4"));
  ASSERT_FALSE(result["false_passing"].empty());
  EXPECT_TRUE(result["false_passing"][0]["proven"]);
}

TEST_F(RealHunt, SuspectsAFalsePassWhereTheTestCannotRun) {
  write_hidden_bug("#ifdef C\n  if (c > 1 && !strcmp(v[1], \"edge\")) { assert(half(8) == 4); return 0; }\n#endif\n");
  const nlohmann::json result = hunt(1, "-t 3");
  EXPECT_EQ(result["faults"][0]["exists_under"], nlohmann::json({"A", "B"}));
  ASSERT_FALSE(result["false_passing"].empty());
  EXPECT_FALSE(result["false_passing"][0]["proven"]);

  const nlohmann::json pruned = hunt(1, "-t 3 --drop-false-passing --drop-coincidental")["faults"][0];
  EXPECT_THAT(first_places(pruned, 1), ::testing::ElementsAre("half.c:4"));
  EXPECT_NE(pruned["locations"], result["faults"][0]["locations"]);
}

TEST_F(RealHunt, PlaysATransitionSystemAndReportsTheRiskCovered) {
  copy_example("coffee");
  const nlohmann::json result = hunt(1);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"OWN_CUP", "RINSE"}}));
  EXPECT_EQ(result["risk"]["played"], result["risk"]["sequences"]);
  const Outcome generated = shell(
      "cd project; faultline fts generate behavior.txt --model features.uvl --production production.csv -k 6 --steps "
      "120 --json");
  EXPECT_DOUBLE_EQ(result["risk"]["relative"], nlohmann::json::parse(generated.out)["relative"]);
}

class CMakeHunt : public RealHunt {
 protected:
  void write_lists(const std::string& body) const {
    write("project/features.uvl",
          "features\n  R {abstract}\n    optional\n      A\n      B\n      C\n    [0..1]\n      \"SIZE=0\"\n");
    write("project/faultline.toml", "[build]\nsystem = 'CMake'\n");
    write("project/CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.20)\nproject(p NONE)\nset(SIZE 8 CACHE STRING \"\")\nenable_testing()\n"
          "add_test(NAME fine COMMAND true)\n" +
              body);
  }
};

TEST_F(CMakeHunt, RunsCTestAndTellsRejectionsFromFaults) {
  write_lists(
      "if(A AND NOT B)\n  message(FATAL_ERROR \"A needs B\")\nendif()\n"
      "add_test(NAME \"size(+1)\" COMMAND sh -c \"[ ${SIZE}${C} != 0ON ] || kill -SEGV $$\")\n");
  const nlohmann::json result = hunt(1);
  EXPECT_EQ(interactions_of(result["missing_constraints"]), (Interactions{{"A", "!B"}}));
  ASSERT_EQ(interactions_of(result["faults"]), (Interactions{{"C", "SIZE=0"}}));
  EXPECT_EQ(result["faults"][0]["tests"][0], "size(+1)");
  EXPECT_EQ(result["faults"][0]["signature"], "killed by SIGSEGV (Segmentation fault)");
}

TEST_F(CMakeHunt, DoesNotBlameOptionsForAStaleCache) {
  write_lists(
      "set(PROBED ${A} CACHE STRING \"\")\nif(NOT PROBED STREQUAL A)\n  no_such_command()\nendif()\n"
      "file(WRITE ${CMAKE_BINARY_DIR}/options \"${A}a\n${B}b\n${C}c\n${SIZE}\")\n");
  const nlohmann::json result = hunt(0, "--jobs 1");
  EXPECT_TRUE(result["faults"].empty());
  EXPECT_TRUE(result["flaky"].empty());
}

TEST_F(RealHunt, FindsBothFaultsOfLz4) {
  const Outcome outcome =
      shell("FAULTLINE_RECIPES=$PWD " + shell_word((repository() / "examples/lz4/hunt").string()) + " --json");
  ASSERT_EQ(outcome.status, 1) << outcome.err;
  const nlohmann::json faults = nlohmann::json::parse(outcome.out)["faults"];
  const std::string no_heap = "LZ4_STATIC_LINKING_ONLY_DISABLE_MEMORY_ALLOCATION";
  EXPECT_EQ(interactions_of(faults), (Interactions{{no_heap, "!LZ4HC_HEAPMODE=0", "!LZ4_FREESTANDING"},
                                                   {no_heap, "LZ4_HEAPMODE=1", "!LZ4_FREESTANDING"}}));
  for (const nlohmann::json& fault : faults) EXPECT_TRUE(fault["confirmed"]);
}

TEST_F(RealHunt, SaysWhyNoLineIsBlamedWhereTheBuildIgnoresTheCoverageFlags) {
  write_hidden_bug("  assert(half(8) == 4); return 0;\n");
  shell("sed -i 's/$FAULTLINE_CFLAGS//' project/faultline.toml");
  EXPECT_THAT(shell("faultline hunt project -t 3").err, ::testing::HasSubstr("the tests left no coverage"));
}

TEST_F(RealHunt, BlamesNoLineOfAnotherFaultThatAlwaysComesAlong) {
  write("project/features.uvl",
        "features\n  Root {abstract}\n    optional\n      A\n      B\n      C\nconstraints\n  A | C\n");
  write("project/a.c", "#ifdef A\nint a = no_a;\n#endif\n");
  write("project/c.c", "#ifdef C\nint c = no_c;\n#endif\n");
  write("project/b.c", "#ifdef B\nint b = no_b;\n#endif\n");
  commands("cc $FAULTLINE_DEFINES -c \"$FAULTLINE_SOURCE\"/*.c", "", "", "[source]\ncode = ['*.c']\n");
  const nlohmann::json faults = hunt(1)["faults"];
  const std::map<std::string, std::string> file_of{{"A", "a.c"}, {"B", "b.c"}, {"C", "c.c"}};
  ASSERT_EQ(interactions_of(faults), (Interactions{{"A"}, {"B"}, {"C"}}));
  for (const nlohmann::json& fault : faults) {
    EXPECT_FALSE(fault["locations"].empty());
    for (const nlohmann::json& location : fault["locations"])
      EXPECT_EQ(location["file"], file_of.at(fault["interaction"][0]));
  }
}

}  // namespace
}  // namespace faultline::testing
