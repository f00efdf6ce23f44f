#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/configuration.hpp"
#include "support/place.hpp"

namespace faultline::formats {

/// A benchmark's config.report.csv: a row for each product, with its name, T or F for each feature, and its verdict.
struct ConfigurationReport {
  struct Row {
    std::string name;
    Configuration configuration;
    std::optional<bool> failed;  ///< empty for a product that was not tested, or a table without verdicts
  };

  std::vector<std::string> features;
  std::vector<Row> rows;
  bool has_verdicts = false;
};

enum class ReadVerdicts { no, yes };

ConfigurationReport parse_configuration_report(SourceText source, ReadVerdicts verdicts);

}  // namespace faultline::formats
