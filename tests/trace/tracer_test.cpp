#include <fmt/format.h>

#include <csignal>

#include "trace/outside_files.hpp"
#include "traced_project.hpp"

namespace faultline::trace {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

class Tracing : public TracedProject {
 protected:
  void SetUp() override {
    write("a.h", "int b(void);\n");
    write("a.c", "#include <errno.h>\n#include \"a.h\"\nint main(void) { return b() - VALUE; }\n");
    write("b.c", "#include <stddef.h>\nint b(void) { return 7; }\n");
  }

  const Flags value{.compile = {"-DVALUE=7"}};
};

TEST_F(Tracing, RecordsAParallelMakeThatNamesItsOwnCompiler) {
  write("Makefile", "CC = gcc -std=c99\napp: a.o b.o\n\tgcc -o app a.o b.o -lm\n");
  const BuildTrace trace = build("make -j2 && ./app", value);
  ASSERT_THAT(real_names(trace), UnorderedElementsAre("compile a.c", "compile b.c", "link app"));
  const Action& compile = trace.actions[trace.actions[0].output == path("a.o") ? 0 : 1];
  EXPECT_THAT(compile.arguments, ElementsAre("-std=c99", "-c", "-o", "a.o", "a.c"));
  EXPECT_THAT(compile.delivered, ElementsAre("-DVALUE=7"));
  EXPECT_THAT(compile.inputs, IsSupersetOf({path("a.c"), path("a.h"), std::string("/usr/include/errno.h")}));
  EXPECT_EQ(compile.folder, root);
  EXPECT_EQ(compile.tool, std::filesystem::canonical("/usr/bin/gcc"));
  EXPECT_THAT(trace.actions[2].inputs, AllOf(Contains(path("b.o")), Contains(EndsWith("/libm.so.6"))));
  EXPECT_THAT(trace.actions[2].delivered, IsEmpty());
}

TEST_F(Tracing, SeesACompilerUnderAnyOfItsNames) {
  write("wrap/cc", "#!/bin/sh\nexec gcc -O1 \"$@\"\n");
  build("chmod +x wrap/cc && ln -s /usr/bin/gcc mine");
  for (const std::string name : {"/usr/bin/cc", "clang", "gcc-$(gcc -dumpversion)", "$(gcc -dumpmachine)-gcc", "./mine",
                                 "wrap/cc", "env gcc", "echo | xargs gcc"}) {
    EXPECT_THAT(real_names(build(name + " -c a.c", value)), ElementsAre("compile a.c")) << name;
  }
}

TEST_F(Tracing, RecordsOnceBehindCcacheAndAlsoOnAHit) {
  for (const std::string start :
       {"ccache gcc", "ccache gcc", "PATH=/usr/lib/ccache:$PATH gcc", "PATH=/usr/lib/ccache:$PATH ccache gcc"}) {
    const BuildTrace trace = build(start + " -c a.c -o a.o", value);
    ASSERT_EQ(trace.actions.size(), 1) << start;
    EXPECT_THAT(trace.actions[0].launcher, EndsWith("/ccache"));
    EXPECT_EQ(trace.actions[0].tool, std::filesystem::canonical("/usr/bin/gcc"));
    EXPECT_THAT(trace.actions[0].inputs, Contains("/usr/include/errno.h"));
  }
  build("ccache --print-stats | grep -E '_cache_hit\\s+[1-9]'");
  build("ccache gcc -c a.c -o a.o && gcc a.o b.c && ! ./a.out", {.compile = {"-DVALUE=6"}});
}

TEST_F(Tracing, LeavesTheProjectsDependencyFilesAsTheyWouldBe) {
  for (const std::string options : {"-MD", "-MMD -MP", "-MD -MT x -MF a.d", "-Wp,-MD,a.d", "-Wp,-MMD,a.d"}) {
    const std::string command = "gcc -DVALUE -c a.c -o a.o " + options;
    const BuildTrace trace = build(fmt::format("env -i PATH=\"$PATH\" {0} && mv a.d plain && {0}", command));
    ASSERT_EQ(trace.actions.size(), 1) << options;
    EXPECT_EQ(read("a.d"), read("plain")) << options;
    EXPECT_THAT(trace.actions[0].inputs, Contains("/usr/include/errno.h")) << options;
  }
}

TEST_F(Tracing, KnowsWhatAFailedCompileReadAndPrinted) {
  write("bad.c", "#include \"a.h\"\n#include <absent/thing.h>\n");
  for (const std::string compiler : {"gcc", "clang", "gcc -MD"}) {
    const BuildTrace trace = run(compiler + " -c bad.c");
    ASSERT_THAT(real_names(trace), ElementsAre("compile bad.c"));
    const Action& action = trace.actions[0];
    EXPECT_TRUE(outcome.exited_with(1) && action.exit.has_status(1));
    EXPECT_THAT(action.printed, AllOf(HasSubstr("absent/thing.h"), outcome.output));
    EXPECT_THAT(action.inputs, Contains(path("a.h")));
    EXPECT_THAT(action.missing_headers, ElementsAre("absent/thing.h"));
  }
}

TEST_F(Tracing, TakesAMissingSourceForAFailureOfTheBuild) {
  for (const std::string compiler : {"gcc", "clang"}) {
    EXPECT_THAT(real_names(run(compiler + " -c absent.c -o absent.o")), ElementsAre("compile absent.c"));
  }
}

TEST_F(Tracing, FollowsOneCommandThatCompilesSeveralFiles) {
  const BuildTrace linked = build("gcc a.c b.c -o app && ./app", {{"-DVALUE=7"}, {"-lm"}});
  ASSERT_THAT(real_names(linked), ElementsAre("link app"));
  EXPECT_THAT(linked.actions[0].delivered, ElementsAre("-DVALUE=7", "-lm"));
  EXPECT_THAT(linked.actions[0].inputs,
              AllOf(Contains(path("a.h")), Contains(EndsWith("/stddef.h")), Contains(EndsWith("/libc.so.6"))));

  const BuildTrace compiled = build("gcc -c a.c b.c", value);
  ASSERT_THAT(real_names(compiled), ElementsAre("compile a.c", "compile b.c"));
  EXPECT_THAT(compiled.actions[1].arguments, ElementsAre("-c", "b.c"));
  EXPECT_EQ(compiled.actions[1].output, path("b.o"));
}

TEST_F(Tracing, ListsWhatEachLinkerOpened) {
  build("gcc -c a.c && gcc -c b.c && mkdir 'my libs' && ar rcs 'my libs/libb.a' b.o", value);
  for (const std::string linker : {"bfd", "gold", "mold"}) {
    const BuildTrace trace = build("gcc a.o -L'my libs' -lb -fuse-ld=" + linker);
    EXPECT_THAT(trace.actions.at(0).inputs, Contains(path("my libs/libb.a"))) << linker;
  }
}

TEST_F(Tracing, ExpandsResponseFilesAndKeepsOddNames) {
  write("odd $#/h h.h", "");
  write("options", "-c 'b.c' -include \"odd $#/h h.h\" @more");
  write("more", "-o b\\ b.o");
  const Action action = build("gcc @options").actions.at(0);
  EXPECT_THAT(action.arguments, ElementsAre("-c", "b.c", "-include", "odd $#/h h.h", "-o", "b b.o"));
  EXPECT_THAT(action.inputs, IsSupersetOf({path("odd $#/h h.h"), path("options"), path("more")}));
}

TEST_F(Tracing, MarksProbesAndGivesThemNoFlags) {
  const BuildTrace trace =
      run("gcc --version; echo '#include <fenv.h>' | gcc -xc -c - -o x.o; gcc -xc -c /dev/null -o y.o; gcc -c b.c -o "
          "/dev/null; echo oops >conftest.c; gcc -c conftest.c",
          value);
  ASSERT_EQ(trace.actions.size(), 5);
  EXPECT_THAT(real_names(trace), IsEmpty());
  for (const Action& action : trace.actions) EXPECT_THAT(action.delivered, IsEmpty());
  EXPECT_THAT(trace.actions[1].inputs, Contains("/usr/include/fenv.h"));
  EXPECT_THAT(real_names(run("echo oops >try.c; gcc try.c -o try; rm try.c; gcc -E a.c -o a.i", value)), IsEmpty());
  EXPECT_THAT(read("a.i"), HasSubstr("b() - 7"));
}

TEST_F(Tracing, SeesThroughCMakeAndLeavesNothingInItsTree) {
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.16)
    project(p C)
    include(CheckIncludeFile)
    check_include_file(absent.h HAVE_ABSENT)
    set(CMAKE_C_FLAGS "-O1")
    add_library(b STATIC b.c)
    add_executable(app a.c)
    target_link_libraries(app b))");
  const BuildTrace trace = build("cmake -B build -G Ninja && cmake --build build && build/app", value);
  EXPECT_THAT(real_names(trace), UnorderedElementsAre("compile a.c", "compile b.c", "archive libb.a", "link app"));
  EXPECT_THAT(OutsideFiles().of(trace, {root}), Contains("/usr/include/absent.h"));
  build("! grep -rIl -e faultline-stand-in -e libfaultline -e records- build");
}

