#include <gmock/gmock.h>

#include "cli/hunted_project.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Mend : public ::testing::Test, public HuntedProject {
 protected:
  void SetUp() override {
    write("project/faultline.toml",
          "[build]\ncommand = 'cc -Werror=implicit-function-declaration $FAULTLINE_DEFINES -o app "
          "\"$FAULTLINE_SOURCE\"/*.c'\n[test]\nrun = './app'\n");
  }

  /// Of the first fault that the command finds.
  nlohmann::json patches(const std::string& command = "scan") const {
    const Outcome found = shell("faultline " + command + " project");
    EXPECT_EQ(found.status, 1) << found.err;
    EXPECT_THAT(found.out, HasSubstr("next: faultline mend"));
    const Outcome mended = shell("faultline mend project --fault 1 --json");
    const nlohmann::json list = nlohmann::json::parse(mended.out)["patches"];
    EXPECT_EQ(mended.status, list.empty() ? 3 : 0) << mended.err;
    story = found.out + mended.err;
    return list;
  }

  /// The lines that the patch of that kind removes and adds.
  std::string lines_of(const nlohmann::json& all, const std::string& kind) const {
    const auto patch =
        std::ranges::find(all, kind, [](const nlohmann::json& each) { return each["kind"].get<std::string>(); });
    if (patch == all.end()) return "none\n" + story;
    write("one.diff", (*patch)["diff"].get<std::string>());
    return shell("grep '^[-+]' one.diff | grep -v '^[-+][-+][-+] '").out;
  }

  /// The fault is then gone, or is a missing constraint.
  void expect_sound_after(const std::string& flags) const {
    ASSERT_EQ(shell("faultline mend project --fault 1 --apply " + flags).status, 0);
    const Outcome after = shell("faultline scan project");
    EXPECT_EQ(after.status, 0) << after.out;
  }

  mutable std::string story;
};

TEST_F(Mend, WidensADefinitionWithItsPrototypeAndItsHelperInTheFilesOwnStyle) {
  write("project/hash.h",
        "#ifndef HASH_H\n#define HASH_H\n#  ifdef A /* hashing */\nint hash(int);\n#  endif\n#endif\n");
  write("project/hash.c",
        "#include \"hash.h\"\r\n#ifdef A\r\nstatic int mix(int n) { return n; }\r\n#endif\r\n\r\n#if defined(A)\r\nint "
        "hash(int n) { return mix(n); }\r\n#endif");
  write("project/main.c", "#include \"hash.h\"\nint main(void) {\n#ifdef B\n  return hash(0);\n#endif\n}\n");
  const nlohmann::json all = patches();
  EXPECT_EQ(lines_of(all, "source"),
            "-#ifdef A\r\n+#if defined(A) || defined(B)\r\n-#if defined(A)\r\n+#if defined(A) || defined(B)\r\n"
            "-#  ifdef A /* hashing */\n+#  if defined(A) || defined(B) /* hashing */\n");
  EXPECT_EQ(lines_of(all, "rule"),
            "+#if defined(B) && !defined(A)\n+#error \"A build with B and without A is not supported\"\n+#endif\n+\n");
  const Outcome tools = shell(
      "faultline mend project --fault 1 >best.diff && cp -r project one && cp -r project two && patch -d one -p1 "
      "<best.diff && cd two && git init -q && git apply ../best.diff && cmp hash.c ../one/hash.c");
  EXPECT_EQ(tools.status, 0) << tools.out << tools.err;
  EXPECT_THAT(read("project/.faultline/summary.md"), HasSubstr("+#if defined(A) || defined(B)"));
  EXPECT_THAT(shell("faultline scan project").out, HasSubstr("a verified patch widens the guard of 'hash'"));
  expect_sound_after("");
  EXPECT_EQ(read("project/hash.c"), read("one/hash.c"));
}

