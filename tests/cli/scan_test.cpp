#include <gmock/gmock.h>

#include "cli/hunted_project.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;

class Scan : public ::testing::Test, public HuntedProject {
 protected:
  /// With the options A to F.
  void cmake_project(const std::string& lists) const {
    write("project/faultline.toml", "[build]\nsystem = 'cmake'\n");
    write("project/CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.16)\nproject(p C)\nforeach(name A B C D E F)\noption(${name} \"\" "
          "OFF)\nendforeach()\n" +
              lists);
  }

  void compile_all(const std::string& compiler = "cc", const std::string& more = {}) const {
    write("project/faultline.toml",
          "[build]\ncommand = '" + compiler + " $FAULTLINE_DEFINES -o app \"$FAULTLINE_SOURCE\"/*.c*'\n" + more);
  }

  nlohmann::json scan(int status) const {
    const Outcome outcome = shell("faultline scan project --json");
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }
};

TEST_F(Scan, LearnsGeneratedHeadersAndUnitsAndExplainsWhatItProves) {
  cmake_project(R"(if(A AND B)
  set(HAVE_CACHE 1)
endif()
configure_file(config.h.in config.h)
add_executable(app main.c)
target_include_directories(app PRIVATE ${CMAKE_BINARY_DIR})
if(C OR D)
  target_sources(app PRIVATE hash.c)
endif())");
  write("project/config.h.in", "#cmakedefine HAVE_CACHE\n");
  write("project/hash.c", "int hash_block(void) { return 0; }\n");
  write("project/main.c",
        "#include <config.h>\nint hash_block(void);\nint main(void) {\n#ifdef HAVE_CACHE\nreturn "
        "hash_block();\n#endif\n}\n");
  const nlohmann::json result = scan(1);
  ASSERT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "B", "!C", "!D"}}));
  const nlohmann::json& fault = result["faults"][0];
  EXPECT_TRUE(fault["confirmed"]);
  EXPECT_EQ(fault["explanation"][0]["text"], "'hash_block' is used at main.c:5, under A && B");
  EXPECT_EQ(fault["explanation"][1]["text"], "defined at hash.c:1, only under C || D");
  EXPECT_EQ(result["configurations"], 2);
  const Outcome own = shell("cp -r project copy && cd copy && " + fault["command"].get<std::string>());
  EXPECT_THAT(own.out + own.err, HasSubstr("undefined reference to"));

  EXPECT_EQ(scan(1)["builds"], 0);
  const nlohmann::json hunted = hunt(1);
  EXPECT_EQ(hunted["dry_runs"], 0);
  EXPECT_EQ(hunted["faults"][0]["id"], fault["id"]);
  EXPECT_EQ(hunted["complete"], true);
}

TEST_F(Scan, MakesAToolOfTheBuildAndItsTableAgainBeforeItAccuses) {
  write("project/count.c",
        "#include <stdio.h>\nint main(int n, char** words) { printf(\"#define COUNT %d\\n\", 7 * n); }\n");
  write("project/main.c",
        "#include \"count.h\"\n#if defined(A) && defined(B)\n_Static_assert(COUNT >= 21, \"\");\n#endif\n"
        "#if defined(E) && defined(F)\nint broken = ;\n#endif\nint main(void) {}\n");
  commands(
      "cc -o count \"$FAULTLINE_SOURCE/count.c\" && ./count $FAULTLINE_DEFINES >count.h && "
      "cc -I. $FAULTLINE_DEFINES -o app \"$FAULTLINE_SOURCE/main.c\"");
  const nlohmann::json result = scan(1);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"E", "F"}}));
  EXPECT_EQ(result["configurations"], 2);
}

TEST_F(Scan, PassesASoundProjectAndNamesCodeThatNothingCompiles) {
  compile_all();
  write(
      "project/main.c",
      "#ifdef A\n#ifndef A\nnever;\n#endif\n#define TUNED\n#ifndef TUNED\nplain;\n#endif\n#endif\nint main(void) {}\n");
  const nlohmann::json result = scan(0);
  EXPECT_EQ(result["verdict"], "passed");
  EXPECT_EQ(result["scan"]["dead_code"], nlohmann::json::parse(R"([{"file": "main.c", "line": 2}])"));
}

TEST_F(Scan, NamesAUnitThatItCannotReadAndDoesNotPass) {
  compile_all();
  write("project/main.c", "int main(void) {}\n");
  write("project/odd.c", "int odd(void) <% return 0; }\n#ifdef A\nint a;\n#endif\nint even(void) { return 0; %>\n");
  const nlohmann::json result = scan(0);
  EXPECT_EQ(result["verdict"], "incomplete");
  EXPECT_EQ(result["scan"]["unread"][0]["file"], "odd.c");
}

