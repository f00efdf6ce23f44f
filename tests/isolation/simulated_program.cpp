#include "isolation/simulated_program.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "model/notation.hpp"
#include "model/validity.hpp"

namespace faultline::testing {

using namespace isolation;

Observation SimulatedProgram::run(const Configuration& configuration) const {
  if (const auto symptoms = meddle ? meddle(configuration) : std::nullopt) return {configuration, *symptoms};
  for (const PlantedFault& fault : faults) {
    if (configuration.contains(fault.interaction)) return {configuration, {{fault.signature}}};
  }
  return {configuration};
}

std::string SimulatedProgram::story(const Conclusion& conclusion) const {
  std::string text;
  for (const PlantedFault& fault : faults)
    text += fmt::format("\nplanted {}: {}", fault.signature, to_text(model, fault.interaction));
  for (const Observation& seen : observations) {
    text += fmt::format("\n  {}: {}", fmt::join(selected_names(model, seen.configuration), " "),
                        seen.symptoms.empty() ? "passed" : seen.symptoms[0].signature);
  }
  for (const Fault& fault : conclusion.faults) {
    text += fmt::format("\nfound {}: {}, masked by [{}]", fault.symptom.signature, to_text(model, fault.interaction),
                        fmt::join(fault.masked_by, " "));
  }
  return text;
}

Conclusion SimulatedProgram::isolate(const Sample& given) {
  for (const Configuration& configuration : given) observations.push_back(run(configuration));
  const ReducedModel reduced(encode(model));
  if (!limits.most_tests) limits.most_tests = 300;
  return ask_until_done(*make_strategy(strategy, model, reduced, options), observations, limits,
                        [&](std::span<const Request> requests) {
                          std::vector<Observation> answers;
                          for (const Request& request : requests) {
                            EXPECT_FALSE(find_violation(model, request.configuration));
                            answers.push_back(run(request.configuration));
                          }
                          return answers;
                        });
}

}  // namespace faultline::testing
