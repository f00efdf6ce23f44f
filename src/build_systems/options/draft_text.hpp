#pragma once

#include "build_systems/options/draft.hpp"

namespace faultline::build_systems {

/// Each pin as text, with its reason.
std::vector<Remark> pins_of(const Draft& draft);

/// features.uvl, with each option's help and each constraint's origin.
std::string model_text(const Draft& draft);

/// faultline.toml, with the reason for each pin.
std::string settings_text(const Draft& draft, const std::string& model_file);

}  // namespace faultline::build_systems
