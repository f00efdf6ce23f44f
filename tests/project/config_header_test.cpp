#include "project/config_header.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "model/random.hpp"
#include "process/process.hpp"
#include "support/temporary_folder.hpp"
#include "support/text_file.hpp"

namespace faultline::project {
namespace {

TEST(ConfigHeader, TellsOffersFromExamplesAndFromWhatIsDerived) {
  const std::vector<HeaderLine> lines = header_lines(
      "\xEF\xBB\xBF#ifndef CONF_H\n#define CONF_H\n/** Example:\n#define IN_COMMENT\n */\n#define ON\n"
      "// #  define OFF (2) // two\n#if !defined LEVEL || defined __DOXYGEN__\n#define LEVEL 0\n#endif\n"
      "#ifdef ON\n#define DERIVED\n#endif\n#define CALL(x) x\n#endif\n");
  std::string seen;
  for (const HeaderLine& line : lines)
    seen += fmt::format("{} {}={} {:d}{:d}{:d}; ", line.number, line.name, line.value, line.is_active, line.is_default,
                        line.is_conditional);
  EXPECT_EQ(seen, "6 ON= 100; 7 OFF=2 000; 9 LEVEL=0 110; 12 DERIVED= 101; ");
  EXPECT_EQ(lines.at(1).comment, "two");
}

TEST(ConfigHeader, GivesTheCompilerWhatWasAskedAndKeepsItsLines) {
  using Kind = HeaderSetting::Kind;
  // Each form, and what the macro is when on and when off.
  const std::vector<std::array<std::string, 3>> forms{{"#define {}", "", "-"},
                                                      {"//#define {}", "", "-"},
                                                      {"#undef {} /* why */", "", "-"},
                                                      {"/* #undef {} */", "", "-"},
                                                      {"/* #define {} 1 */ /* why */", "1", "-"},
                                                      {"  #  define {} (1) /* one\n two */", "1", "0"},
                                                      {"#define {} \\\n 0", "1", "0"},
                                                      {"#ifndef {0}\n#define {0} 0\n#endif", "1", "0"}};
  Random random(7);
  std::string text = "#pragma once\n";
  std::string checks;
  std::map<std::string, HeaderSetting> settings;
  for (int at = 0; at < 300; ++at) {
    const std::string name = fmt::format("M{}", at);
    const auto& [form, on, off] = forms[random.below(forms.size())];
    text += fmt::format(fmt::runtime(form), name) + (random.below(2) == 0 ? "\n" : "\r\n");
    const std::size_t kind = random.below(4);
    settings[name] = {static_cast<Kind>(kind), "42"};
    const std::string value = std::array<std::string, 4>{on, off, "-", "42"}.at(kind);
    const std::string holds = value == "-"    ? "!defined {0}"
                              : value.empty() ? "defined {0}"
                                              : "defined {0} && {0} == " + value;
    checks += fmt::format(fmt::runtime("#if !(" + holds + ")\n#error {0}\n#endif\n"), name);
  }
  const std::string edited = with_settings(text, settings);
  EXPECT_EQ(std::ranges::count(edited, '\n'), std::ranges::count(text, '\n'));
  EXPECT_EQ(with_settings(text, {}), text);
  const TemporaryFolder folder;
  write_file(folder.path() / "a.c", edited + checks);
  const process::ProcessOutcome outcome = process::run_process({{"cc", "-w", "-fsyntax-only", "a.c"}, folder.path()});
  EXPECT_TRUE(outcome.exited_with(0)) << outcome.output;
}

}  // namespace
}  // namespace faultline::project