TEST_F(Scan, CannotDecideOnABuildThatItCannotSeeInto) {
  commands("true");
  EXPECT_EQ(scan(3)["verdict"], "undecided");
}

TEST_F(Scan, FindsAMissingOverloadAndAnUnusedFunctionInCpp) {
  compile_all("c++ -Wall -Werror");
  write("project/box.h", "namespace n { struct Box { int put(int); int put(char); }; }\n");
  write("project/box.cpp",
        "#include \"box.h\"\nint n::Box::put(int) { return 0; }\n#ifdef A\nint n::Box::put(char) { return 0; "
        "}\n#endif\n");
  write("project/main.cpp",
        "#include \"box.h\"\n#ifdef E\nstatic int help() { return 0; }\n#endif\nint main() {\nn::Box box;\n"
        "#if defined(B) && defined(C) && !defined(D)\nbox.put('c');\n#endif\n#if defined(E) && "
        "defined(F)\nhelp();\n#endif\nreturn box.put(1);\n}\n");
  const nlohmann::json result = scan(1);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"E", "!F"}, {"!A", "B", "C", "!D"}}));
  EXPECT_EQ(result["configurations"], 3);
}

TEST_F(Scan, KnowsThePartOfAnOptionThatMakesWarningsErrors) {
  cmake_project(R"(add_executable(app main.c help.c)
target_compile_options(app PRIVATE -Wall)
foreach(name A B C D E)
  if(${name})
    target_compile_definitions(app PRIVATE ${name})
  endif()
endforeach()
if(F)
  target_compile_options(app PRIVATE -Werror)
endif())");
  write("project/help.h", "#ifdef B\nint help(void);\n#endif\n");
  write("project/help.c", "#include \"help.h\"\n#ifdef B\nint help(void) { return 0; }\n#endif\n");
  write("project/main.c",
        "#include \"help.h\"\n#ifdef C\n#warning C is deprecated\n#endif\n#ifdef D\nstatic int spare;\n#endif\n"
        "int main(void) {\n#ifdef E\n#ifdef D\nspare = 1;\n#endif\n#endif\n#ifdef A\nreturn help();\n#endif\n}\n");
  const nlohmann::json result = scan(1);
  EXPECT_EQ(interactions_of(result["missing_constraints"]), (Interactions{{"C", "F"}}));
  EXPECT_THAT(interactions_of(result["faults"]), ::testing::IsSupersetOf(Interactions{{"A", "!B"}, {"D", "!E", "F"}}));
  std::set<int> causes;
  for (const nlohmann::json& fault : result["faults"]) causes.insert(fault["cause"].get<int>());
  EXPECT_EQ(causes.size(), 2);
  EXPECT_LT(result["replays"], 40);
}

TEST_F(Scan, ReadsFromTheGuardsWhereANameIsOnlySetOrOneOfItsDefinitionsIsUnused) {
  compile_all("cc -Wall -Werror");
  write("project/main.c",
        "#ifdef A\nstatic int help(void) { return 1; }\n#else\nstatic int help(void) { return 0; }\n#endif\n"
        "int main(void) {\nint sum;\nsum = 0;\n#if defined(B) || defined(C)\nsum = help();\n#endif\n"
        "#if defined(D) || defined(E)\nif (sum) return 1;\n#endif\nreturn 0;\n}\n");
  const nlohmann::json result = scan(1);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "!B", "!C"}, {"!A", "!B", "!C"}, {"!D", "!E"}}));
  for (const nlohmann::json& fault : result["faults"]) EXPECT_FALSE(fault["explanation"].empty());
  EXPECT_LT(result["replays"], 25);
}

TEST_F(Scan, DoubtsAnUnusedNameUnderAFlagThatMakesOnlyItsWarningAnError) {
  compile_all("cc -Werror=unused-parameter");
  write("project/main.c",
        "int twice(int n) {\n#if !defined(A) || defined(B)\nn++;\n#endif\nreturn 0;\n}\nint main(void) {}\n");
  EXPECT_EQ(interactions_of(scan(1)["faults"]), (Interactions{{"A", "!B"}}));
}

TEST_F(Scan, ExplainsALibrarysMemberThatLacksAFunctionAlthoughNoProgramTakesIt) {
  cmake_project(R"(foreach(name A B C D E F)
  if(${name})
    add_compile_definitions(${name})
  endif()
endforeach()
add_library(parts STATIC push.c spare.c)
if(C)
  add_executable(app main.c)
  target_link_libraries(app parts)
endif())");
  write("project/push.h", "#ifdef B\nint push(void);\n#endif\n");
  write("project/push.c", "#include \"push.h\"\n#ifdef B\nint push(void) { return 0; }\n#endif\n");
  write("project/spare.c", "#include \"push.h\"\n#ifdef A\nint spare(void) { return push(); }\n#endif\n");
  write("project/main.c", "int main(void) {}\n");
  const nlohmann::json result = hunt(1);
  ASSERT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "!B"}}));
  EXPECT_THAT(result["faults"][0]["explanation"][0]["text"].get<std::string>(), HasSubstr("used at spare.c:3"));
}