TEST_F(Tracing, TellsAutoconfsChecksFromItsBuild) {
  write("configure.ac",
        "AC_INIT([p],[1])\nAC_PROG_CC\nAC_CHECK_LIB([absent],[f])\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n");
  write("Makefile.in", "CC = @CC@\nall: b.o\n");
  const BuildTrace trace = build("autoconf && ./configure && make");
  EXPECT_THAT(real_names(trace), ElementsAre("compile b.c"));
  EXPECT_THAT(OutsideFiles().of(trace, {root}), Contains("/usr/lib/libabsent.so"));
}

TEST_F(Tracing, StaysOutOfASanitizedToolThatTheBuildRuns) {
  build("gcc -fsanitize=address a.c b.c -o tool && ASAN_OPTIONS=detect_leaks=0 ./tool", value);
  EXPECT_EQ(outcome.output, "");
}

TEST_F(Tracing, StaysOutOfA32BitToolThatTheBuildRuns) {
  write("tool.c", "void _exit(int);\nvoid _start(void) { _exit(0); }\n");
  run("gcc -m32 -nostdlib tool.c /usr/lib32/libc.so.6 -o tool && env -i ./tool");
  if (!outcome.exited_with(0)) GTEST_SKIP() << "needs a 32-bit C library";
  build("./tool");
  EXPECT_EQ(outcome.output, "");
}

