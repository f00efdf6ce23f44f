#pragma once

// A finished scan is kept beside the verdicts, so that the next hunt on the same inputs need not repeat it.

#include <optional>

#include "logic/cnf.hpp"
#include "scanning/scan_result.hpp"
#include "store/store.hpp"

namespace faultline::hunt {

/// Tells apart the sources and the models for which a scan holds.
std::string scan_key(const std::string& build_key, const FeatureModel& model, const Cnf& cnf);

void save_scan(store::Store& store, const std::string& key, const scanning::ScanResult& scan);
std::optional<scanning::ScanResult> load_scan(store::Store& store, const std::string& key);

}  // namespace faultline::hunt