TEST_F(Mend, TakesOneDefinitionOutOfAModule) {
  write("project/zip.c",
        "#ifdef A\nint zip(void) { return 1; }\n\n/* Shared. */\nint sum(void) {\n  return 0;\n}\n\nint unzip(void) { "
        "return 1; }\n#endif\n");
  write("project/main.c", "int sum(void);\nint main(void) {\n#ifdef B\n  return sum();\n#endif\n}\n");
  EXPECT_EQ(lines_of(patches(), "source"), "+#endif\n+#if defined(A) || defined(B)\n+#endif\n+#ifdef A\n");
  expect_sound_after("--rule");
}

TEST_F(Mend, MovesAnEnumerationAboveAConditionalThatHasAnElse) {
  write("project/main.c",
        "#ifdef A\nenum { low, high };\nvoid note(int level) {}\n#else\n#define note(level) (void)(level)\n#endif\n"
        "int main(void) {\n#ifdef B\n  note(low);\n#endif\n}\n");
  patches();
  expect_sound_after("");
  EXPECT_THAT(read("project/main.c"), ::testing::StartsWith("enum { low, high };\n#ifdef A\nvoid note"));
}

TEST_F(Mend, GuardsACallAsTheProjectDoesElsewhere) {
  write("project/log.c", "#ifdef A\nvoid note(int n) {}\n#endif\n");
  write("project/main.c", "void note(int);\nvoid start(void) {\n#ifdef A\n  note(0);\n#endif\n}\n");
  write("project/work.c", "void note(int);\nint main(void) {\n#ifdef B\n  note(1);\n#endif\n  return 0;\n}\n");
  EXPECT_EQ(lines_of(patches(), "source"), "+#ifdef A\n+#endif\n");
}

TEST_F(Mend, GuardsFunctionsThatNothingCallsThere) {
  write("project/walk.c", "#ifdef A\nint step(void) { return 0; }\n#endif\n");
  write("project/main.c",
        "int step(void);\nstatic int depth(void) { return 0; }\n\nstatic int walk(void) { return step() + depth(); "
        "}\nint main(void) {\n#ifdef A\n  return walk();\n#endif\n}\n");
  patches();
  expect_sound_after("");
  EXPECT_THAT(read("project/main.c"), HasSubstr("#ifdef A\nstatic int depth(void) { return 0; }\n\nstatic int "
                                                "walk(void) { return step() + depth(); }\n#endif\n"));
}

TEST_F(Mend, CompletesTheGuardOfAModuleThatIsLeftOut) {
  write("project/cache.c",
        "#if defined(A) && !defined(B)\n#include <string.h>\nint size(void) { return strlen(\"\"); }\nint load(void) { "
        "return size(); }\n#endif\n");
  write("project/main.c", "int load(void);\nint main(void) {\n#ifdef A\n  return load();\n#endif\n}\n");
  EXPECT_EQ(lines_of(patches(), "source"), "-#ifdef A\n+#if defined(A) && !defined(B)\n");
}

TEST_F(Mend, CorrectsAMistypedMacro) {
  write("project/features.uvl", "features\n  Root {abstract}\n    optional\n      WITH_CACHE\n      B\n");
  write("project/cache.c", "#ifdef WITH_CAHCE\nint load(void) { return 0; }\n#endif\n");
  write("project/main.c", "int load(void);\nint main(void) {\n#ifdef WITH_CACHE\n  return load();\n#endif\n}\n");
  EXPECT_EQ(lines_of(patches(), "source"), "-#ifdef WITH_CAHCE\n+#ifdef WITH_CACHE\n");
}

TEST_F(Mend, AddsAnIncludeThatCameOnlyWithAnOption) {
  write("project/base.h", "#ifdef A\n#include <stdint.h>\n#include \"size.h\"\n#endif\n");
  write("project/size.h", "#pragma once\ntypedef int size;\n");
  write("project/main.c", "#include \"base.h\"\nint main(void) {\n#ifdef B\n  size n = 0;\n  return n;\n#endif\n}\n");
  EXPECT_EQ(lines_of(patches(), "source"), "+#include \"size.h\"\n");
  write("project/main.c",
        "#include \"base.h\"\nint main(void) {\n#ifdef B\n  uint32_t n = 0;\n  return n;\n#endif\n}\n");
  EXPECT_EQ(lines_of(patches(), "source"), "+#include <stdint.h>\n");
}

