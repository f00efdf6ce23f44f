#include <gmock/gmock.h>

#include "cli/hunted_project.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;

/// A repository with a program whose one test is to run it. Each build is logged.
class Since : public ::testing::Test, public HuntedProject {
 protected:
  void SetUp() override {
    write("project/faultline.toml", R"([build]
command = 'echo built >>"$LOG"; cc $FAULTLINE_DEFINES $FAULTLINE_CFLAGS -o app "$FAULTLINE_SOURCE"/*.c'
[test]
run = './app'
[source]
code = ['*.[ch]']
)");
    write("project/README.md", "A program.\n");
    write("project/lib.h", "int hash(int);\nint store(int);\n#define SIZE 4\n");
    write("project/hash.c",
          "#include \"lib.h\"\n#if defined(A) || defined(B)\nint hash(int n) { return n; }\n#endif\n");
    write("project/main.c", R"(#include "lib.h"
int main(void) {
  int sum = 0;
#ifdef B
  sum += hash(0);
#endif
#ifdef C
  _Static_assert(SIZE >= 4, "too small");
#endif
  return sum;
}
)");
    ASSERT_EQ(shell("git init -q -b main project").status, 0);
    commit();
  }

  void git(const std::string& commands) const {
    const Outcome outcome =
        shell("cd project; git config user.name t; git config user.email t@example.org; " + commands);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }
  void commit() const { git("git add -A && git commit -qm change"); }
  void edit(const std::string& file, const std::string& old_text, const std::string& new_text) const {
    std::string text = read("project/" + file);
    write("project/" + file, text.replace(text.find(old_text), old_text.size(), new_text));
  }

  Outcome run(const std::string& arguments) const { return shell(": >log; LOG=$PWD/log faultline " + arguments); }
  nlohmann::json since(int status, const std::string& arguments = "hunt project --since HEAD") const {
    const Outcome outcome = run(arguments + " --json");
    EXPECT_EQ(outcome.status, status) << outcome.err << outcome.out;
    return nlohmann::json::parse(outcome.out);
  }
  static Interactions new_ones(nlohmann::json result, bool is_new = true) {
    nlohmann::json faults = nlohmann::json::array();
    std::ranges::copy_if(result["faults"], std::back_inserter(faults),
                         [&](const nlohmann::json& fault) { return fault["new"] == is_new; });
    return interactions_of(faults);
  }
};

TEST_F(Since, FindsTheUsersOfANarrowedGuardAndAnnotatesTheChangedLine) {
  edit("hash.c", " || defined(B)", "");
  const std::string index = read("project/.git/index");
  const nlohmann::json result = since(1);
  EXPECT_EQ(new_ones(result), (Interactions{{"!A", "B"}}));
  EXPECT_EQ(result["faults"][0]["changed_line"], (nlohmann::json{{"file", "hash.c"}, {"line", 2}}));
  EXPECT_EQ(result["since"]["widened"].size(), 0);
  EXPECT_EQ(read("project/.git/index"), index);
  EXPECT_EQ(shell("git -C project status --short").out, " M hash.c\n");

  ASSERT_EQ(run("report project -o github.txt -o gitlab.json").status, 0);
  EXPECT_THAT(read("github.txt"), ::testing::StartsWith("::error file=hash.c,line=2,title=Fault%3A "));
  EXPECT_EQ(nlohmann::json::parse(read("gitlab.json"))[0]["location"],
            (nlohmann::json{{"path", "hash.c"}, {"lines", {{"begin", 2}}}}));
  const nlohmann::json sarif = nlohmann::json::parse(read("project/.faultline/results.sarif"))["runs"][0]["results"][0];
  EXPECT_EQ(sarif["baselineState"], "new");
  EXPECT_EQ(sarif["locations"][0]["physicalLocation"]["region"]["startLine"], 2);
}

