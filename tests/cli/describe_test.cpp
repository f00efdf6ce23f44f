#include <gmock/gmock.h>

#include <regex>

#include "helpers/scratch.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Describe : public ::testing::Test, public Scratch {
 protected:
  [[nodiscard]] static std::vector<std::string> matches_in(const std::string& text, const char* pattern) {
    const std::regex expression(pattern);
    return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
  }

  /// The help of every command, by its words.
  void collect_help(const std::string& command, std::map<std::string, std::string>& all) const {
    const std::string help = all[command] = shell(command + " --help").out;
    const std::string subcommands = help.substr(std::min(help.find("Subcommands:"), help.size()));
    for (const std::string& name : matches_in(subcommands.substr(0, subcommands.find("\n\n")), "\n  ([a-z-]+) "))
      collect_help((command + ' ').append(name), all);
  }

  /// What bash offers for the last word.
  [[nodiscard]] std::string bash_offers(const std::string& words) const {
    return shell("source completion.bash; COMP_WORDS=(" + words +
                 "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _faultline; printf '%s ' \"${COMPREPLY[@]}\"")
        .out;
  }
};

TEST_F(Describe, EveryCommandHasAnExampleAndIsInTheManualAndTheCompletions) {
  std::map<std::string, std::string> helps;
  collect_help("faultline", helps);
  ASSERT_TRUE(helps.contains("faultline fts draw"));
  const Outcome manual = shell("faultline describe man | groff -man -ww -Tascii -P-cbou -rLL=300n");
  EXPECT_EQ(manual.err, "");
  ASSERT_EQ(shell("faultline describe bash >completion.bash").status, 0);
  for (const auto& [command, help] : helps) {
    const std::vector<std::string> example = matches_in(help, "Example:\n  (.*faultline .*)");
    ASSERT_EQ(example.size(), 1U) << command;
    if (command == "faultline") continue;
    EXPECT_THAT(example[0], HasSubstr(command));
    EXPECT_THAT(manual.out, HasSubstr(example[0]));
    const std::string offered = bash_offers(command + " --");
    for (const std::string& option : matches_in(help, "\n  (?:-.,)?(--[a-z-]+)")) {
      EXPECT_THAT(manual.out, HasSubstr(option));
      EXPECT_THAT(offered, HasSubstr(option + ' ')) << command;
    }
  }
}

TEST_F(Describe, BashCompletesCommandsAndTheirOwnOptions) {
  shell("faultline describe bash >completion.bash");
  EXPECT_EQ(bash_offers("faultline hu"), "hunt ");
  EXPECT_EQ(bash_offers("faultline fts dr"), "draw ");
  EXPECT_EQ(bash_offers("faultline hunt model --sha"), "--shard ");
  EXPECT_THAT(bash_offers("faultline model --"), Not(HasSubstr("--shard")));
  EXPECT_EQ(bash_offers("faultline hunt --jobs --"), " ");
}

TEST_F(Describe, ZshCompletesCommandsOptionsAndFolders) {
  write("somewhere/file", "");
  write("something.txt", "");
  // A real line editor, in which `faultline` only writes down its arguments.
  write("type.zsh", R"(
    zmodload zsh/zpty
    zpty editor zsh -f -i
    zpty -w editor 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; faultline() { echo $* >>typed }'
    zpty -w editor $'faultline hu\t--fail-f\t--state some\t'
    zpty -w editor $'faultline fts dr\t--tes\tsomet\t'
    zpty -w editor exit
    while zpty -r editor; do :; done)");
  const Outcome outcome = shell("faultline describe zsh >_faultline; TERM=xterm timeout 120 zsh -f type.zsh");
  EXPECT_EQ(read("typed"), "hunt --fail-fast --state somewhere\nfts draw --tests=something.txt\n") << outcome.out;
}

}  // namespace
}  // namespace faultline::testing
