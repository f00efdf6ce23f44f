// Changes small C projects at random, and compares `--since` and `mend` with builds of every product.

#include <gtest/gtest.h>

#include "cli/random_project.hpp"
#include "support/line_diff.hpp"
#include "support/pattern.hpp"

namespace faultline::testing {
namespace {

using Errors = std::set<std::string>;

class RandomChanges : public ::testing::TestWithParam<int>, public RandomProjectFolder {
 protected:
  /// Gives a guard another's test, or drops a line of code.
  void change_a_line(const std::string& file) {
    const std::string text = read(file);
    std::vector<std::string_view> lines = lines_with_ends(text);
    std::vector<std::size_t> guards;
    for (std::size_t at = 0; at < lines.size(); ++at) {
      if (lines[at].starts_with("#if ")) guards.push_back(at);
    }
    if (guards.empty()) return;
    const std::size_t chosen = guards[random_.below(guards.size())];
    const std::string other = fmt::format("#if {}defined({})\n", random_.chance(0.3) ? "!" : "",
                                          scan_options[random_.below(scan_options.size())]);
    if (random_.chance(0.2)) {
      lines[chosen + 1] = "";
    } else {
      lines[chosen] = random_.chance(0.5) ? other : lines[guards[random_.below(guards.size())]];
    }
    write(file, fmt::to_string(fmt::join(lines, "")));
  }

  /// Without their places. A product that is refused has no other error.
  std::vector<Errors> errors_of_all() {
    static const Pattern error(
        R"((?m)(?:(\w+\.[ch]):\d+:\d+: (error: .*?)(?:;.*| \(.*)?|((?:undefined reference|multiple definition) \w+ \S+').*)$)");
    std::vector<Errors> all;
    for (unsigned product = 0; product < 1U << scan_options.size(); ++product) {
      const std::string printed = build(product).err;
      Errors& errors = all.emplace_back();
      for (const Pattern::Match& match : error.find_all(printed))
        errors.insert(fmt::format("{} {}{}", match[1], match[2], match[3]));
      if (printed.find("#error") != std::string::npos) errors = {"refused"};
    }
    return all;
  }

  nlohmann::json answer_to(const std::string& command) { return nlohmann::json::parse((last_ = shell(command)).out); }

  Random random_{static_cast<std::uint64_t>(GetParam()) + 1000};
  Outcome last_;
};

TEST_P(RandomChanges, SinceFindsEveryProductThatTheyBreakAndBlamesThemForNoOther) {
  write_project(RandomProject(GetParam()));
  ASSERT_EQ(
      shell("cd project && git init -q && git add . && git -c user.name=t -c user.email=t@example.org commit -qm base")
          .status,
      0);
  const std::vector<Errors> before = errors_of_all();
  for (int change = 0; change < 2; ++change)
    change_a_line(random_.chance(0.4) ? "project/all.h" : fmt::format("project/part{}.c", random_.below(3)));
  const std::vector<Errors> after = errors_of_all();
  const nlohmann::json result = answer_to("faultline scan project --since HEAD --json -j1");
  const std::string story = shell("git -C project diff").out + last_.err;

  std::vector<bool> has_news;
  for (unsigned product = 0; product < after.size(); ++product) {
    has_news.push_back(!after[product].contains("refused") && !std::ranges::includes(before[product], after[product]));
    const auto blames_them = [&](const nlohmann::json& fault) {
      return fault["new"] == true && has_interaction(product, fault["interaction"]);
    };
    // A product that failed before may owe a further error to the old one.
    EXPECT_TRUE(!has_news.back() || !before[product].empty() || std::ranges::any_of(result["faults"], blames_them))
        << product << '\n'
        << story;
  }
  for (const nlohmann::json& fault : result["faults"]) {
    bool is_new = false;
    for (unsigned product = 0; product < after.size(); ++product)
      is_new |= has_news[product] && has_interaction(product, fault["interaction"]);
    EXPECT_TRUE(fault["new"] == false || is_new) << fault << '\n' << story;
  }
}

TEST_P(RandomChanges, SinceFindsEveryFaultThatOnlyTheLaterScanHas) {
  write_project(RandomProject(GetParam() + 500));
  ASSERT_EQ(
      shell("cd project && git init -q && git add . && git -c user.name=t -c user.email=t@example.org commit -qm base")
          .status,
      0);
  const nlohmann::json before = answer_to("faultline scan project --json -j1 --state before")["faults"];
  change_a_line(random_.chance(0.4) ? "project/all.h" : fmt::format("project/part{}.c", random_.below(3)));
  const nlohmann::json after = answer_to("faultline scan project --json -j1 --state after");
  const nlohmann::json found = answer_to("faultline scan project --since HEAD --json -j1")["faults"];
  const auto any_holds = [](const nlohmann::json& findings, unsigned product, bool only_new = false) {
    return std::ranges::any_of(findings, [&](const nlohmann::json& finding) {
      return has_interaction(product, finding["interaction"]) && (!only_new || finding["new"] == true);
    });
  };
  for (unsigned product = 0; product < 1U << scan_options.size(); ++product) {
    if (!any_holds(after["faults"], product) || any_holds(before, product) ||
        any_holds(after["missing_constraints"], product))
      continue;
    EXPECT_TRUE(any_holds(found, product, true)) << product << '\n' << shell("git -C project diff").out << last_.err;
  }
}

TEST_P(RandomChanges, APatchMendsItsFaultAndBreaksNoProduct) {
  write_project(RandomProject(GetParam()));
  const nlohmann::json faults = answer_to("faultline scan project --json -j1")["faults"];
  const nlohmann::json patches =
      faults.empty() ? faults : answer_to("faultline mend project --fault 1 --json")["patches"];
  if (patches.empty()) GTEST_SKIP() << "this seed has no fault with a patch";
  const std::vector<Errors> before = errors_of_all();
  write("best.diff", patches[0]["diff"].get<std::string>());
  ASSERT_EQ(shell("patch -d project -p1 <best.diff").status, 0);
  const std::vector<Errors> after = errors_of_all();
  for (unsigned product = 0; product < after.size(); ++product) {
    const auto holds = [&](const nlohmann::json& fault) { return has_interaction(product, fault["interaction"]); };
    const auto is_other = [&](const nlohmann::json& fault) { return holds(fault) && fault["cause"] != 1; };
    if (std::ranges::any_of(faults, is_other) || before[product].contains("refused")) continue;
    const bool is_refused = patches[0]["kind"] == "rule" && std::ranges::any_of(faults, holds);
    EXPECT_EQ(after[product], is_refused ? Errors{"refused"} : Errors()) << product << '\n' << read("best.diff");
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomChanges, ::testing::Range(0, scan_seeds()));

}  // namespace
}  // namespace faultline::testing
