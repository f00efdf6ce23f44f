#pragma once

#include <filesystem>

#include "model/feature_model.hpp"
#include "model/transition_system.hpp"
#include "support/error.hpp"

namespace faultline::formats {

/// VIBeS XML or the text notation, told apart by content.
TransitionSystem read_fts(const std::filesystem::path& path, const FeatureModel& model, const Warn& warn = {});

/// For jobs that need no feature model: adds the features that the guards name to `features`.
TransitionSystem read_fts_declaring(const std::filesystem::path& path, FeatureModel& features, const Warn& warn = {});

/// XML for the extensions .fts and .xml, and the text notation for .txt.
void write_fts(const std::filesystem::path& path, const FeatureModel& model, const TransitionSystem& system);

/// Sets the risks of the actions that a CSV lists: columns `action`, and `risk` or `probability` and `impact`.
void read_risks(const std::filesystem::path& path, TransitionSystem& system);

}  // namespace faultline::formats