TEST_F(Scan, FindsTheFaultOfACrateByChecksAndBuildsItOnce) {
  write("project/faultline.toml", "[build]\nsystem = 'cargo'\n");
  write("project/Cargo.toml",
        "[package]\nname = 'p'\nversion = '0.1.0'\n[features]\nA = []\nB = []\nC = []\nD = []\nE = []\nF = []\n");
  write("project/src/lib.rs",
        "#[cfg(feature = \"B\")]\nfn help() {}\n#[cfg(feature = \"A\")]\npub fn run() { help() }\n");
  const nlohmann::json result = scan(1);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "!B"}}));
  EXPECT_TRUE(result["faults"][0]["confirmed"]);
  EXPECT_EQ(result["builds"], 2);
  EXPECT_GT(result["replays"], 6);
}

TEST_F(Scan, IsolatesWhatTheConfigureStepRefusesAndGoesOnAroundIt) {
  cmake_project(R"(IF(A AND B)
  MESSAGE(FATAL_ERROR "A and B exclude each other")
ENDIF()
if(C)
  add_custom_command(OUTPUT table.c COMMAND touch table.c)
else()
  file(TOUCH ${CMAKE_BINARY_DIR}/table.c)
endif()
add_executable(app main.c table.c)
target_compile_definitions(app PRIVATE $<$<BOOL:${A}>:FAST>))");
  write("project/main.c", "#ifdef FAST\nint broken = ;\n#endif\nint main(void) {}\n");
  const nlohmann::json result = scan(1);
  EXPECT_EQ(interactions_of(result["missing_constraints"]), (Interactions{{"A", "B"}}));
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A"}}));
  EXPECT_EQ(result["configurations"], 3);
}

TEST_F(Scan, BlamesOnlyTheUnitInWhichALineOfAHeaderIsWrong) {
  write("project/shared.h", "#ifdef C\nstatic thing one = 1;\nstatic int sum(void) { return one + 1; }\n#endif\n");
  write("project/a.c", "typedef struct { int n; } thing;\n#include \"shared.h\"\n");
  write("project/b.c", "typedef int thing;\n#include \"shared.h\"\n");
  write("project/main.c", "int main(void) {}\n");
  commands(
      "units=main; on A && units=\"$units a\"; on B && units=\"$units b\"\n"
      "for unit in $units; do cc $FAULTLINE_DEFINES -c \"$FAULTLINE_SOURCE/$unit.c\" || exit; done");
  EXPECT_EQ(interactions_of(scan(1)["faults"]), (Interactions{{"A", "C"}}));
}

TEST_F(Scan, NeedsNoBuildsToIsolateACallThatTheOptimiserDropsUnlessOneOfManyCasesIsThere) {
  std::string model = "features\n\tRoot {abstract}\n\t\toptional\n\t\t\tTABLE\n";
  std::string cases;
  Interactions expected;
  for (char letter = 'A'; letter <= 'N'; ++letter) {
    const std::string name = std::string("KEY_") + letter;
    model += "\t\t\t" + name + '\n';
    cases += "#ifdef " + name + "\ncase '" + letter + "': break;\n#endif\n";
    expected.insert({name, "!TABLE"});
  }
  write("project/features.uvl", model);
  write("project/table.c", "#ifdef TABLE\nint look_up(int key) { return key; }\n#endif\n");
  write("project/main.c", "int look_up(int);\nint main(int key, char** words) {\nswitch (key) {\n" + cases +
                              "default: return 0;\n}\nreturn look_up(key);\n}\n");
  compile_all("cc -O1");
  const nlohmann::json result = scan(1);
  EXPECT_EQ(interactions_of(result["faults"]), expected);
  EXPECT_LE(result["configurations"], 4);
}

TEST_F(Scan, DoesNotPassIfADryRunEndsEarly) {
  write("project/main.c", "int main(void) {}\n");
  write("project/late.c", "int late;\n");
  commands("cc -c \"$FAULTLINE_SOURCE/main.c\" && nm main.o | grep -q main && cc -c \"$FAULTLINE_SOURCE/late.c\"");
  const nlohmann::json result = scan(0);
  EXPECT_EQ(result["verdict"], "incomplete");
  EXPECT_EQ(result["scan"]["unread"][0]["file"], "late.c");
}

