#include "trace/given.hpp"

#include "traced_project.hpp"

namespace faultline::trace {
namespace {

using ::testing::ElementsAre;
using ::testing::Pair;

class Given : public TracedProject {
 protected:
  void SetUp() override { write("a.c", "#include \"config.h\"\n#define OWN 1\n#ifdef TRACE\nint a;\n#endif\n"); }

  BuildTrace build_in(const std::string& tree, const std::string& setting, const Flags& flags = {}) {
    write(tree + "/config.h", "#define HOME \"" + path(tree) + "\"\n/* #define OFF */\n#define " + setting + "\n");
    return build("cd " + tree + " && gcc -I$PWD -D LEVEL=2 -c ../a.c -o $PWD/a.o && gcc -shared a.o -o liba.so", flags);
  }
};

TEST_F(Given, MacrosComeFromOptionsAndGeneratedHeaders) {
  const BuildTrace trace = build_in("build", "TRACE 0", {.compile = {"-DX"}});
  EXPECT_THAT(given_macros(trace, folders),
              ElementsAre(Pair("HOME", ElementsAre("\"<build>\"")), Pair("LEVEL", ElementsAre("2")),
                          Pair("TRACE", ElementsAre("0")), Pair("X", ElementsAre("1"))));
  EXPECT_EQ(macro_uses({content_of(path("a.c")).value()}, {"TRACE"}).at("TRACE"), MacroUse::presence);
}

TEST(MacroUses, TellTestsOfPresenceFromUsesOfTheValue) {
  const std::string text =
      "#define A 1\n// A\nchar* a = \"A\"; int AA;\n#if defined(B) && \\\n defined C && D\n#ifndef D\nint e = E;\n";
  EXPECT_THAT(macro_uses({text}, {"A", "B", "C", "D", "E"}),
              ElementsAre(Pair("A", MacroUse::none), Pair("B", MacroUse::presence), Pair("C", MacroUse::presence),
                          Pair("D", MacroUse::value), Pair("E", MacroUse::value)));
}

}  // namespace
}  // namespace faultline::trace
