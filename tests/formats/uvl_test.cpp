#include <gmock/gmock.h>

#include "formats/models/model_file.hpp"
#include "helpers/refusal.hpp"
#include "helpers/scratch.hpp"
#include "helpers/small_models.hpp"
#include "model/notation.hpp"

namespace faultline::testing {

using namespace formats;
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class ModelSpelling : public ::testing::Test {
 protected:
  FeatureModel read(const std::string& name, const std::string& text) { return read_model(scratch.write(name, text)); }

  /// With `blank` for each '~'.
  static std::string spaced(const std::string& text, const std::string& blank = "\u00A0") {
    std::string result;
    for (const char letter : text) result += letter == '~' ? blank : std::string(1, letter);
    return result;
  }

  static std::vector<std::string> names(const FeatureModel& model) {
    return selected_names(model, Configuration(Bits(model.size(), true)));
  }

  Scratch scratch;
};

TEST_F(ModelSpelling, UvlTakesTheSpacesOfWebPagesForBlanksOutsideQuotes) {
  const std::string text =
      "features~\n~~R~{abstract~true}\n~ ~ optional\n      A~\n~\n~~~~~~Boolean~\"B~b\"\n~~~~~~Tür\n"
      "constraints\n~~A~=>~\"B~b\"~// why\n";
  for (const char* blank : {"\u00A0", "\u2003", "\u202F", "\u3000"}) {
    const FeatureModel model = read("m.uvl", spaced(text, blank));
    EXPECT_THAT(names(model), ElementsAre("R", "A", spaced("B~b", blank), "Tür"));
    EXPECT_TRUE(model.features()[0].abstract);
    EXPECT_EQ(all_products(model).size(), 6);
  }
}

TEST_F(ModelSpelling, DimacsTakesNoBreakSpacesForBlanks) {
  const FeatureModel model = read("m.dimacs", spaced("c~1~One~\nc~2~Two\np~cnf~2~1\n1~-2~0\n"));
  EXPECT_THAT(names(model), ElementsAre("One", "Two"));
  EXPECT_EQ(all_products(model).size(), 3);
}

TEST_F(ModelSpelling, AnApostropheMayStandInAPlainUvlNameButNotStartIt) {
  const std::string tree = "features\n  R {note 'a, b'}\n    optional\n      A'\n      O'Neil {tags ['x','y']}\n";
  const FeatureModel model = read("m.uvl", tree + "constraints\n  A' => O'Neil\n");
  EXPECT_THAT(names(model), ElementsAre("R", "A'", "O'Neil"));
  EXPECT_EQ(all_products(model).size(), 3);
  EXPECT_THAT(refusal([&] { read("m.uvl", tree + "      'B'\n"); }), HasSubstr("put a name in double quotes"));
}

}  // namespace
}  // namespace faultline::testing
