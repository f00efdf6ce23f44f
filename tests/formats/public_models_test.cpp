#include <gmock/gmock.h>

#include <algorithm>

#include "formats/csv_table.hpp"
#include "formats/models/model_file.hpp"
#include "helpers/places.hpp"
#include "helpers/refusal.hpp"
#include "logic/analysis.hpp"
#include "logic/product_count.hpp"
#include "logic/solver.hpp"

namespace faultline::testing {

using namespace formats;
namespace {

FeatureModel public_model(const std::string& name) { return read_model(shared() / "models" / name); }

/// The same formula over the features of another model that have the same names.
Clause renamed(const Clause& clause, const FeatureModel& from, const FeatureModel& to) {
  Clause result;
  result.reserve(clause.size());
  for (const Literal literal : clause)
    result.emplace_back(to.require(from[literal.feature()].name), literal.selected());
  return result;
}

/// `clauses` must need no auxiliary variables, as DIMACS does not.
bool products_are_among(const FeatureModel& model, const FeatureModel& clauses) {
  Solver solver(encode(model));
  return std::ranges::none_of(encode(clauses).clauses, [&](const Clause& clause) {
    return solver.solve(negated(renamed(clause, clauses, model)));
  });
}

TEST(PublicModels, GiveThePublishedFacts) {
  SKIP_WITHOUT_SHARED();
  const CsvTable facts = read_csv(shared() / "models/facts.csv");
  ASSERT_GT(facts.size(), 40);
  for (std::size_t index = 0; index < facts.size(); ++index) {
    const CsvRow row = facts.row(index);
    const auto fact = [&](std::string_view name) { return row[facts.require_column(name)].text; };
    SCOPED_TRACE(fact("file"));
    const FeatureModel model = public_model(fact("file"));
    const Cnf cnf = encode(model);
    const Analysis analysis = analyze(cnf);
    EXPECT_EQ(std::to_string(model.size()), fact("features"));
    EXPECT_EQ(std::to_string(std::ranges::count_if(model.features(), &Feature::abstract)), fact("abstract"));
    EXPECT_EQ(analysis.is_void ? "" : std::to_string(analysis.core.size()), fact("core"));
    EXPECT_EQ(analysis.is_void ? "" : std::to_string(analysis.dead.size()), fact("dead"));
    if (!fact("products").empty()) {
      EXPECT_EQ(count_products(cnf), fact("products"));
    }
  }
}

// The twins have equally many products, by the test above, so inclusion is equality.
TEST(PublicModels, TwinsHaveTheProductsOfTheirDimacsFile) {
  SKIP_WITHOUT_SHARED();
  for (const std::filesystem::path name : {"automotive01.xml", "automotive01.uvl", "axtls.xml", "axtls.uvl",
                                           "busybox.xml", "busybox.uvl", "financialservices01.xml", "berkeleydb.uvl"}) {
    EXPECT_TRUE(products_are_among(public_model(name), public_model(name.stem().string() + ".dimacs"))) << name;
  }
  EXPECT_FALSE(products_are_among(public_model("berkeleydb.dimacs"), public_model("berkeleydb.xml")));
}

TEST(PublicModels, SxfmAndImportsGiveTheirFacts) {
  SKIP_WITHOUT_SHARED();
  const auto expect = [](const std::string& name, std::size_t features, std::size_t core, const std::string& products) {
    const FeatureModel model = public_model(name);
    EXPECT_EQ(model.size(), features) << name;
    EXPECT_EQ(analyze(encode(model)).core.size(), core) << name;
    EXPECT_EQ(count_products(encode(model)), products) << name;
  };
  expect("eshop.sxfm", 287, 28, count_products(encode(public_model("eshop.xml"))));
  expect("dell-laptop.sxfm", 46, 8, "853");
  expect("uvl/imports/Pizzas.uvl", 12, 4, "42");
}

TEST(PublicModels, InvalidUvlGetsACaretAtItsCause) {
  SKIP_WITHOUT_SHARED();
  for (const auto& [name, message] : {std::pair{"dotinfeaturename", ":2:5: error: a name cannot hold a dot"},
                                      {"illegalname", ":4:13: error: a plain name cannot start with a digit"},
                                      {"missingreference", ":7:5: error: unknown feature 'C'"},
                                      {"same_feature_names", ":22:6: error: the feature 'Lightsaber' is already"},
                                      {"wrongindent", ":3:5: error: a group stands where a feature is expected"}}) {
    const std::string file = std::string("uvl/invalid/") + name + ".uvl";
    EXPECT_THAT(refusal([&] { public_model(file); }),
                ::testing::AllOf(::testing::HasSubstr(message), ::testing::HasSubstr("^")));
  }
}

}  // namespace
}  // namespace faultline::testing
