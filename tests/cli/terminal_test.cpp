#include <gmock/gmock.h>

#include "cli/hunted_project.hpp"

namespace faultline::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class Terminal : public ::testing::Test, public HuntedProject {
 protected:
  Terminal() { commands("! on A || { echo 'a.c:1:1: error: no'; exit 1; }"); }

  /// What a hunt shows on a pseudo-terminal.
  [[nodiscard]] std::string screen(const std::string& variables) const {
    return shell("env -u NO_COLOR " + variables + " script -qec 'faultline hunt project -j 1 --fresh' /dev/null").out;
  }
};

TEST_F(Terminal, ShowsTheTimeRemainingInColourAndErasesIt) {
  const std::string shown = screen("TERM=xterm");
  EXPECT_THAT(shown, ContainsRegex("\\] 1 of [0-9]+ done, about [0-9]+ s left\r\x1b\\[K"));
  EXPECT_THAT(shown, Not(ContainsRegex("left[^\r]")));
  EXPECT_THAT(shown, HasSubstr("\x1b[31mFault 1 of 1"));
}

TEST_F(Terminal, KeepsToNoColorAndToADumbTerminal) {
  const std::string plain = screen("TERM=xterm NO_COLOR=1");
  EXPECT_THAT(plain, HasSubstr(" left"));
  EXPECT_THAT(plain, Not(ContainsRegex("\x1b\\[[0-9]+m")));
  EXPECT_THAT(screen("TERM=dumb"), Not(HasSubstr("\x1b")));
}

TEST_F(Terminal, GivesALogPlainLinesWithTheTimeRemaining) {
  commands("cd \"$FAULTLINE_SOURCE/..\"; echo >>builds; [ $(wc -l <builds) != 2 ] || sleep 5");
  const Outcome outcome = shell("TERM=xterm faultline hunt project -j 1");
  EXPECT_THAT(outcome.err, ContainsRegex("\n1 of [0-9]+ done, about [0-9]+ (s|min) left\n"));
  EXPECT_THAT(outcome.err + outcome.out, Not(ContainsRegex("[\r\x1b]")));
}

}  // namespace
}  // namespace faultline::testing
