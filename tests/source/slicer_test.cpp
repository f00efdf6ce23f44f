#include "source/slicing/slicer.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <numeric>
#include <sstream>

#include "helpers/scratch.hpp"
#include "model/random.hpp"
#include "source/labelled_program.hpp"
#include "source/slicing/seeds.hpp"

namespace faultline::testing {

using namespace source;
namespace {

std::vector<Bits> slice_each(const Slicer& slicer, std::span<const LineId> seeds, SliceDirection direction) {
  std::vector<Bits> slices;
  slicer.for_each_slice(seeds, direction, [&slices](LineId, const Bits& lines) { slices.push_back(lines); });
  return slices;
}

/// Lines of C that always end, in functions that call only those before them.
class RandomProgram {
 public:
  explicit RandomProgram(std::uint64_t seed) : random_(seed) {
    for (function_ = 0; function_ < 3; ++function_) {
      lines.push_back(fmt::format("static unsigned f{}(unsigned a, unsigned* p) {{", function_));
      lines.emplace_back("unsigned b = 3, c = 5;");
      add_statements(2, false);
      lines.push_back(fmt::format("return {} + K;", variable()));
      lines.emplace_back("}");
    }
  }

  /// In each line, K stands for a number that a test can change.
  std::vector<std::string> lines{"static unsigned g = 1;", "static unsigned h = 2;"};

 private:
  std::string variable() { return std::array{"a", "b", "c", "g", "h", "*p"}[random_.below(6)]; }

  void add_block(const std::string& head, int depth, bool in_loop) {
    lines.push_back(head);
    add_statements(depth - 1, in_loop);
    lines.emplace_back("}");
  }

  void add_statements(int depth, bool in_loop) {
    for (std::size_t left = 1 + random_.below(3); left > 0; --left) {
      const std::string one = variable();
      const std::string other = variable();
      const std::size_t kind = random_.below(8);
      if (kind == 0 && depth > 0) {
        add_block(fmt::format("if (({} + K) & 1) {{", one), depth, in_loop);
      } else if (kind == 1 && depth > 0) {
        add_block(fmt::format("for (unsigned i = 0; i < 2 + K && i < ({} & 7); i++) {{", one), depth, true);
      } else if (kind == 2) {
        lines.push_back(fmt::format("if (({} + K) % 3 == 0) {};", one, in_loop ? "break" : "return " + other));
      } else if (kind < 5 && function_ > 0) {
        lines.push_back(fmt::format("{} = f{}({} + K, &c);", one, random_.below(function_), other));
      } else {
        lines.push_back(fmt::format("{} {}= {} + K;", one, kind == 7 ? "+" : "", other));
      }
    }
  }

  Random random_;
  std::size_t function_ = 0;
};

TEST(Slicer, KeepsEveryLineWhoseChangeAltersTheResultOfACompiledProgram) {
  // One C file holds all the programs. Each is run once for each of its lines, with K being 1 there and 0 elsewhere.
  constexpr std::size_t programs = 60;
  std::string all = "#include <stdio.h>\nstatic int changed;\n#define K (changed == __LINE__)\n";
  std::string driver = "int main(void) {\n";
  std::vector<std::string> texts;
  for (std::size_t number = 0; number < programs; ++number) {
    const std::vector<std::string> lines = RandomProgram(number).lines;
    texts.push_back(fmt::format("{}\nstatic unsigned run(void) {{ unsigned x = 9; return f2(4, &x) + x; }}\n",
                                fmt::join(lines, "\n")));
    for (const char* name : {"f0", "f1", "f2", "g", "h", "run"})
      all += fmt::format("#undef {0}\n#define {0} {0}_{1}\n", name, number);
    all += "#line 1\n" + texts.back();
    driver += fmt::format(R"(for (unsigned line = 0, plain; line <= {1}; line++) {{
      changed = line; g_{0} = 1 + (line == 1); h_{0} = 2 + (line == 2);
      unsigned result = run_{0}();
      if (line == 0) plain = result; else if (result != plain) printf("{0} %u\n", line);
    }})",
                          number, lines.size());
  }
  const Scratch scratch;
  scratch.write("all.c", all + driver + "}\n");
  const Outcome outcome = scratch.shell("cc -w all.c -o all && ./all");
  ASSERT_EQ(outcome.status, 0) << outcome.err;

  std::istringstream influences(outcome.out);
  std::size_t checked = 0;
  for (std::size_t number = 0, line = 0; influences >> number >> line; ++checked) {
    const LabelledProgram code("a.c", texts[number]);
    const Program& program = code.program();
    const LineId result = program.lines_of(program.find_functions("run").at(0)).at(0);
    const LineId cause = program.find_line("a.c", line).value();
    const Slicer slicer(program);
    EXPECT_TRUE(slicer.slice({&result, 1}, SliceDirection::backward).test(cause)) << line << " of\n" << texts[number];
    EXPECT_TRUE(slicer.slice({&cause, 1}, SliceDirection::forward).test(result)) << line << " of\n" << texts[number];
  }
  EXPECT_GT(checked, 2 * programs);
}

