#include <gtest/gtest.h>

#include "helpers/small_models.hpp"
#include "model/random.hpp"
#include "scanning/learning/templates.hpp"

namespace faultline::testing {
namespace {

using scanning::Surveys;

class Learning : public ::testing::Test {
 protected:
  void survey(std::size_t count, std::uint64_t seed) {
    Random random(seed);
    products_.assign(count, Configuration(model_.size()));
    for (Configuration& product : products_) {
      for (std::size_t at = 0; at < model_.size(); ++at) product.set({feature_at(at), random.chance(0.5)});
    }
  }

  [[nodiscard]] scanning::Rule learn(Condition truth, std::string_view about = {}) const {
    Surveys with = 0;
    for (std::size_t at = 0; at < products_.size(); ++at) with |= Surveys{truth.holds_in(products_[at])} << at;
    return scanning::RuleLearner(model_, products_, lines_).explain(with, (Surveys{1} << products_.size()) - 1, about);
  }

  [[nodiscard]] scanning::Template learn_file(const std::function<std::string(const Configuration&)>& generate) const {
    scanning::Versions versions;
    for (const Configuration& product : products_) versions.emplace_back(scanning::parts_of_file(generate(product)));
    return scanning::learn_template(versions, {model_, products_, lines_});
  }

  [[nodiscard]] Condition where(const std::string& text) const { return Condition::of(literals(model_, text)); }

  ConditionScope scope_;
  FeatureModel model_ = free_model(12);
  Sample products_;
  scanning::BuildLines lines_;
};

TEST_F(Learning, FindsLiteralsConjunctionsAndDisjunctions) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    survey(48, seed);
    for (const Condition truth : {where("!F3"), where("F1 !F7"), where("F2") | where("F5")}) {
      EXPECT_EQ(learn(truth).where, truth) << seed;
      EXPECT_TRUE(learn(truth).is_trusted) << seed;
    }
  }
}

TEST_F(Learning, PrefersTheValuesOfTheOptionThatAMacroNamesToOneLiteralThatFitsByChance) {
  model_ = {};
  for (const char* name : {"TOOLS", "P_CONTEXT_BYTES=0", "P_CONTEXT_BYTES=1"}) model_.add({name});
  products_ = {selecting(model_, "TOOLS"), selecting(model_, "P_CONTEXT_BYTES=0"),
               selecting(model_, "P_CONTEXT_BYTES=1")};
  const Condition usual = where("!P_CONTEXT_BYTES=0 !P_CONTEXT_BYTES=1");
  EXPECT_EQ(learn(usual, "#define XML_CONTEXT_BYTES 1024").where, usual);
}

TEST_F(Learning, TakesTheDependenciesOfAKconfigStringAsAHint) {
  scanning::add_kconfig_lines("config CHARSET\n\tstring \"c\"\n\tdepends on F4 || F5\n", lines_);
  products_ = {selecting(model_, "F4 F9"), selecting(model_, "F5 F9"), selecting(model_, "")};
  EXPECT_EQ(learn(where("F4") | where("F5"), "#define CONFIG_CHARSET \"a\"").where, where("F4") | where("F5"));
}

TEST_F(Learning, TakesTheConditionsAroundAFlagAsAHint) {
  scanning::add_build_lines("if(F4)\nif(F9)\nset(FLAGS \"${FLAGS} -Wno-error=cpp\")\nendif()\nendif()\n", lines_);
  products_ = {selecting(model_, "F2 F4 F9"), selecting(model_, "F4"), selecting(model_, "F9")};
  EXPECT_EQ(learn(where("F4 F9"), "-Wno-error=cpp").where, where("F4 F9"));
  EXPECT_EQ(learn(where("F4 F9"), "-Wall").where, where("F2"));
}

TEST_F(Learning, LetsNamesDecideAndOtherwiseNamesTheRival) {
  products_ = {selecting(model_, "F4 F9"), selecting(model_, "")};
  const scanning::Rule named = learn(where("F9"), "#define ENABLE_F9 1");
  EXPECT_EQ(named.where, where("F9"));
  EXPECT_TRUE(named.rival.is_never());
  const scanning::Rule unnamed = learn(where("F9"));
  EXPECT_EQ((std::set{unnamed.where, unnamed.rival}), (std::set{where("F4"), where("F9")}));
}

TEST_F(Learning, TakesAHintFromTheConditionsInTheBuildsFiles) {
  products_ = {selecting(model_, "F1 F2 F3 F4 F5"), selecting(model_, "F1 F3"), selecting(model_, "F2 F4"),
               selecting(model_, "F5")};
  scanning::add_build_lines("if(F5)\nendif()\nif(F3)\n  if(F4)\n    set(HAVE_CACHE 1)\n  endif()\nendif()\n", lines_);
  EXPECT_EQ(learn(where("F3 F4"), "#define HAVE_CACHE").where, where("F3 F4"));
}

TEST_F(Learning, TakesEachLineThatNamesAUnitForAReasonToCompileIt) {
  survey(12, 1);
  scanning::add_build_lines(
      "SHARED := \\\n  hash.o \\\n  list.o\nlib-$(CONFIG_F1) += $(SHARED)\nlib-$(CONFIG_F2) += hash.o\n"
      "lib-$(CONFIG_F3) += f4.o hash.o\n# lib-$(CONFIG_F4) += hash.o\n"
      "ifneq ($(CONFIG_F5),y)\nlib-$(CONFIG_F6) += hash.o\nendif\n",
      lines_);
  products_.push_back(selecting(model_, ""));
  const Condition truth = where("F1") | where("F2") | where("F3") | where("!F5 F6");
  Surveys with = 0;
  for (std::size_t at = 0; at < products_.size(); ++at) with |= Surveys{truth.holds_in(products_[at])} << at;
  const scanning::RuleLearner learner(model_, products_, lines_);
  EXPECT_EQ(learner.explain_unit(with, (Surveys{1} << products_.size()) - 1, "hash").where, truth);
}

TEST_F(Learning, RebuildsAGeneratedHeaderForProductsThatWereNotSurveyed) {
  const auto generate = [](const Configuration& product) {
    const auto on = [&](std::size_t at) { return product.selects(feature_at(at)); };
    return std::string("#ifndef CONFIG_H\n#define CONFIG_H\n") + (on(0) ? "#define A 1\n" : "/* #undef A */\n") +
           (on(1) ? "#if 1\n" : "#if 0\n") + "#define B\n#endif\n" + (on(2) ? "#if 1\n" : "#if 0\n") +
           "#define C\n#endif\n" + (on(3) ? "#define D 1\n" : "#define D 0\n") + "#endif\n";
  };
  survey(16, 1);
  const scanning::Template header = learn_file(generate);
  EXPECT_FALSE(header.is_irregular());
  survey(40, 2);
  for (const Configuration& product : products_)
    EXPECT_EQ(header.parts_in(product), scanning::parts_of_file(generate(product)));
}

TEST_F(Learning, TrustsNoRuleForACount) {
  survey(24, 1);
  EXPECT_TRUE(learn_file([](const Configuration& product) {
                return "#define N " + std::to_string(product.bits().count());
              }).is_irregular());
}

}  // namespace
}  // namespace faultline::testing