TEST_F(Mend, AddsAUnitOrARuleToACMakeProject) {
  write("project/faultline.toml", "[build]\nsystem = 'cmake'\n");
  write("project/features.uvl", "features\n  Root {abstract}\n    optional\n      A\n      B\n");
  write(
      "project/CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.16)\nproject(p C)\noption(A \"Hash (slow)\" OFF)\noption(B \"\" "
      "OFF)\nadd_executable(app main.c)\n"
      "if(A)\n\ttarget_sources(app PRIVATE hash.c)\nendif()\nif(B)\n\ttarget_sources(app PRIVATE cache.c)\nendif()\n");
  write("project/main.c", "int main(void) {}\n");
  write("project/hash.c", "int hash(void) { return 0; }\n");
  write("project/cache.c", "int hash(void);\nint load(void) { return hash(); }\n");
  const nlohmann::json all = patches();
  EXPECT_EQ(lines_of(all, "source"),
            "-\ttarget_sources(app PRIVATE cache.c)\n+\ttarget_sources(app PRIVATE cache.c hash.c)\n");
  expect_sound_after("--rule");
  EXPECT_THAT(read("project/CMakeLists.txt"),
              HasSubstr("option(B \"\" OFF)\n\nif(B AND NOT A)\n\tmessage(FATAL_ERROR \"A build with B and without A "
                        "is not supported\")\nendif()\n"));
}

TEST_F(Mend, WritesTheRulesOfMeson) {
  write("project/faultline.toml", "[build]\nsystem = 'meson'\n[test]\nskip = ['*']\n");
  write("project/features.uvl", "features\n  Root {abstract}\n    optional\n      a\n      b\n");
  write("project/meson_options.txt",
        "option('a', type: 'feature', value: 'enabled')\noption('b', type: 'boolean', value: false)\n");
  write("project/meson.build",
        "project('p', 'c',\n  version: '1')\nsources = ['main.c']\nif get_option('a').enabled()\n  sources += "
        "'hash.c'\nendif\n"
        "executable('app', sources, c_args: get_option('b') ? ['-DB'] : [])\n");
  write("project/hash.c", "int hash(void) { return 0; }\n");
  write("project/main.c", "int hash(void);\nint main(void) {\n#ifdef B\n  return hash();\n#endif\n}\n");
  const nlohmann::json all = patches();
  EXPECT_EQ(lines_of(all, "source"),
            "+if get_option('b') and get_option('a').disabled()\n+  sources += 'hash.c'\n+endif\n");
  EXPECT_THAT(lines_of(all, "rule"), HasSubstr("+  error('A build with b and without a is not supported')\n"));
}

TEST_F(Mend, AddsACargoFeatureToTheOneThatNeedsIt) {
  write("project/faultline.toml", "[build]\nsystem = 'cargo'\n[test]\nskip = ['*']\n");
  write("project/features.uvl", "features\n  Root {abstract}\n    optional\n      hash\n      cache\n");
  write("project/Cargo.toml",
        "[package]\nname = \"p\"\nversion = \"0.1.0\"\n\n[features]\nhash = []\ncache = [] # fast\n");
  write("project/src/lib.rs",
        "#[cfg(feature = \"hash\")]\npub fn hash() {}\n#[cfg(feature = \"cache\")]\npub fn load() { hash() }\n");
  const nlohmann::json all = patches();
  EXPECT_EQ(lines_of(all, "source"), "-cache = [] # fast\n+cache = [\"hash\"] # fast\n");
  EXPECT_THAT(lines_of(all, "rule"),
              HasSubstr("+#[cfg(all(feature = \"cache\", not(feature = \"hash\")))]\n+compile_error!("));
}

