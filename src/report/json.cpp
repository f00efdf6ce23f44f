#include "report/json.hpp"

#include <nlohmann/json.hpp>

#include "model/notation.hpp"
#include "report/acceptance.hpp"
#include "report/changes.hpp"
#include "report/shortfall.hpp"
#include "report/summary.hpp"
#include "report/verdict.hpp"

namespace faultline::report {
namespace {

using Json = nlohmann::ordered_json;

template <typename Items, typename Convert>
Json list_of(const Items& items, Convert convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

Json interactions_json(const FeatureModel& model, const std::vector<Interaction>& interactions) {
  return list_of(interactions, [&](const Interaction& interaction) { return literal_names(model, interaction); });
}

Json fault_json(const FeatureModel& model, const isolation::Fault& fault) {
  return {{"interaction", literal_names(model, fault.interaction)},
          {"equivalents", interactions_json(model, fault.equivalents)},
          {"confirmed", fault.confirmed},
          {"signature", fault.symptom.signature},
          {"rivals", interactions_json(model, fault.rivals)},
          {"masked_by", list_of(fault.masked_by, [](std::size_t position) { return position + 1; })}};
}

Json location_json(const localization::Location& location) {
  return {
      {"file", location.place.file}, {"line", location.place.line}, {"score", location.score}, {"note", location.note}};
}

Json line_json(const FileLine& place) { return {{"file", place.file}, {"line", place.line}}; }

Json guess_json(const experiments::Guess& guess) {
  return {{"file", guess.place.file}, {"line", guess.place.line}, {"old", guess.old_lines}, {"new", guess.new_lines}};
}

Json remark_json(const scanning::Remark& remark) {
  return {{"file", remark.place.file}, {"line", remark.place.line}, {"text", remark.text}};
}

Json scan_json(const scanning::ScanResult& scan) {
  return {{"units", scan.units},
          {"guarded", scan.stretches},
          {"guarded_left", scan.stretches_left},
          {"unproven", scan.unproven},
          {"unread", list_of(scan.unread, remark_json)},
          {"dead_code", list_of(scan.dead_code, line_json)}};
}

Json finding_json(const FeatureModel& model, const hunt::Finding& finding) {
  Json object = fault_json(model, finding.fault);
  object.update(Json{{"number", finding.number},
                     {"id", finding.id},
                     {"cause", finding.cause},
                     {"phase", finding.phase == hunt::Phase::build ? "build" : "test"},
                     {"tests", finding.tests},
                     {"reproduce", finding.reproduce},
                     {"command", finding.command},
                     {"explanation", list_of(finding.explanation, remark_json)},
                     {"locations", list_of(finding.locations, location_json)},
                     {"alike", list_of(finding.alike, line_json)},
                     {"difference", finding.difference},
                     {"guess", finding.guess ? guess_json(*finding.guess) : Json()},
                     {"configuration", selected_names(model, finding.example)},
                     {"log", finding.log.string()},
                     {"accepted", finding.accepted.has_value()},
                     {"reason", finding.accepted.value_or("")},
                     {"new", finding.is_new ? Json(*finding.is_new) : Json()},
                     {"changed_line", finding.changed_line ? line_json(*finding.changed_line) : Json()},
                     {"mend", finding.mend},
                     {"patches", patches_json(finding.patches)},
                     {"untestable", finding.untestable},
                     {"exists_under", literal_names(model, finding.exists_under.value_or(finding.fault.interaction))}});
  return object;
}

Json risk_covered_json(const hunt::RiskCovered& risk) {
  return {{"k", risk.k},
          {"played", risk.played},
          {"sequences", risk.sequences},
          {"absolute", risk.absolute},
          {"relative", risk.relative},
          {"exact", risk.exact}};
}

std::string verdict_name(const toolchain::Step& step) {
  if (step.failed()) return "failed";
  return step.passed() ? "passed" : "unjudged";
}

}  // namespace

Json patches_json(std::span<const hunt::Patch> patches) {
  return list_of(patches, [](const hunt::Patch& patch) {
    return Json{{"kind", patch.kind == hunt::Patch::Kind::rule ? "rule" : "source"},
                {"summary", patch.summary},
                {"diff", patch.diff},
                {"guess", patch.is_guess}};
  });
}

Json hunt_json(const FeatureModel& model, const hunt::HuntResult& result) {
  const auto finding = [&](const hunt::Finding& each) { return finding_json(model, each); };
  const auto constraint = [&](const hunt::Finding& each) {
    Json object = finding(each);
    object["constraint"] = constraint_against(model, each.fault.interaction);
    return object;
  };
  const auto flaky = [&](const hunt::FlakyTest& each) {
    return Json{
        {"test", each.test}, {"signature", each.signature}, {"configurations", each.configurations},
        {"runs", each.runs}, {"log", each.log.string()},    {"configuration", selected_names(model, each.example)}};
  };
  const auto false_pass = [&](const hunt::FalsePass& each) {
    return Json{{"name", each.name},   {"configuration", selected_names(model, each.configuration)},
                {"fault", each.fault}, {"proven", each.proven},
                {"score", each.score}, {"reasons", each.reasons}};
  };
  const auto changed = [&](const hunt::ChangedVerdict& each) {
    return Json{{"test", each.test},
                {"configuration", selected_names(model, each.configuration)},
                {"passes_with_coverage", each.passes_with_coverage}};
  };
  const auto name = [&](FeatureId feature) { return model[feature].name; };
  return {{"verdict", verdict_word(verdict_of(result))},
          {"configurations", result.configurations},
          {"builds", result.builds},
          {"dry_runs", result.dry_runs},
          {"replays", result.replays},
          {"scan", result.scan ? scan_json(*result.scan) : Json()},
          {"since", changes_json(model, result)},
          {"tests_run", result.tests_run},
          {"complete", result.complete},
          {"stopped_by", stop_cause_json(result.shortfall)},
          {"not_run", not_run_json(result.shortfall)},
          {"faults", list_of(result.faults, finding)},
          {"missing_constraints", list_of(result.missing_constraints, constraint)},
          {"unjudged", list_of(result.unjudged, finding)},
          {"flaky", list_of(result.flaky, flaky)},
          {"without_effect", list_of(result.reach.without_effect, name)},
          {"traced", !result.reach.is_opaque},
          {"false_passing", list_of(result.false_passing, false_pass)},
          {"changed_by_coverage", list_of(result.changed_by_coverage, changed)},
          {"accepted_gone", accepted_faults_json(model, result.accepted_gone)},
          {"accepted_unchecked", accepted_faults_json(model, result.accepted_unchecked)},
          {"shard", result.shard ? Json{{"number", result.shard->number}, {"count", result.shard->count}} : Json()},
          {"strength", result.strength},
          {"interactions", result.interactions},
          {"interactions_tested", result.interactions_tested},
          {"risk", result.risk ? risk_covered_json(*result.risk) : Json()},
          {"seconds", result.seconds},
          {"own_seconds", result.own_seconds},
          {"locating_seconds", result.locating_seconds}};
}

Json isolation_json(const FeatureModel& model, const hunt::BlackBoxResult& result) {
  const auto flaky = [&](const isolation::FlakyConfiguration& each) {
    return Json{{"signature", each.symptom.signature},
                {"failures", each.failures},
                {"runs", each.runs},
                {"configuration", selected_names(model, each.configuration)}};
  };
  return {{"tested", result.tested},
          {"faults",
           list_of(result.conclusion.faults, [&](const isolation::Fault& fault) { return fault_json(model, fault); })},
          {"flaky", list_of(result.conclusion.flaky, flaky)},
          {"unjudged", result.unjudged}};
}

Json run_json(const FeatureModel& model, const store::Run& run, const std::filesystem::path& folder) {
  const auto test = [](const store::TestResult& result) {
    return Json{{"name", result.name},
                {"verdict", verdict_name(result.step)},
                {"signature", result.step.failed() ? toolchain::signature_of(result.step) : ""}};
  };
  return {{"configuration", selected_names(model, run.configuration)},
          {"folder", folder.string()},
          {"build", verdict_name(*run.build)},
          {"signatures", run.build->failed()
                             ? list_of(toolchain::failures_of(*run.build),
                                       [](const toolchain::Diagnostic* failure) { return failure->signature; })
                             : Json::array()},
          {"tests", list_of(run.results, test)}};
}

}  // namespace faultline::report
