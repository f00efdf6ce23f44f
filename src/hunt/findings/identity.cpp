// Lines move, and which of a fault's messages comes first depends on the seed. Its options and its phase stay, so they
// make the id. Only where two findings share both does the message take part.

#include "hunt/findings/identity.hpp"

#include <algorithm>
#include <map>

#include "model/notation.hpp"
#include "project/hash.hpp"
#include "support/pattern.hpp"

namespace faultline::hunt {

std::string without_numbers(const std::string& signature) {
  static const Pattern number(R"(\b\d\w*)");
  return number.replace(signature, "#");
}

void assign_ids(const FeatureModel& model, HuntResult& result) {
  constexpr std::size_t digits = 8;
  std::map<std::string, std::multimap<std::string, Finding*>> alike;
  for (std::vector<Finding>* findings : {&result.faults, &result.missing_constraints, &result.unjudged}) {
    for (Finding& finding : *findings) {
      const isolation::Symptom& symptom = finding.fault.symptom;
      std::vector<std::string> literals = literal_names(model, finding.fault.interaction);
      std::ranges::sort(literals);
      const char* list = findings == &result.faults     ? "fault"
                         : findings == &result.unjudged ? "unjudged"
                                                        : "constraint";
      project::Hash hash =
          project::Hash().add_all(literals).add(list).add(finding.phase == Phase::build ? "build" : "test");
      alike[hash.text()].emplace(symptom.test + '\n' + without_numbers(symptom.signature), &finding);
    }
  }
  for (const auto& [options, by_message] : alike) {
    std::map<std::string, std::size_t> uses;
    for (const auto& [message, finding] : by_message) {
      const std::string hash =
          uses.empty() ? options : project::Hash().add(options).add(message).add(std::to_string(uses[message])).text();
      ++uses[message];
      // The letter keeps it from being taken for a finding's number.
      finding->id = 'f' + hash.substr(0, digits);
    }
  }
}

}  // namespace faultline::hunt
