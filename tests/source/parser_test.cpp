#include "source/parsing/parser.hpp"

#include <gmock/gmock.h>

#include "helpers/scratch.hpp"
#include "model/random.hpp"
#include "source/labelled_program.hpp"
#include "source/slicing/seeds.hpp"

namespace faultline::testing {

using namespace source;
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t done = 0; done < times; ++done) all += text;
  return all;
}

std::vector<std::string> places(const Program& program, const std::vector<std::size_t>& lines) {
  std::vector<std::string> found;
  found.reserve(lines.size());
  for (const std::size_t id : lines) {
    found.push_back(program.files()[program.lines()[id].file] + ':' + std::to_string(program.lines()[id].line));
  }
  return found;
}

TEST(SourceParser, ParsesEqualTextsOnceWhateverTheirNames) {
  SourceParser parser({});
  const ParsedSource one = parser.parse({"p1/A.java", "class A { int x; }"});
  const ParsedSource same = parser.parse({"p2/A.java", "class A { int x; }"});
  EXPECT_EQ(one.unit, same.unit);
  EXPECT_NE(one.unit, parser.parse({"p3/A.java", "class A { int y; }"}).unit);
  EXPECT_THAT(Program({&same, 1}).files(), ElementsAre("p2/A.java"));
  EXPECT_EQ(parser.parse({"notes.txt", "class A {}"}).unit, nullptr);
}

TEST(SourceParser, WarnsOfASyntaxErrorAndKeepsTheRest) {
  const LabelledProgram code("A.java", R"(class A {
      int x;
      void set() { x = 1; }     // @set
      void broken() { int = = 3; }
      int get() { return x; }   // @get
    })");
  ASSERT_EQ(code.warnings().size(), 1);
  EXPECT_EQ(code.warnings()[0].place.file, "A.java");
  EXPECT_EQ(code.warnings()[0].place.line, 4);
  EXPECT_EQ(code.backward("get"), "set get");
}

TEST(SourceParser, MakesAProgramOfAnyDamagedText) {
  const std::vector<SourceText> texts{
      {"A.java",
       R"(package p; @X class A extends B implements C { enum E { X(1) { int g() { return 1; } } } static { h(); }
        A(int... v) { super(v); } @Test int f(A a) { l: for (int i : a.v) { try (R r = o()) { switch (i) { case 1 -> { break l; }
        default -> throw new E(); } } catch (E | F e) { continue; } finally { g(x -> A::f, new C() { void r() { a.x++; } }); } }
        do { assert a instanceof B b; } while (p ? q : r[0]); return (int) a.f(this).y; } })"},
      {"a.cpp",
       "#define M(x) g(x)\nnamespace n { template <class T> struct S : public B<T> { S() : v{1} {} ~S() {} int v = 0; "
       "};\n"
       "typedef struct { int (*f)(int); } T; using U = T; enum { K = 1 }; } TEST(S, t) { auto [a, b] = "
       "make_unique<S>(1);\n"
       "#if A\nswitch (int k = *p) { case 1: goto x; default: x: T t = {.f = g}; }\n#else\n"
       "try { [&](int i) { return t.f(i); }(1); } catch (...) {}\n#endif\n} TEST_CASE(\"c\") { n::S<int> s(a, b); }"}};
  Random random(default_seed);
  for (int round = 0; round < 300; ++round) {
    SourceText damaged = texts[round % texts.size()];
    for (int cut = 0; cut < 3; ++cut) damaged.text.erase(random.below(damaged.text.size()), random.below(12));
    const Program program(std::vector{SourceParser({}).parse(damaged)});
    const Slicer slicer(program);
    for (const SourceTest& test : find_tests(program)) {
      const std::vector<LineId> seeds = assertions_of(program, test);
      EXPECT_GE(slicer.slice(seeds, SliceDirection::both).count(), seeds.size()) << damaged.text;
    }
  }
}

TEST(SourceParser, ReadsWindowsLineEndsAndAByteOrderMarkAlike) {
  const LabelledProgram code("a.c", "\xEF\xBB\xBFint f(void) {\r\n  int x = 1;\r\n  return x;\r\n}\r\n");
  EXPECT_TRUE(code.warnings().empty());
  const LineId last = code.program().find_line("a.c", 3).value();
  EXPECT_THAT(places(code.program(), Slicer(code.program()).slice({&last, 1}, SliceDirection::backward).indexes()),
              ElementsAre("a.c:1", "a.c:2", "a.c:3"));
}

