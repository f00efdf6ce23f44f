// Scans small C projects with random guards, and compares the findings with a build of every product.

#include <gtest/gtest.h>

#include "cli/random_project.hpp"

namespace faultline::testing {
namespace {

class RandomScans : public ::testing::TestWithParam<int>, public RandomProjectFolder {};

TEST_P(RandomScans, SayOfEveryProductWhetherItBuilds) {
  write_project(RandomProject(GetParam()));
  const Outcome scan = shell("faultline scan project --json -j1");
  const nlohmann::json result = nlohmann::json::parse(scan.out);
  nlohmann::json findings = result["faults"];
  for (const nlohmann::json& finding : result["missing_constraints"]) findings.push_back(finding);

  std::vector<Outcome> builds;
  for (unsigned product = 0; product < 1U << scan_options.size(); ++product) {
    builds.push_back(build(product));
    const auto predicts = [&](const nlohmann::json& finding) {
      return has_interaction(product, finding["interaction"]);
    };
    EXPECT_EQ(std::ranges::any_of(findings, predicts), builds.back().status != 0) << product << '\n'
                                                                                  << builds.back().err << scan.err;
  }
  for (const nlohmann::json& finding : findings) {
    EXPECT_TRUE(finding["confirmed"]) << finding;
    EXPECT_FALSE(finding["explanation"].empty() &&
                 finding["signature"].get<std::string>().find("thing") != std::string::npos)
        << finding;
    // Without any one literal, some product lacks the error.
    const std::string signature = finding["signature"];
    const std::string mark = signature.find(": error") == std::string::npos
                                 ? signature.substr(signature.find('\'') + 1)
                                 : signature.substr(0, signature.find(": error") + 1);
    for (const std::string literal : finding["interaction"]) {
      bool is_needed = false;
      for (unsigned product = 0; product < builds.size(); ++product)
        is_needed |= has_interaction(product, finding["interaction"], literal) &&
                     builds[product].err.find(mark) == std::string::npos;
      EXPECT_TRUE(is_needed) << literal << " in " << finding;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomScans, ::testing::Range(0, scan_seeds()));

}  // namespace
}  // namespace faultline::testing