TEST(Slicer, GivesTheSameSlicesTogetherAsOneByOne) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const LabelledProgram code("a.c", fmt::format("{}", fmt::join(RandomProgram(seed).lines, "\n")));
    const Slicer slicer(code.program());
    std::vector<LineId> lines(code.program().lines().size());
    std::iota(lines.begin(), lines.end(), 0);
    const std::vector<Bits> backward = slice_each(slicer, lines, SliceDirection::backward);
    const std::vector<Bits> forward = slice_each(slicer, lines, SliceDirection::forward);
    const std::vector<Bits> both = slice_each(slicer, lines, SliceDirection::both);
    for (const LineId line : lines) {
      ASSERT_EQ(backward[line], slicer.slice({&line, 1}, SliceDirection::backward));
      ASSERT_EQ(forward[line], slicer.slice({&line, 1}, SliceDirection::forward));
      ASSERT_EQ(both[line], backward[line] | forward[line]);
      for (const LineId other : lines) ASSERT_EQ(backward[line].test(other), forward[other].test(line));
    }
  }
}

TEST(Slicer, CountsStepsFromLineToLine) {
  const LabelledProgram code("a.c", R"(
    int f(void) {
      int a = 1;         // @a
      int b = g(a + 1);  // @b
      int c = 2;         // @c
      return b;          // @return
    })");
  const LineId seed = code.line("return");
  const std::vector<std::uint32_t> steps = Slicer(code.program()).distances({&seed, 1}, SliceDirection::backward);
  EXPECT_EQ(steps[seed], 0);
  EXPECT_EQ(steps[code.line("b")], 1);
  EXPECT_EQ(steps[code.line("a")], 2);
  EXPECT_EQ(steps[code.line("c")], Slicer::outside);
}

TEST(Seeds, FindUsesDefinitionsAndTheFunctionOfALine) {
  const LabelledProgram code("a.cpp", R"(
    namespace xml {
    int depth = 0;             // @depth
    static int
    copy(int node) {           // @copy
      return node + depth;     // @read
    }
    }
    int f() {
      missing(1);              // @missing
      auto pointer = &missing; // @address
      return xml::copy(2);     // @call
    })");
  const Program& program = code.program();
  EXPECT_EQ(code.labels(uses_of(program, "missing")), "missing address");
  EXPECT_EQ(code.labels(uses_of(program, "copy")), "call");
  EXPECT_EQ(code.labels(uses_of(program, "depth")), "read");
  EXPECT_EQ(code.labels(definitions_of(program, "copy")), "copy");
  EXPECT_EQ(code.labels(definitions_of(program, "depth")), "depth");
  EXPECT_TRUE(definitions_of(program, "missing").empty());
  EXPECT_EQ(program.function_at(program.lines()[code.line("read")]), program.find_functions("xml::copy").at(0));
}

TEST(Seeds, FindTheAssertionsOfATestAndItsHelpers) {
  const LabelledProgram code("ATest.java", R"(package p;
    class ATest {
      void expectOne(int v) {
        assertEquals(1, v);        // @inner
      }
      @Test void judges() {
        int v = make();            // @make
        Assert.assertTrue(v > 0);  // @first
        expectOne(v);              // @helper
        assert v < 9;              // @keyword
      }
      @Test void onlyRuns() {      // @head
        make();                    // @run
      }
    })");
  EXPECT_EQ(code.labels(assertions_of(code.program(), find_tests(code.program()), "p.ATest.judges")),
            "inner first helper keyword");
  EXPECT_EQ(code.labels(assertions_of(code.program(), find_tests(code.program()), "ATest#onlyRuns()")), "head run");
  EXPECT_TRUE(assertions_of(code.program(), find_tests(code.program()), "p.ATest.absent").empty());
}

}  // namespace
}  // namespace faultline::testing
