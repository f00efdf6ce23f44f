#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "helpers/scratch.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;

class KconfigTree : public ::testing::Test, public Scratch {
 protected:
  /// Its `oldconfig` reads no Kconfig file, so the text may hold what Kconfiglib alone refuses.
  void init(const std::string& text) const {
    write("project/Kconfig", text);
    write("project/Makefile", "all oldconfig:\n\ttrue\n");
    const Outcome outcome = shell("faultline init project");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }

  [[nodiscard]] std::string products() const {
    return nlohmann::json::parse(shell("faultline model project/features.uvl --count --json").out).at("products");
  }

  /// Expects the line in the .config of the product that selects the feature.
  void expect_line(const std::string& line, const std::string& feature, const std::string& settings = {}) const {
    write("project/Kconfig", "config A\n\tbool \"a\"\nconfig NAME\n\tstring \"name\"\n\tdefault \"box\"\n");
    write("project/Makefile", "all:\n\tgrep -qxF '" + line +
                                  "' .config\noldconfig:\n\t/usr/bin/python3 -c 'import kconfiglib; "
                                  "k = kconfiglib.Kconfig(); k.load_config(); k.write_config()'\n");
    write("project/features.uvl", "features\n  R {abstract}\n    optional\n      \"" + feature + "\"\n");
    write("project/faultline.toml", "[build]\nsystem = 'kconfig'\n" + settings);
    write("selected.txt", feature + '\n');
    const Outcome outcome = shell("faultline run project --config selected.txt");
    EXPECT_EQ(outcome.status, 0) << outcome.err << outcome.out;
  }
};

TEST_F(KconfigTree, MayUseTheAttributesOfCurrentLinuxAndPrintWhileItIsRead) {
  init(
      "$(info,reading)\nconfig MODULES\n\tbool \"modules\"\n\tmodules # the switch\n"
      "config OLD\n\tbool\n\ttransitional\nconfig BUS\n\ttristate \"bus\"\n");
  EXPECT_EQ(products(), "5");
}

TEST_F(KconfigTree, OrdersTheValuesOfATristateInComparisons) {
  init(
      "config MODULES\n\tbool \"modules\"\n\toption modules\nconfig BUS\n\ttristate \"bus\"\n"
      "config HIGH\n\tbool \"high\"\n\tdepends on BUS >= m\nconfig LOW\n\tbool \"low\"\n\tdepends on BUS < y\n");
  // With modules n, m and y leave 2, 4 and 2 products, and without them n and y leave 2 each.
  EXPECT_EQ(products(), "12");
}

TEST_F(KconfigTree, MaySelectOneSymbolFromHundredsOfOthers) {
  std::string text = "config HELPER\n\tbool\n";
  for (int user = 0; user < 600; ++user)
    text += "config U" + std::to_string(user) + "\n\tbool \"u\"\n\tselect HELPER\n";
  init(text);
  EXPECT_THAT(read("project/features.uvl"), HasSubstr("U598 | U599"));
}

TEST_F(KconfigTree, HasWarningsAsErrorsAndSanitizersPinnedOffButNotAProgramNamedTestOrInstall) {
  std::string text = "config HAVE_KASAN\n\tbool\n\tdefault y\n";
  for (const std::string name : {"WERROR", "DEBUG_SANITIZE", "TEST", "INSTALL"})
    text += "config " + name + "\n\tbool \"prompt\"\n";
  text += R"(choice
  prompt "library"
config NO_LIBRARY
  bool "none"
config EFENCE
  bool "Electric Fence"
endchoice
choice
  prompt "no other member"
config KASAN_GENERIC
  bool "generic"
config KASAN_TAGS
  bool "tags"
endchoice
)";
  init(text);
  const auto answer = nlohmann::json::parse(shell("faultline init project --force --json").out);
  std::vector<std::string> pinned;
  for (const auto& pin : answer.at("pinned")) pinned.push_back(pin.at("literal"));
  EXPECT_THAT(pinned, ::testing::ElementsAre("!WERROR", "!DEBUG_SANITIZE", "!EFENCE"));
  EXPECT_TRUE(answer.at("ignored").empty());
}

TEST_F(KconfigTree, TakesItsPrefixFromTheArgumentsOfMake) {
  expect_line("BR_A=y", "A", "arguments = ['CONFIG_=BR_']\n");
}

TEST_F(KconfigTree, GetsTheValueOfAStringInQuotes) { expect_line("CONFIG_NAME=\"crate\"", "NAME=crate"); }

}  // namespace
}  // namespace faultline::testing
