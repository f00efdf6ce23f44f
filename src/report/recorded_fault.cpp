#include "report/recorded_fault.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "support/wording.hpp"

namespace faultline::report {
namespace {

std::size_t cause_of(const Record& finding) { return finding.value("cause", finding.at("number")); }

Interaction interaction_of(const Record& finding, const FeatureModel& model) {
  Interaction interaction;
  for (const std::string name : finding.at("interaction")) {
    const bool is_off = name.starts_with('!') && !model.find(name);
    interaction.emplace_back(model.require(name.substr(is_off ? 1 : 0)), !is_off);
  }
  std::ranges::sort(interaction);
  return interaction;
}

}  // namespace

std::size_t recorded_cause(const Record& record, const std::string& number_or_id) {
  for (const Record& finding : record.at("findings")) {
    if (finding.at("number").dump() != number_or_id && finding.value("id", "") != number_or_id) continue;
    if (finding.at("kind") == "fault") return cause_of(finding);
    throw InputError(fmt::format("finding {} is no fault, so there is nothing to mend", number_or_id),
                     "'faultline report' says what to do about it");
  }
  throw InputError(fmt::format("there is no fault {}: the last hunt had {}", number_or_id,
                               counted(record.at("hunt").at("faults").size(), "fault")),
                   "run 'faultline report' to list them");
}

mending::Target recorded_target(const Record& record, std::size_t cause, const FeatureModel& model) {
  const Record& first = record.at("findings").at(cause - 1);
  const Record& hunt = record.at("hunt");
  mending::Target target{.id = first.value("id", std::to_string(cause)),
                         .is_confirmed = true,
                         .fails_to_build = first.at("phase") == "build",
                         .is_from_part = hunt.at("complete") == false || !hunt.value("since", Record()).is_null()};
  if (const Record guess = first.value("guess", Record()); !guess.is_null()) {
    target.guess = {
        {guess.value("file", ""), guess.value("line", std::size_t{1})}, guess.value("old", ""), guess.value("new", "")};
    target.places.push_back(target.guess->place);
  }
  for (const Record& finding : record.at("findings")) {
    if (cause_of(finding) != cause) {
      target.others.push_back({interaction_of(finding, model), finding.at("tests")});
      continue;
    }
    target.branches.push_back(interaction_of(finding, model));
    target.is_confirmed &= finding.at("confirmed") == true;
    target.errors += fmt::format("{}\n{}\n", finding.at("error_lines").get<std::string>(),
                                 finding.at("signature").get<std::string>());
    for (const Record& places : {finding.value("explanation", Record::array()), finding.at("locations")}) {
      for (const Record& place : target.fails_to_build ? places : Record::array())
        target.places.push_back({place.at("file"), place.at("line")});
    }
  }
  return target;
}

}  // namespace faultline::report
