#include "source/mutation/mutation.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "helpers/scratch.hpp"
#include "source/mutation/mutant_switches.hpp"

namespace faultline::testing {

using namespace source;
namespace {

std::vector<std::string> described_mutations(Language language, std::string_view text) {
  std::vector<std::string> all;
  for (const Mutation& mutation : find_mutations(language, text)) {
    all.push_back(fmt::format("{} {}: {}", mutation.line, mutation.kind, mutation.replacement));
  }
  return all;
}

TEST(Mutation, ChangesOperatorsConditionsConstantsAndStatements) {
  EXPECT_THAT(described_mutations(Language::c, "int f(int a, int* p) {\n  if (p) a += 7;\n  return a - *p << a;\n}\n"),
              ::testing::ElementsAre("2 COI: !(p)", "2 ASR: a -= 7;", "2 SDL: ;", "2 CRP: 8", "3 SOR: (a - *p) >> a",
                                     "3 AOR: a + *p"));
}

TEST(Mutation, LeavesAloneWhatMustBeConstantAndWhatOnlyChecks) {
  EXPECT_THAT(described_mutations(Language::cpp, R"(int global = 1 + 2;
constexpr int twice(int a) { return a * 2; }
int f(int a) {
  static int once = 3;
  int table[4];
  std::array<int, 5> more;
  assert(a > 6);
#if A + 7
  switch (a) { case 8 + 9: return 0; }
#endif
})"),
              ::testing::IsEmpty());
  EXPECT_THAT(described_mutations(Language::java, R"(class A {
  static final int B = 1 + 2;
  String f(int a) {
    String s;
    s = "a" + a;
    switch (a) { case 3: return s; }
    throw new Error(s + 4);
  }
})"),
              ::testing::IsEmpty());
}

/// One mutation of each line, in rounds until all have been tried.
std::vector<std::vector<NumberedMutation>> rounds_of(const std::vector<Mutation>& mutations) {
  std::vector<std::vector<NumberedMutation>> rounds;
  std::map<std::size_t, std::size_t> on_line;
  for (std::size_t number = 0; number < mutations.size(); ++number) {
    const std::size_t round = on_line[mutations[number].line]++;
    rounds.resize(std::max(rounds.size(), round + 1));
    rounds[round].push_back({mutations[number], number});
  }
  return rounds;
}

TEST(Mutation, ASwitchActsAsTheEditWouldAndKeepsEveryLine) {
  const std::string text = R"(#include <stdio.h>
static void f(int a, int* p) {
  if (p) a += *p; else a = -a;
  a = a % 5 * a;
  printf("%d %d\n", a, __LINE__);
}
int main(int n, char** w) { return f(n, &n), f(n << n << n, 0), !w; }
)";
  const Scratch scratch;
  const auto output_of = [&](const std::string& source, const std::string& run) {
    if (!source.empty()) scratch.write("a.c", source);
    const Outcome outcome = scratch.shell((source.empty() ? "" : "cc -std=c89 -pedantic -Werror a.c && ") + run);
    EXPECT_EQ(outcome.err, "");
    return outcome.out;
  };
  const std::string original = output_of(text, "./a.out");
  std::size_t effective = 0;
  for (const std::vector<NumberedMutation>& round : rounds_of(find_mutations(Language::c, text))) {
    EXPECT_EQ(output_of(with_switches(Language::c, text, round), "mv a.out all && ./all"), original);
    for (const auto& [mutation, number] : round) {
      const std::string edited =
          std::string(text).replace(mutation.begin, mutation.original.size(), mutation.replacement);
      if (mutation.kind == "COI") continue;  // follows a null pointer
      const std::string switched = output_of("", switch_variable(number) + "=1 ./all");
      EXPECT_EQ(switched, output_of(edited, "./a.out")) << mutation.replacement;
      effective += switched != original ? 1 : 0;
    }
  }
  EXPECT_GE(effective, 9);
}

}  // namespace
}  // namespace faultline::testing