TEST_F(Mend, NeitherDropsACallThatIsNeededNorATest) {
  // Widening cannot work, and to leave out the call would build.
  write("project/check.c", "#ifdef A\nvoid verify(void) {\n#ifndef A\n  no code\n#endif\n}\n#endif\n");
  write("project/main.c", "void verify(void);\nint main(void) {\n#ifdef B\n  verify();\n#endif\n}\n");
  const nlohmann::json all = patches();
  ASSERT_EQ(all.size(), 1) << all;
  EXPECT_EQ(all[0]["kind"], "rule");

  write("project/main.c", "void verify(void);\nvoid start(void) {\n#ifdef A\n  verify();\n#endif\n}\n");
  write("project/test_all.c", "void verify(void);\nint main(void) {\n#ifdef B\n  verify();\n#endif\n}\n");
  EXPECT_THAT(lines_of(patches(), "source"), ::testing::StartsWith("none"));
}

TEST_F(Mend, DropsAPatchThatFailsATestOrBreaksAnotherConfiguration) {
  write("project/hash.c", "#ifdef A\nint hash(void) {\n#ifdef A\n  return 0;\n#else\n  return 1;\n#endif\n}\n#endif\n");
  write("project/main.c", "int hash(void);\nint main(void) {\n#ifdef B\n  return hash();\n#endif\n}\n");
  EXPECT_THAT(lines_of(patches(), "source"), HasSubstr("still fails: test"));
  write("project/hash.c",
        "#ifdef A\nint hash(void) {\n#if defined(E) && defined(F) && !defined(A)\n  return 1 +;\n#endif\n  return "
        "0;\n}\n#endif\n");
  EXPECT_THAT(lines_of(patches(), "source"), HasSubstr("it brings a new fault"));
}

TEST_F(Mend, ForbidsTheOptionsOfAFailingTestButNeverTheDefaults) {
  write("project/main.c", "int main(void) {\n#if defined(A) && defined(B)\n  return 1;\n#endif\n}\n");
  const nlohmann::json all = patches("hunt");
  ASSERT_EQ(all.size(), 1) << story;
  EXPECT_THAT(lines_of(all, "rule"), HasSubstr("+#if defined(A) && defined(B)\n"));
  write("project/faultline.toml", "[build]\nsystem = 'cmake'\n");
  write("project/features.uvl", "features\n  Root {abstract}\n    optional\n      A\n");
  write("project/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.16)\nproject(p C)\noption(A \"\" ON)\nadd_executable(app "
        "main.c)\nif(A)\nadd_compile_definitions(A)\nendif()\n");
  write("project/main.c", "int main(void) {\n#ifdef A\n  return 1 +;\n#endif\n}\n");
  EXPECT_EQ(patches().size(), 0);
}

TEST_F(Mend, AppliesNothingToAFileThatHasChangedSinceTheHunt) {
  write("project/hash.c", "#ifdef A\nint hash(void) { return 0; }\n#endif\n");
  write("project/main.c", "int hash(void);\nint main(void) {\n#ifdef B\n  return hash();\n#endif\n}\n");
  EXPECT_THAT(shell("faultline mend project --fault 1").err, HasSubstr("no hunt has ended"));
  patches();
  const std::string edited = "/* New. */\n" + read("project/hash.c");
  write("project/hash.c", edited);
  const Outcome refused = shell("faultline mend project --fault 1 --apply");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("has changed since the hunt"));
  EXPECT_EQ(read("project/hash.c"), edited);
  EXPECT_EQ(shell("faultline mend project --fault 9").status, 2);

  write("project/hash.c", "int hash(void) { return 0; }\n");
  const Outcome gone = shell("faultline mend project --fault 1");
  EXPECT_EQ(gone.status, 3);
  EXPECT_THAT(gone.err, HasSubstr("the fault no longer shows"));
  EXPECT_THAT(gone.out, Not(HasSubstr("+++")));
}

}  // namespace
}  // namespace faultline::testing
