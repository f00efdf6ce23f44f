#include "hunt/scan/scan_notes.hpp"

#include <nlohmann/json.hpp>

#include "project/hash.hpp"
#include "runner/scheduler.hpp"

namespace faultline {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileLine, file, line)

static void to_json(nlohmann::json& json, const Literal& literal) { json = literal.code(); }
static void from_json(const nlohmann::json& json, Literal& literal) { literal = Literal::from_code(json); }

namespace scanning {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Remark, place, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProvenFault, interaction, signatures, headline, cause, explanation)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ScanResult, faults, dead_code, unread, programs, units, stretches, stretches_left,
                                   unproven, finished, by_checks)

}  // namespace scanning

namespace hunt {

std::string scan_key(const std::string& build_key, const FeatureModel& model, const Cnf& cnf) {
  project::Hash hash = project::Hash().add(build_key);
  for (const Feature& feature : model.features()) hash.add(feature.name);
  for (const Clause& clause : cnf.clauses) hash.add(nlohmann::json(clause).dump());
  return hash.text();
}

void save_scan(store::Store& store, const std::string& key, const scanning::ScanResult& scan) {
  store.set_notes(runner::scan_topic,
                  {{key, nlohmann::json(scan).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)}});
}

std::optional<scanning::ScanResult> load_scan(store::Store& store, const std::string& key) {
  const store::Store::Notes notes = store.notes(runner::scan_topic);
  if (!notes.contains(key)) return std::nullopt;
  return nlohmann::json::parse(notes.at(key)).get<scanning::ScanResult>();
}

}  // namespace hunt
}  // namespace faultline