TEST_F(Since, FindsTheUsersOfAChangedMacroOrDeclaration) {
  edit("lib.h", "SIZE 4", "SIZE 3");
  EXPECT_EQ(new_ones(since(1, "scan project --since HEAD")), (Interactions{{"C"}}));
  git("git checkout -q .");
  edit("lib.h", "int hash(int)", "int hash(int, int)");
  edit("hash.c", "int n", "int n, int m");
  EXPECT_EQ(new_ones(since(1, "scan project --since HEAD")), (Interactions{{"B"}}));
}

TEST_F(Since, ListsAnOldFaultWithoutFailingButNotOneThatHasGrown) {
  edit("main.c", "  return sum;", "#if defined(D) && defined(E)\n  sum += missing;\n#endif\n  return sum;");
  commit();
  edit("main.c", "  sum += missing;", "  sum *= 2;\n  sum += missing;");
  const nlohmann::json old = since(0, "hunt project --since HEAD --fail-fast");
  EXPECT_EQ(new_ones(old, false), (Interactions{{"D", "E"}}));
  EXPECT_EQ(old["verdict"], "incomplete");
  EXPECT_THAT(read("project/.faultline/junit.xml"), ::testing::Not(HasSubstr("<failure")));

  edit("main.c", " && defined(E)", "");
  EXPECT_EQ(new_ones(since(1)), (Interactions{{"D"}}));
}

TEST_F(Since, TellsANewFailureOfATestFromAnOldOne) {
  edit("main.c", "  return sum;", "#ifdef D\n  sum += 1;\n#endif\n  return sum;");
  EXPECT_EQ(new_ones(since(1)), (Interactions{{"D"}}));
  commit();
  edit("main.c", "sum += 1;", "sum += 2 - 1;");
  EXPECT_EQ(new_ones(since(0), false), (Interactions{{"D"}}));
}

TEST_F(Since, SaysWhichLinesNoConfigurationCompilesAndWhichNoTestRan) {
  edit("main.c", "  return sum;",
       "#ifdef _WIN32\n  sum = 0;\n#endif\n#ifdef E\n  if (sum > 9)\n    sum = 9;\n#endif\n  return sum;");
  const nlohmann::json result = since(0);
  EXPECT_EQ(result["since"]["not_compiled"], nlohmann::json::parse(R"([{"file": "main.c", "line": 11}])"));
  EXPECT_EQ(result["since"]["not_run"], nlohmann::json::parse(R"([{"file": "main.c", "line": 15}])"));
  EXPECT_EQ(result["verdict"], "incomplete");
  EXPECT_LE(result["configurations"], 3);
  EXPECT_THAT(run("report project").out,
              HasSubstr("No valid configuration compiles main.c:11.\nNo test ran main.c:15.\n"));
}

TEST_F(Since, BuildsNothingForDocumentsAndComments) {
  edit("README.md", "A", "The");
  edit("main.c", "int main", "/* Adds up. */\nint main");
  write("project/docs/guide.txt", "Run it.\n");
  const nlohmann::json result = since(0);
  EXPECT_EQ(result["verdict"], "passed");
  EXPECT_EQ(result["since"]["files"].size(), 3);
  EXPECT_EQ(read("log"), "");
}

TEST_F(Since, WidensForADocumentThatTheBuildReadsAndForWhatItCannotFollow) {
  write("project/docs/limit.txt", "0\n");
  edit("main.c", "  return sum;", "#ifdef F\n  sum +=\n#include \"docs/limit.txt\"\n;\n#endif\n  return sum;");
  commit();
  write("project/docs/limit.txt", "1\n");
  const nlohmann::json result = since(1);
  EXPECT_EQ(new_ones(result), (Interactions{{"F"}}));
  EXPECT_THAT(result["since"]["widened"][0].get<std::string>(), HasSubstr("docs/limit.txt"));
  git("git checkout -q . && git rm -q hash.c");
  EXPECT_EQ(new_ones(since(1, "scan project --since HEAD")), (Interactions{{"B"}}));
}

