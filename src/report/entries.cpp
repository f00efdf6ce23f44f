#include "report/entries.hpp"

#include <algorithm>
#include <map>

#include "isolation/causes.hpp"
#include "model/notation.hpp"

namespace faultline::report {
namespace {

std::vector<Entry> grouped_by_cause(const hunt::HuntResult& result) {
  std::vector<Entry> entries;
  std::map<std::tuple<std::size_t, bool, bool>, std::size_t> positions;
  for (const hunt::Finding& finding : result.faults) {
    const auto [position, is_new] =
        positions.try_emplace({finding.cause, finding.accepted.has_value(), finding.is_old()}, entries.size());
    if (is_new) entries.emplace_back();
    entries[position->second].faults.push_back(&finding);
    entries[position->second].confirmed &= finding.fault.confirmed;
  }
  return entries;
}

}  // namespace

std::vector<Entry> entries_of(const FeatureModel& model, const hunt::HuntResult& result) {
  std::vector<Entry> entries = grouped_by_cause(result);
  for (Entry& entry : entries) {
    std::vector<Interaction> branches;
    for (const hunt::Finding* finding : entry.faults) {
      if (!finding->fault.interaction.empty()) branches.push_back(finding->fault.interaction);
    }
    entry.title =
        branches.size() < 2 ? fault_title(model, entry.faults.front()->fault) : isolation::joined_text(model, branches);
  }
  return entries;
}

std::size_t count_entries(const hunt::HuntResult& result, bool accepted_only) {
  return std::ranges::count_if(grouped_by_cause(result),
                               [&](const Entry& entry) { return !accepted_only || entry.faults.front()->accepted; });
}

std::string fault_title(const FeatureModel& model, const isolation::Fault& fault) {
  if (!fault.interaction.empty() || !fault.symptom.judged) return to_text(model, fault.interaction);
  // Before a failure is isolated, nothing is known yet to be needed for it.
  if (!fault.confirmed) return "options not yet isolated";
  return fault.masked_by.empty() ? to_text(model, fault.interaction) : "every configuration that gets this far";
}

std::string interactions_noun(std::size_t strength) {
  return strength == 2 ? "pair" : fmt::format("{}-wise interaction", strength);
}

}  // namespace faultline::report
