#include "report/acceptance.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "model/notation.hpp"

namespace faultline::report {

std::string acceptance_summary(const FeatureModel& model, const hunt::HuntResult& result) {
  std::string text;
  for (const project::AcceptedFault& fault : result.accepted_gone) {
    text += fmt::format("Gone: the accepted fault {}\n  remove its [[accept]] from faultline.toml:{}\n\n",
                        to_text(model, fault.interaction), fault.line);
  }
  for (const project::AcceptedFault& fault : result.accepted_unchecked) {
    text += fmt::format("Not checked: the accepted fault {}\n  it was not met, but nothing that has it passed\n\n",
                        to_text(model, fault.interaction));
  }
  return text;
}

nlohmann::ordered_json accepted_faults_json(const FeatureModel& model, std::span<const project::AcceptedFault> faults) {
  nlohmann::ordered_json list = nlohmann::ordered_json::array();
  for (const project::AcceptedFault& fault : faults) {
    list.push_back({{"interaction", literal_names(model, fault.interaction)},
                    {"title", to_text(model, fault.interaction)},
                    {"reason", fault.reason},
                    {"line", fault.line}});
  }
  return list;
}

}  // namespace faultline::report
