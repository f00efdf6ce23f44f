#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "helpers/scratch.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

class SampleAndCheck : public ::testing::Test {
 protected:
  SampleAndCheck() {
    scratch.write("m.uvl", R"(features
    App {abstract}
        mandatory
            Store
                alternative
                    Disk
                    Memory
        optional
            Cache
            Log
            "Zip it"
constraints
    Cache => Disk
)");
  }

  nlohmann::json json_of(const std::string& arguments, int status = 0) const {
    const Outcome outcome = scratch.shell("faultline " + arguments + " --json");
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }

  static constexpr std::string_view header = "App,Store,Disk,Memory,Cache,Log,Zip it\n";
  Scratch scratch;
};

TEST_F(SampleAndCheck, ASampleOfEachStrengthPassesItsCheck) {
  for (const auto& [strength, size] : {std::pair("1", 2), {"2", 5}, {"3", 10}, {"9", 12}}) {
    const auto sample = json_of(std::string("sample m.uvl -o s.csv -t ") + strength);
    EXPECT_EQ(sample["size"], size);
    EXPECT_EQ(sample["lower_bound"], size);
    EXPECT_THAT(scratch.read("s.csv"), StartsWith(std::string(header)));
    const auto check = json_of(std::string("check m.uvl s.csv -t ") + strength);
    EXPECT_EQ(check["covered"], check["coverable"]);
  }
}

TEST_F(SampleAndCheck, InvalidRowsAreNamedAndCoverNothing) {
  scratch.write("s.csv", std::string(header) + "1,1,1,0,0,0,0\n1,1,0,1,1,1,1\n");
  const auto check = json_of("check m.uvl s.csv -t 1", 1);
  EXPECT_EQ(check["invalid"], nlohmann::json({2}));
  EXPECT_EQ(check["covered"], 6);
  EXPECT_EQ(check["coverable"], 11);
  EXPECT_EQ(json_of("check m.uvl s.csv -t 1 --cover all", 1)["coverable"], 12);
  EXPECT_EQ(json_of("check m.uvl s.csv -t 1 --cover leaves", 1)["coverable"], 10);
  const std::string text = scratch.shell("faultline check m.uvl s.csv -t 1").out;
  EXPECT_THAT(text, HasSubstr("row 2 breaks the constraint Cache => Disk (m.uvl:13)"));
  EXPECT_THAT(text, HasSubstr("missing: !Disk"));
}

TEST_F(SampleAndCheck, StartsFromTheUsersRowsAndAvoidsWhatIsExcluded) {
  scratch.write("mine.csv", std::string(header) + "1,1,1,0,1,1,0\n1,1,0,1,0,1,1\n");
  const Outcome outcome =
      scratch.shell("faultline sample m.uvl -o s.csv --start-from mine.csv --exclude 'Cache && Log'");
  EXPECT_THAT(outcome.err, HasSubstr("row 1 is left out"));
  EXPECT_THAT(scratch.read("s.csv"), StartsWith(std::string(header) + "1,1,0,1,0,1,1\n"));
  json_of("check m.uvl s.csv --exclude 'Cache && Log'");
  EXPECT_EQ(json_of("check m.uvl s.csv", 1)["missing"], nlohmann::json::parse(R"([["Cache", "Log"]])"));
  EXPECT_EQ(json_of("sample m.uvl -o t.csv --start-from s.csv")["added"], 1);
}

TEST_F(SampleAndCheck, ACappedSampleSaysWhatItCovers) {
  const auto sample = json_of("sample m.uvl -o s.csv --max 3");
  const auto check = json_of("check m.uvl s.csv", 1);
  EXPECT_EQ(sample["size"], 3);
  EXPECT_EQ(sample["complete"], false);
  EXPECT_EQ(sample["covered"], check["covered"]);
  EXPECT_EQ(sample["coverable"], check["coverable"]);
}

TEST_F(SampleAndCheck, OffersTheOtherHeuristics) {
  for (const auto& [method, size] : {std::pair("One-Enabled", 5),
                                     {"one-disabled", 5},
                                     {"most-enabled-disabled", 2},
                                     {"random --max 5", 5},
                                     {"all", 12}}) {
    EXPECT_EQ(json_of(std::string("sample m.uvl -o s.csv --method ") + method)["size"], size) << method;
    EXPECT_THAT(scratch.shell("faultline check m.uvl s.csv").out, HasSubstr("all valid"));
  }
}

TEST_F(SampleAndCheck, WritesAGitHubMatrixWithNamesQuotedForTheShell) {
  scratch.write("mine.txt", "Store\nMemory\nZip it\n");
  json_of("sample m.uvl -o jobs.json --start-from mine.txt --max 1");
  EXPECT_EQ(
      scratch.read("jobs.json"),
      R"({"include":[{"row":1,"features":["App","Store","Memory","Zip it"],"defines":"-DStore -DMemory -D'Zip it'",)"
      R"("cmake_args":"-DStore=ON -DDisk=OFF -DMemory=ON -DCache=OFF -DLog=OFF -D'Zip it'=ON"}]})"
      "\n");
}

TEST_F(SampleAndCheck, AMatrixNamesOnlyTheChosenValueOfAnOption) {
  scratch.write("v.uvl", "features\n  App {abstract}\n    alternative\n      \"TLS=a\"\n      \"TLS=b\"\n");
  json_of("sample v.uvl -o jobs.json");
  EXPECT_THAT(scratch.read("jobs.json"), HasSubstr(R"("cmake_args":"-D'TLS=a'")"));
}

TEST_F(SampleAndCheck, WritesFeatureIdeConfigurationsAndRemovesOnlyStaleOnes) {
  scratch.write("configs/mine.xml", "kept");
  json_of("sample m.uvl -o configs --format featureide");
  json_of("sample m.uvl -o configs --format featureide -t 1");
  EXPECT_EQ(scratch.shell("ls configs").out, "mine.xml\nsample-00001.xml\nsample-00002.xml\n");
  EXPECT_EQ(json_of("check m.uvl configs/sample-00002.xml -t 1", 1)["covered"], 6);
}

TEST_F(SampleAndCheck, BadRequestsSayWhatToChange) {
  for (const auto& [arguments, message] : {std::pair("-o m.uvl", "overwrite the model"),
                                           {"-o no/s.csv", "folder does not exist"},
                                           {"-o s.csv -t 0", "from 1 up"},
                                           {"-o s.csv --time -1", "negative"},
                                           {"-o s.csv --cover leafs", "leaves"},
                                           {"-o s.csv --method random", "--max N"},
                                           {"-o s.csv --exclude Cach", "'Cache'"},
                                           {"-o s.csv --exclude Store", "no configuration is left"}}) {
    const Outcome outcome = scratch.shell(std::string("faultline sample m.uvl ") + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace faultline::testing
