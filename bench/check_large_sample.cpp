// Usage: check_large_sample MODEL SAMPLE
// What `faultline check --cover all --json` does, for a sample written by faultline that is too large for it to read.
#include <fmt/core.h>

#include <fstream>

#include "formats/models/model_file.hpp"
#include "sampling/sample_check.hpp"

int main(int count, char** arguments) {
  using namespace faultline;
  if (count != 3) {
    fmt::print(stderr, "usage: check_large_sample MODEL SAMPLE\n");
    return 2;
  }
  const FeatureModel model = formats::read_model(arguments[1]);
  std::ifstream file(arguments[2]);
  Sample sample;
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    Configuration& row = sample.emplace_back(model.size());
    for (std::size_t index = 0; index < model.size(); ++index) row.set({feature_at(index), line.at(2 * index) == '1'});
  }
  const sampling::SampleCheck check = sampling::check_sample(model, sample, sampling::Scope::all, 2, 0);
  fmt::print("{{\"size\":{},\"covered\":{},\"coverable\":{}}}\n", sample.size(), check.coverage.covered,
             check.coverage.coverable);
  return check.passed() ? 0 : 1;
}
