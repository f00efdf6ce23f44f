#include "report/record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "process/graphviz.hpp"
#include "report/entries.hpp"
#include "report/gaps.hpp"
#include "report/json.hpp"
#include "report/outcome.hpp"
#include "report/record_runs.hpp"
#include "report/shortfall.hpp"
#include "report/source_excerpts.hpp"
#include "report/summary.hpp"
#include "report/verdict.hpp"
#include "runner/observation.hpp"

namespace faultline::report {
namespace {

Record narrowing_record(const hunt::Finding& finding) {
  Record steps = Record::array();
  for (const hunt::NarrowingStep& step : finding.narrowing) {
    steps.push_back({{"run", step.run},
                     {"failed", step.failed},
                     {"shared", step.shared},
                     {"candidates", step.candidates ? Record(*step.candidates) : Record()}});
  }
  return steps;
}

/// For each of the finding's runs, what it showed of this finding, which need not be its first error.
Record errors_in_runs(const hunt::Finding& finding, const hunt::HuntResult& result) {
  std::set<isolation::Symptom> own{isolation::without_values(finding.fault.symptom)};
  for (const isolation::Symptom& other : finding.fault.companions) own.insert(isolation::without_values(other));
  Record errors = Record::array();
  for (const std::size_t run : finding.fault.observations) {
    const std::vector<isolation::Symptom> seen = runner::observe(result.runs[run]).symptoms;
    const auto symptom = std::ranges::find_if(
        seen, [&](const isolation::Symptom& each) { return own.contains(isolation::without_values(each)); });
    errors.push_back(outcome_text({symptom == seen.end() ? finding.fault.symptom : *symptom}));
  }
  return errors;
}

Record gaps_record(const FeatureModel& model, const hunt::HuntResult& result) {
  Record gaps = Record::array();
  for (const Gap& gap : gaps_of(model, result)) gaps.push_back({{"what", gap.what}, {"next", gap.next}});
  return gaps;
}

/// The hunt's JSON of each finding, with its evidence.
Record findings_record(const project::Project& project, const hunt::HuntResult& result, const Record& hunt) {
  Record all = Record::array();
  const auto add = [&](const char* kind, const std::vector<hunt::Finding>& findings, const Record& described) {
    for (std::size_t at = 0; at < findings.size(); ++at) {
      const hunt::Finding& finding = findings[at];
      Record columns = Record::array();
      for (const Literal literal : finding.fault.interaction) columns.push_back(index_of(literal.feature()));
      all.push_back(described[at]);
      all.back().update({{"kind", kind},
                         {"title", fault_title(project.model, finding.fault)},
                         {"columns", columns},
                         {"error_lines", finding.error_lines},
                         {"failing_configurations", finding.failing_configurations},
                         {"runs", finding.fault.observations},
                         {"run_errors", errors_in_runs(finding, result)},
                         {"narrowing", narrowing_record(finding)},
                         {"source", source_excerpts(project.folder, finding.locations)}});
    }
  };
  add("fault", result.faults, hunt.at("faults"));
  for (const Entry& entry : entries_of(project.model, result)) {
    const std::size_t first = entry.faults.front()->number;
    for (const hunt::Finding* branch : entry.faults) all[branch->number - 1]["entry"] = first;
    all[first - 1].update({{"entry_title", entry.title}, {"entry_confirmed", entry.confirmed}});
  }
  add("missing constraint", result.missing_constraints, hunt.at("missing_constraints"));
  add("unjudged", result.unjudged, hunt.at("unjudged"));
  return all;
}

Record risk_drawing(const hunt::HuntResult& result, const Warn& warn) {
  if (!result.risk || result.risk->drawing.empty()) return nullptr;
  try {
    return process::render_svg(result.risk->drawing);
  } catch (const UnfinishedError& error) {
    warn({"the report has no drawing of the risk: " + error.notice().message,
          "it needs Graphviz (apt install graphviz)"});
    return nullptr;
  }
}

/// Code scanning wants paths from the top of the checkout.
std::string folder_in_repository(const std::filesystem::path& project) {
  std::error_code unreadable;
  for (std::filesystem::path top = project; top.has_relative_path(); top = top.parent_path()) {
    if (exists(top / ".git", unreadable)) return top == project ? "" : project.lexically_relative(top).string() + '/';
  }
  return {};
}

}  // namespace

Record record_of(const project::Project& project, const hunt::HuntResult& result, const Warn& warn) {
  const Record hunt = hunt_json(project.model, result);
  Record features = Record::array();
  for (const Feature& feature : project.model.features()) features.push_back(feature.name);
  const Record record{
      {"format", record_format},
      {"version", FAULTLINE_VERSION},
      {"project", project.folder.filename().string()},
      {"folder_in_repository", folder_in_repository(project.folder)},
      {"verdict", verdict_word(verdict_of(result))},
      {"summary", hunt_summary(project.model, result)},
      {"totals", hunt_totals(project.model, result) + shortfall_summary(result) + verdict_summary(result)},
      {"gaps", gaps_record(project.model, result)},
      {"hunt", hunt},
      {"findings", findings_record(project, result, hunt)},
      {"features", features},
      {"runs", runs_record(result)},
      {"tests", tests_record(result)},
      {"saved", saved_record(result)},
      {"risk_drawing", risk_drawing(result, warn)}};
  return Record::parse(record.dump(-1, ' ', false, Record::error_handler_t::replace));
}

}  // namespace faultline::report
