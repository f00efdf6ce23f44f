#include "support/error.hpp"

#include <gtest/gtest.h>

#include "support/wording.hpp"

namespace faultline {
namespace {

TEST(Diagnostics, ShowsTheLineWithACaretAndTheFix) {
  const SourceText source{"features.uvl", "constraints\n    HTTP2 => SSL\n"};
  EXPECT_EQ(render({"unknown feature 'SSL'", "did you mean 'WITH_SSL'?", source.place_at(25, 3)}),
            "features.uvl:2:14: error: unknown feature 'SSL'\n"
            "    2 |     HTTP2 => SSL\n"
            "      |              ^~~ did you mean 'WITH_SSL'?");
}

TEST(Diagnostics, KeepsTheCaretInPlaceAfterTabsAndWideCharacters) {
  const SourceText source{"f", "\té x"};
  EXPECT_EQ(render({"m", "", source.place_at(4)}), "f:1:5: error: m\n    1 |  é x\n      |    ^");
}

TEST(Diagnostics, ShowsOnlyTheNearPartOfALongLine) {
  const SourceText source{"f", std::string(100'000, 'x')};
  EXPECT_LT(render({"m", "", source.place_at(50'000)}).size(), 400U);
}

TEST(Diagnostics, SuggestsOnlyNamesThatAreNear) {
  const std::vector<std::string> known{"WITH_SSL", "command", "list"};
  EXPECT_EQ(did_you_mean("SSL", known), "did you mean 'WITH_SSL'?");
  EXPECT_EQ(did_you_mean("lsit", known), "did you mean 'list'?");
  EXPECT_EQ(did_you_mean("zebra", known, "no idea"), "no idea");
}

TEST(Diagnostics, ChoosesAmongNamesWhateverTheirCase) {
  const std::vector<std::string> known{"random", "split"};
  EXPECT_EQ(choose("strategy", "SPLIT", known), 1U);
  EXPECT_THROW(choose("strategy", "halve", known), InputError);
}

}  // namespace
}  // namespace faultline