TEST_F(Since, TriesTheOptionsThatAChangedBuildFileTouches) {
  write("project/faultline.toml", "[build]\nsystem = 'cmake'\n");
  write("project/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.16)
project(p C)
foreach(name A B C D E F)
  option(${name} "" OFF)
  if(${name})
    add_compile_definitions(${name})
  endif()
endforeach()
add_executable(app main.c hash.c)
enable_testing()
if(D)
  add_test(NAME more COMMAND true)
endif()
add_test(NAME app COMMAND app)
)");
  commit();
  edit("CMakeLists.txt", "COMMAND true", "COMMAND false");
  const nlohmann::json result = since(1);
  EXPECT_EQ(new_ones(result), (Interactions{{"D"}}));
  EXPECT_EQ(result["since"]["options"], nlohmann::json::array({"D"}));
  EXPECT_EQ(result["since"]["widened"].size(), 0);

  git("git checkout -q .");
  write("project/more.c", "#ifdef E\nint main(void) { return 0; }\n#endif\nint more;\n");
  edit("CMakeLists.txt", "hash.c", "hash.c more.c");
  const nlohmann::json added = since(1, "scan project --since HEAD");
  EXPECT_EQ(new_ones(added), (Interactions{{"E"}}));
  EXPECT_EQ(added["since"]["widened"].size(), 0);
}

TEST_F(Since, GainsFromTheStateOfAnEarlierScan) {
  edit("main.c", "sum = 0", "sum = 1 - 1");
  const nlohmann::json cold = since(0, "scan project --since HEAD");
  edit("main.c", "1 - 1", "2 - 2");
  const nlohmann::json warm = since(0, "scan project --since HEAD");
  EXPECT_GT(cold["dry_runs"], 1);
  EXPECT_EQ(warm["dry_runs"], 1);
  EXPECT_EQ(warm["builds"], 2);
  EXPECT_EQ(warm["verdict"], "passed");
  // What was scanned in part does not stand for the whole.
  EXPECT_GT(since(0, "scan project")["dry_runs"], 0);
}

TEST_F(Since, HoldsNothingAgainstABranchThatTheOtherHasMendedSince) {
  edit("hash.c", " || defined(B)", "");
  commit();
  git("git branch topic && git revert --no-edit HEAD && git checkout -q topic");
  edit("README.md", "A", "The");
  EXPECT_EQ(since(0, "hunt project --since main")["since"]["files"], nlohmann::json::array({"README.md"}));
}

TEST_F(Since, BuildsTheRevisionOfAHeaderBesideTheProject) {
  git("rm -rf .git && git init -q -b main .. && git config user.name t");
  write(".gitignore", "log\n");
  write("common/sizes.h", "#define LIMIT 4\n");
  write("other/tool.c", "int x;\n");
  edit("lib.h", "#define SIZE 4", "#include \"../common/sizes.h\"\n#define SIZE LIMIT");
  git("git add -A .. && git commit -qm base");
  write("other/tool.c", "int y;\n");
  EXPECT_EQ(since(0)["builds"], 0);
  write("common/sizes.h", "#define LIMIT 3\n");
  EXPECT_EQ(new_ones(since(1, "scan project --since HEAD")), (Interactions{{"C"}}));
  EXPECT_EQ(read("common/sizes.h"), "#define LIMIT 3\n");
}

TEST_F(Since, NamesTheFixWhereGitCannotTell) {
  const auto refusal = [&](const std::string& arguments) {
    const Outcome outcome = run("hunt " + arguments);
    EXPECT_EQ(outcome.status, 2);
    return outcome.err;
  };
  EXPECT_THAT(refusal("project --since nowhere"), HasSubstr("git knows no revision 'nowhere'"));
  EXPECT_THAT(refusal("project --since=--output=x"), HasSubstr("git knows no revision"));
  EXPECT_THAT(refusal("project --since HEAD --shard 1/2"), HasSubstr("do not go together"));
  edit("README.md", "A", "The");
  commit();
  git("git clone -q --depth 1 file://$PWD ../shallow && cp -r . ../plain && rm -rf ../plain/.git");
  EXPECT_THAT(refusal("shallow --since HEAD~1"), HasSubstr("git fetch --unshallow"));
  EXPECT_THAT(refusal("plain --since HEAD"), HasSubstr("is not in a git repository"));
}

}  // namespace
}  // namespace faultline::testing