TEST_F(Tracing, PassesOnTheSignalThatKilledATool) {
  const BuildTrace trace = run("cp /bin/sh my-ar && exec ./my-ar -c 'kill -USR1 $$'");
  EXPECT_EQ(trace.actions.at(0).exit, toolchain::Exit::by_signal(SIGUSR1));
  EXPECT_FALSE(outcome.exited_with(128 + SIGUSR1));
}

TEST_F(Tracing, WorksFromAFolderWithASpace) {
  const Tracer other(scratch.path() / "my tools");
  const std::filesystem::path records = scratch.path() / "my records" / "a,b";
  process::run_process({{"gcc", "a.c", "b.c"}, root, other.environment(records, value)});
  EXPECT_THAT(read_trace(records).actions.at(0).inputs, Contains(EndsWith("/libc.so.6")));
}

TEST_F(Tracing, ReadsTheWholeRecordsOfAFileThatWasCutShort) {
  build("gcc -c a.c && gcc -c b.c", value);
  const std::string whole = scratch.read("records-1");
  EXPECT_THAT(real_names(read_trace(scratch.write("cut", whole.substr(0, whole.size() - 3)))),
              ElementsAre("compile a.c"));
  EXPECT_THAT(read_trace(scratch.write("other", "no records at all")).actions, IsEmpty());
}

TEST_F(Tracing, ReplaysWithOtherFlagsAndLeavesTheTreeAlone) {
  const BuildTrace trace = build("gcc -c a.c -o a.o -MD -MF a.d && gcc a.o b.c -Wl,-Map,map,-O1 && rm a.d map", value);
  const std::string object = read("a.o");
  Action compile = trace.actions.at(0);
  compile.delivered = {"-DVALUE=8"};
  const Action again = tracer.replay(compile, scratch.path() / "out/a.o");
  EXPECT_TRUE(again.succeeded() && file_exists(again.output));
  EXPECT_EQ(again.inputs, compile.inputs);
  compile.delivered.clear();
  EXPECT_THAT(tracer.replay(compile, scratch.path() / "out/a.o").printed, HasSubstr("VALUE"));
  EXPECT_TRUE(tracer.replay(trace.actions.at(1), scratch.path() / "out/app").succeeded());
  EXPECT_EQ(read("a.o"), object);
  EXPECT_FALSE(file_exists(path("a.d")) || file_exists(path("map")));
}

TEST_F(Tracing, MergesTheBuildsOfAReusedTree) {
  write("c.c", "int c;\n");
  BuildTrace trace = build("gcc -c a.c b.c c.c && ar rc l.a a.o && ar rc l.a b.o && gcc --version", value);
  trace = merge(std::move(trace), build("rm c.o && gcc -c a.c && ar rc l.a a.o && gcc --version", value));
  EXPECT_THAT(real_names(trace), ElementsAre("compile b.c", "compile a.c", "archive l.a"));
  EXPECT_EQ(trace.actions.size(), 4);
  trace = merge(std::move(trace), build("rm l.a && ar rc l.a a.o"));
  EXPECT_THAT(real_names(trace), ElementsAre("compile a.c", "archive l.a"));
  trace = merge(std::move(trace), build("ar rc l.a b.o"));
  EXPECT_THAT(real_names(trace), ElementsAre("compile b.c", "compile a.c", "archive l.a"));
}

TEST_F(Tracing, ListsTheToolsAndFilesFromOutside) {
  const std::set<std::string> files = OutsideFiles().of(build("/usr/bin/cc a.c b.c", value), {root});
  EXPECT_THAT(files, AllOf(Contains("/usr/bin/cc"), Contains("/usr/include/errno.h"), Contains(EndsWith("/cc1")),
                           Contains(EndsWith("/as")), Contains(EndsWith("/ld")), Contains(EndsWith("/libc.so.6"))));
  EXPECT_THAT(files, Each(Not(HasSubstr(root.string()))));
  EXPECT_TRUE(std::ranges::all_of(files, file_exists));
}

}  // namespace
}  // namespace faultline::trace
