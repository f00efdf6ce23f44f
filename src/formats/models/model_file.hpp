#pragma once

#include <filesystem>

#include "model/feature_model.hpp"
#include "support/error.hpp"

namespace faultline::formats {

/// Reads the format that the extension names and, for XML, the root element. Features are in the order of the file.
/// Without `warn`, a model is refused if a rule of it would have to be left out.
FeatureModel read_model(const std::filesystem::path& path, const Warn& warn = {});

/// Writes the format that the extension names, with the same products. Warns of what the format cannot keep: names that
/// it does not allow, and which features are abstract.
void write_model(const std::filesystem::path& path, const FeatureModel& model, const Warn& warn = {});

/// One expression in UVL's syntax, such as "A & !B => C".
Formula parse_constraint(const SourceText& source, const FeatureModel& model);

}  // namespace faultline::formats