TEST_F(Scan, AHuntRunsATestAgainWhoseProgramHasChanged) {
  cmake_project("enable_testing()\nadd_subdirectory(Testing)");
  write("project/Testing/CMakeLists.txt",
        "add_executable(t t.c)\nadd_test(NAME t COMMAND t)\ntarget_compile_definitions(t PRIVATE A=$<BOOL:${A}> "
        "B=$<BOOL:${B}>)");
  write("project/Testing/t.c", "int main(void) { return A && B; }\n");
  write("project/features.uvl", "features\n  R {abstract}\n    optional\n      A\n      B\n");
  EXPECT_EQ(interactions_of(hunt(1, "-j1")["faults"]), (Interactions{{"A", "B"}}));
}

TEST_F(Scan, ConfirmsNothingThatOnlyAReplayHasSeen) {
  write("project/main.c", "#if defined(A) && defined(B)\nint broken = ;\n#endif\nint main(void) {}\n");
  commands("cc $FAULTLINE_DEFINES -o app \"$FAULTLINE_SOURCE/main.c\" || true");
  EXPECT_EQ(scan(0)["faults"].size(), 0);
}

TEST_F(Scan, LetsAHuntFindATestFaultBehindItsOwn) {
  compile_all("cc", "[test]\nrun = './app'\n");
  write("project/main.c",
        "#if defined(A) && !defined(B)\nint broken = ;\n#endif\nint main(void) {\n#if defined(C) && defined(D)\nreturn "
        "1;\n#endif\n}\n");
  const nlohmann::json result = hunt(1);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "!B"}, {"C", "D"}}));
  for (const nlohmann::json& fault : result["faults"]) EXPECT_TRUE(fault["confirmed"]);
  EXPECT_EQ(shell("cat project/.faultline/runs/*/log.txt | grep -c '^=== build: exit status 1'").out, "1\n");
}

TEST_F(Scan, AHuntPairsOnlyTheOptionsThatCanChangeTheProgramOfAFailingTest) {
  std::string model = "features\n\tRoot {abstract}\n\t\toptional\n";
  std::string other;
  for (int number = 0; number < 40; ++number) {
    const std::string name = "O" + std::to_string(number);
    model += "\t\t\t" + name + '\n';
    other.append("#ifdef ").append(name).append("\nint has_").append(name).append(";\n#endif\n");
  }
  write("project/features.uvl", model);
  write("project/other.c", other + "int main(void) {}\n");
  write("project/app.c",
        "int main(void) {\n#if defined(O7) && (defined(O11) || !defined(O30))\nreturn 1;\n#endif\n}\n");
  const std::string build = "for p in app other; do cc $FAULTLINE_DEFINES -o $p \"$FAULTLINE_SOURCE/$p.c\"; done";
  const auto configurations_with = [&](const std::string& test) {
    write("project/faultline.toml", "[build]\ncommand = '" + build + "'\n[test]\nrun = '" + test + "'\n");
    const nlohmann::json result = hunt(1);
    EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"O7", "O11"}, {"O7", "!O30"}})) << test;
    EXPECT_TRUE(result["faults"][0]["confirmed"]);
    EXPECT_EQ(hunt(1)["builds"], 0);
    return result["configurations"].get<int>();
  };
  EXPECT_LT(3 * configurations_with("./app"), 2 * configurations_with("./other && ./app"));
}

TEST_F(Scan, AHuntRepeatsNeitherACompileNorATestForTheSameInput) {
  write("project/main.c", "int main(void) {\n#ifdef A\nvolatile int none = 0;\nreturn none;\n#endif\n}\n");
  write("project/other.c",
        "#if defined(B) || defined(C) || defined(D) || defined(E) || defined(F)\nint other;\n#endif\n");
  // With -frandom-seed unset, every compile for link-time optimisation gives another object.
  write("project/faultline.toml",
        "[build]\ncommand = '''\n"
        "cc $FAULTLINE_DEFINES -flto -c \"$FAULTLINE_SOURCE/main.c\" -o tell.o && cksum tell.o "
        ">>\"$FAULTLINE_SOURCE/../objects\" && "
        "cc $FAULTLINE_DEFINES -c \"$FAULTLINE_SOURCE/other.c\" && cc $FAULTLINE_DEFINES -o app "
        "\"$FAULTLINE_SOURCE/main.c\"'''\n[test]\nrun = './app'\n");
  const nlohmann::json result = hunt(0, "-j1");
  EXPECT_GE(result["configurations"], 6);
  EXPECT_EQ(result["tests_run"], 2);
  // One for each value of A, and the placeholder of the dry runs.
  EXPECT_EQ(shell("sort -u objects | wc -l").out, "3\n");
}

}  // namespace
}  // namespace faultline::testing
