#include <gmock/gmock.h>

#include <set>

#include "formats/models/model_file.hpp"
#include "helpers/places.hpp"
#include "helpers/refusal.hpp"
#include "helpers/scratch.hpp"
#include "helpers/small_models.hpp"
#include "logic/product_count.hpp"
#include "model/notation.hpp"

namespace faultline::testing {

using namespace formats;
namespace {

using ::testing::HasSubstr;
using NamedProducts = std::multiset<std::set<std::string>>;

/// By the names that `original` has too.
NamedProducts named_products(const FeatureModel& model, const FeatureModel& original) {
  NamedProducts products;
  for (const Configuration& product : all_products(model)) {
    std::vector<std::string> names = selected_names(model, product);
    std::erase_if(names, [&](const std::string& name) { return !original.find(name); });
    products.emplace(names.begin(), names.end());
  }
  return products;
}

class Conversion : public ::testing::Test {
 protected:
  FeatureModel through(const std::string& extension, const FeatureModel& model) {
    write_model(scratch.path() / ("m" + extension), model);
    return read_model(scratch.path() / ("m" + extension));
  }
  FeatureModel read(const std::string& name, const std::string& text) { return read_model(scratch.write(name, text)); }
  std::string count(const std::string& name, const std::string& text) {
    return count_products(encode(read(name, text)));
  }

  Scratch scratch;
  const std::vector<std::string> extensions{".uvl", ".xml", ".dimacs", ".sxfm", ".guidsl"};
};

TEST_F(Conversion, KeepsTheProductsOfRandomModelsThroughAnyTwoFormats) {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    const FeatureModel model = round % 10 == 0 ? free_model(3) : random_model(random, 8);
    const NamedProducts products = named_products(model, model);
    for (const std::string& first : extensions) {
      const std::string& second = extensions[random.below(extensions.size())];
      ASSERT_EQ(named_products(through(second, through(first, model)), model), products) << first << second;
    }
  }
}

TEST_F(Conversion, AddsVariablesOnlyForAConstraintTooLargeToMultiplyOut) {
  FeatureModel model = free_model(40);
  std::vector<Formula> pairs;
  for (std::size_t index = 0; index < 40; index += 2)
    pairs.push_back(Formula::of(Interaction{{feature_at(index), true}, {feature_at(index + 1), true}}));
  model.constraints.push_back({Formula::any(pairs)});
  const FeatureModel large = through(".dimacs", model);
  EXPECT_TRUE(large.features().back().abstract);
  EXPECT_EQ(count_products(encode(large)), "1096024843375");  // 4^20 - 3^20
  model.constraints[0].formula.operands.resize(5);
  EXPECT_EQ(through(".dimacs", model).size(), 40);
}

TEST_F(Conversion, WarnsOfNamesThatItHasToChange) {
  std::vector<std::string> warnings;
  write_model(scratch.path() / "m.uvl", read("m.cnf", "c 1 a.b\nc 2 a_b\np cnf 2 1\n1 0\n"),
              [&](const Notice& warning) { warnings.push_back(warning.message); });
  EXPECT_THAT(warnings, ::testing::ElementsAre(HasSubstr("'a.b' to 'a_b_2'")));
  EXPECT_EQ(read_model(scratch.path() / "m.uvl").size(), 2);
}

TEST_F(Conversion, KeepsTheFactsOfPublicModels) {
  SKIP_WITHOUT_SHARED();
  for (const char* name : {"axtls.dimacs", "berkeleydb.xml", "busybox.uvl", "eshop.sxfm", "soletta.xml", "zipme.guidsl",
                           "featureide/attributes.xml", "uvl/cardinality02.uvl", "uvl/imports/Pizzas.uvl"}) {
    const FeatureModel model = read_model(shared() / "models" / name);
    const std::string products = count_products(encode(model));
    for (const std::string& extension : extensions) {
      const FeatureModel copy = through(extension, model);
      EXPECT_EQ(copy.size(), model.size()) << name << extension;
      EXPECT_EQ(count_products(encode(copy)), products) << name << extension;
    }
  }
}

TEST_F(Conversion, ReadsGuidslAsFeatureIdeWritesIt) {
  const std::string grammar =
      "Shop_ : Shop+ :: _Shop ;\nShop : Pay* [Gift] :: Cart | Ship+ :: Ship_ ;\nPay : Card | Cash ;\nShip : Air | Sea "
      ";\n";
  EXPECT_EQ(read("m.m", grammar).size(), 9);
  EXPECT_EQ(count("m.m", grammar), "35");  // (8 + 1) * (3 + 1) - 1
  EXPECT_EQ(count("m.m", grammar + "%%\nchoose1(Card, Cash) and not Ship ;\n##\nGift { hidden }"), "4");
  EXPECT_THAT(refusal([&] { read("m.m", grammar + "%% Gift implies Crad ;"); }),
              HasSubstr("m.m:5:17: error: unknown feature"));
}

TEST_F(Conversion, ReadsPictParametersAsAlternatives) {
  const std::string parameters =
      "# disks\nFile system: FAT, FAT32 | F32, NTFS (10)\nSize: 10, 5000, 40000\nSpare: <Size>\n{ Size, Spare } @ 2\n";
  EXPECT_TRUE(read("m.pict", parameters).find("File system=NTFS"));
  EXPECT_EQ(count("m.pict", parameters), "27");
  EXPECT_EQ(count("m.pict", parameters + "if [file system] LIKE \"fat*\"\nthen [Size] <= 5000 else [Size] IN {10};"),
            "15");
  EXPECT_EQ(count("m.pict", parameters + "[Size] < [Spare] AND NOT ([File system] <> \"FAT\");"), "3");
  EXPECT_EQ(count("m.pict", "A: ~-1, 0, 1\nB: ~-1, 0, 1\n"), "8");
  EXPECT_THAT(refusal([&] { read("m.pict", parameters + "[Sise] = 10;"); }), HasSubstr("did you mean 'Size'?"));
  EXPECT_THAT(refusal([&] { read("m.pict", parameters + "[Size] = \"10\";"); }), HasSubstr("values are numbers"));
}

TEST_F(Conversion, SpellsOutTheFiniteLevelsOfUvl) {
  const std::string tree =
      "features\n R\n  optional\n   A {Cost 0.1}\n   B {Cost 0.2}\n    optional\n     C {Cost 4}\nconstraints\n ";
  for (const auto& [arithmetic, boolean] : {std::pair{"sum(Cost) == 0.3", "A & B & !C"},
                                            {"sum(B, Cost) > 0.2", "C"},
                                            {"avg(Cost) < 1", "(A | B) & !C"},
                                            {"A => (B.Cost + C.Cost) * 2 >= 8 | !B", "A => C | !B"},
                                            {"(ceil(A.Cost) - 1 != 0)", "!A"},
                                            {"C.Cost / A.Cost <= 0", "A & !C"}}) {
    EXPECT_EQ(all_products(read("m.uvl", tree + arithmetic)), all_products(read("m.uvl", tree + boolean)))
        << arithmetic;
  }
  EXPECT_EQ(count("m.uvl", "features\n A cardinality [2..3]\n  alternative\n   B\n   C\n"), "12");
  EXPECT_THAT(refusal([&] { read("m.uvl", "features\n A cardinality [1..*]\n"); }), HasSubstr("is not finite"));
  EXPECT_THAT(refusal([&] { read("m.uvl", tree + "sum(Cots) < 1"); }), HasSubstr("no feature has a number 'Cots'"));
}

}  // namespace
}  // namespace faultline::testing
