#include "formats/samples/configuration_file.hpp"

#include <gmock/gmock.h>

#include "formats/models/model_file.hpp"
#include "formats/models/uvl.hpp"
#include "helpers/places.hpp"
#include "helpers/refusal.hpp"
#include "helpers/scratch.hpp"
#include "helpers/small_models.hpp"

namespace faultline::testing {

using namespace formats;
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class ConfigurationFile : public ::testing::Test {
 protected:
  Sample read(const std::string& text) { return read_configurations(scratch.write("c.txt", text), model); }
  std::string error(const std::string& text) {
    return refusal([&] { read_products(scratch.write("c.txt", text), model); });
  }

  Scratch scratch;
  FeatureModel model = parse_uvl({"m.uvl", R"(features
    App
        optional
            Net {abstract}
                alternative
                    Tcp
                    Udp
            Log
constraints
    Udp => Log
)"});
  Sample tcp{selecting(model, "App Net Tcp")};
};

TEST_F(ConfigurationFile, ReadsOneConfigurationAlikeInEveryForm) {
  for (const char* text :
       {"App,Net,Tcp,Udp,Log\n1,1,1,0,0\n", "log;UDP;tcp\nno;FALSE;Yes\n", "Sample\n\nid\tTcp\tUdp\tLog\n7\t+\t-\t-\n",
        "Tcp,Udp,Log\nx,,\n", "Tcp,Udp,Log,Notes\n1,0,0,as shipped\n", "App\nNet\nTcp\n", "# mine\r\n\r\n \"Tcp\" \r\n",
        "App Tcp !Log",
        R"(<configuration><feature name="Log"/><feature manual="selected" name="Tcp"/></configuration>)"}) {
    EXPECT_EQ(read(text), tcp) << text;
  }
}

TEST_F(ConfigurationFile, ReadsBackWhatItWrites) {
  const Sample products = all_products(model);
  EXPECT_EQ(read(sample_csv(model, products)), products);
  EXPECT_EQ(read(sample_csv(model, {})), Sample{});
  for (const Configuration& product : products) EXPECT_EQ(read(configuration_xml(model, product)), Sample{product});
}

TEST_F(ConfigurationFile, KeepsInvalidRowsUnlessProductsAreAskedFor) {
  const std::string text = "Tcp,Udp,Log\n1,0,0\n0,1,0\n";
  EXPECT_EQ(read(text).back(), selecting(model, "App Net Udp"));
  EXPECT_THAT(error(text), AllOf(HasSubstr("c.txt:3:1: error: row 2"), HasSubstr("Udp => Log (m.uvl:10)")));
  EXPECT_THAT(error("Udp\n"), HasSubstr("Udp => Log"));
}

TEST_F(ConfigurationFile, NamesWhatIsUnknownOrUndecided) {
  EXPECT_THAT(error("Tcp\nLogg\n"), AllOf(HasSubstr("c.txt:2:1: error: unknown feature"), HasSubstr("mean 'Log'")));
  EXPECT_THAT(error("Tcp,Udp\n1,0\n"), HasSubstr("no column for 'Log'"));
  EXPECT_THAT(error("Tcp,Udp,Log\n1,,0\n"), HasSubstr("row 1 leaves 'Udp' undecided"));
  EXPECT_THAT(error("Tcp,Udp,Log\n1,2,0\n"), HasSubstr("c.txt:2:3: error: '2' is no value"));
  EXPECT_THAT(error("Tcp,Udp,Log,Tcp\n1,0,0,1\n"), HasSubstr("second column"));
  EXPECT_THAT(error(R"(<configuration><feature manual="selected" name="Net"/></configuration>)"),
              HasSubstr("leaves 'Tcp', 'Udp', 'Log' undecided"));
}

TEST_F(ConfigurationFile, SortsATestedSampleByVerdict) {
  const auto tested = [&](const std::string& text) { return read_tested_sample(scratch.write("t.csv", text), model); };
  const TestedSample sample = tested("Verdict,Tcp,Udp,Log\nPassed,1,0,0\nskip,0,0,0\nfail,0,0,1\n");
  EXPECT_EQ(sample.passing, tcp);
  EXPECT_EQ(sample.failing, Sample{selecting(model, "App Log")});
  EXPECT_THAT(refusal([&] { tested("Tcp,Udp,Log,verdict\n1,0,0,good\n"); }), HasSubstr("unknown verdict 'good'"));
  EXPECT_THAT(refusal([&] { tested("Tcp,Udp,Log\n1,0,0\n"); }), HasSubstr("no column 'verdict'"));
}

TEST_F(ConfigurationFile, ReadsFeatureIdesOwnFiles) {
  SKIP_WITHOUT_SHARED();
  const auto expect = [](const std::string& project, const std::string& file, const std::string& selected) {
    const auto folder = shared() / "models/featureide" / project;
    const FeatureModel theirs = read_model(folder / "model.xml");
    EXPECT_EQ(read_products(folder / file, theirs), Sample{selecting(theirs, selected)}) << file;
  };
  expect("atm", "englishbalance.xml", "ATM Feature Balance Language English");
  expect("helloworld", "beautifulworld.equation", "HelloWorld Hello Feature Beautiful World");
  expect("bankaccount", "default.config",
         "BankAccount DailyLimit Interest InterestEstimation Overdraft CreditWorthiness Lock Transaction Logging "
         "TransactionLog");
}

}  // namespace
}  // namespace faultline::testing