TEST(SourceParser, LeavesOutCodeThatIsNestedTooDeeply) {
  const LabelledProgram code("a.c", "int deep(int x) { return " + repeated("(", 3000) + "x" + repeated(")", 3000) +
                                        "; }\nint plain(void) { return deep(1); }");
  ASSERT_EQ(code.warnings().size(), 1);
  EXPECT_THAT(code.warnings()[0].message, HasSubstr("nested"));
  EXPECT_EQ(code.callees("plain"), "deep");
}

TEST(SourceParser, DoesNotCountLongChainsAsNesting) {
  const LabelledProgram code("a.c", "int f(int x) {\nint y = 1; // @y\n" + repeated("if (x) x++; else ", 1200) +
                                        "x = y" + repeated(" + 1", 1200) + ";\nreturn x; // @return\n}");
  EXPECT_TRUE(code.warnings().empty());
  EXPECT_EQ(code.backward("return"), "y return");
}

TEST(PreprocessedSource, MapsBackToTheLinesOfOneConfiguration) {
  const Scratch scratch;
  scratch.write("limit.h", "static inline int limit(void) {\n  return 8;\n}\n");
  scratch.write("other.c", "#include \"limit.h\"\nint other(void) { return limit(); }\n");
  scratch.write("main.c", R"(#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include "limit.h"
typedef void* (__attribute__((alloc_size(1))) *allocator)(size_t);
int first(va_list list) { return va_arg(list, unsigned int); }
void test_size(void) {
#ifdef BIG
  int size = limit();
#else
  int size = 1;
#endif
  char* name = NULL;
  assert(size == 8);
}
)");
  std::vector<Notice> warnings;
  SourceParser parser([&warnings](const Notice& warning) { warnings.push_back(warning); });
  const Program program(std::vector{parser.parse_preprocessed({"main.c", scratch.shell("cc -E -DBIG main.c").out}),
                                    parser.parse_preprocessed({"other.c", scratch.shell("cc -E other.c").out})});
  EXPECT_TRUE(warnings.empty());
  EXPECT_THAT(program.files(), ElementsAre("main.c", "limit.h", "other.c"));
  EXPECT_EQ(program.find_functions("limit").size(), 1);
  EXPECT_TRUE(program.find_line("main.c", 13));
  EXPECT_FALSE(program.find_line("main.c", 11));
  const Bits slice =
      Slicer(program).slice(assertions_of(program, find_tests(program), "test_size"), SliceDirection::backward);
  EXPECT_THAT(places(program, slice.indexes()),
              ElementsAre("main.c:7", "main.c:9", "main.c:14", "limit.h:1", "limit.h:2"));
}

TEST(PreprocessedSource, LetsTheCallerRenameAndDropFiles) {
  const MappedText mapped = follow_line_markers(
      "# 1 \"/src/a \\\"b\\\".c\"\none\n# 7 \"/build/config.h\" 1\ntwo\n#line 9 \"/src/c.h\"\n\nthree\n",
      [](const std::string& name) -> std::optional<std::string> {
        if (name.starts_with("/src/")) return name.substr(5);
        return std::nullopt;
      });
  EXPECT_EQ(mapped.text, "one\nthree\n");
  EXPECT_THAT(mapped.files, ElementsAre("", "a \"b\".c", "c.h"));
  EXPECT_THAT(mapped.origins, ElementsAre(SourceLine{1, 1}, SourceLine{2, 10}));
}

TEST(Program, TakesAPathFromElsewhereForTheLongestFileInWhichItEnds) {
  SourceParser parser([](const Notice&) {});
  const Program program(std::vector{parser.parse({"util.c", "int a;"}), parser.parse({"lib/util.c", "int b;"})});
  EXPECT_EQ(program.find_file("/ci/lib/util.c"), 1);
  EXPECT_EQ(program.find_file("/ci/util.c"), 0);
}

}  // namespace
}  // namespace faultline::testing
