#pragma once

#include <nlohmann/json_fwd.hpp>

#include "hunt/findings/findings.hpp"
#include "project/project.hpp"
#include "support/error.hpp"

namespace faultline::report {

/// All that the reports say about a hunt. It is kept in the state folder, so that they can be written again when the
/// project has changed or is elsewhere. docs/state.md lists its fields.
using Record = nlohmann::ordered_json;

inline constexpr int record_format = 1;

/// Reads the lines around each location from the project. All its text is valid UTF-8.
Record record_of(const project::Project& project, const hunt::HuntResult& result, const Warn& warn);

}  // namespace faultline::report
