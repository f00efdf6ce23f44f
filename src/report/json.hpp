#pragma once

#include <nlohmann/json_fwd.hpp>

#include "hunt/commands/black_box.hpp"
#include "hunt/findings/findings.hpp"

// Fields may be added, never removed.
namespace faultline::report {

nlohmann::ordered_json hunt_json(const FeatureModel& model, const hunt::HuntResult& result);
nlohmann::ordered_json isolation_json(const FeatureModel& model, const hunt::BlackBoxResult& result);
nlohmann::ordered_json run_json(const FeatureModel& model, const store::Run& run, const std::filesystem::path& folder);

nlohmann::ordered_json patches_json(std::span<const hunt::Patch> patches);

}  // namespace faultline::report
