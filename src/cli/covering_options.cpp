#include "cli/covering_options.hpp"

#include <fmt/core.h>

#include <cmath>

#include "formats/models/model_file.hpp"
#include "logic/explanation.hpp"
#include "support/error.hpp"

namespace faultline::cli {

void CoveringOptions::add_to(std::vector<Option>& options) {
  options.push_back({.names = "-t,--strength",
                     .target = &strength,
                     .help = "How many features an interaction has",
                     .value_name = "N",
                     .least = 1});
  options.push_back({"--cover", &cover, "Whose interactions count: concrete, all or leaves", "FEATURES"});
  options.push_back(
      {"--exclude", &excluded, "A combination to avoid, such as 'SSL && !THREADS'; may be repeated", "FORMULA"});
}

FeatureModel CoveringOptions::restrict(FeatureModel model) const {
  require_products(model);
  for (const std::string& text : excluded) {
    model.constraints.push_back({Formula::negation(formats::parse_constraint({"--exclude", text}, model))});
    if (!has_products(model)) {
      throw InputError(fmt::format("no configuration is left without '{}'", text),
                       "exclude less: name the combination to avoid, not the one to keep");
    }
  }
  return model;
}

std::string coverage_text(const sampling::InteractionCoverage& coverage, std::size_t strength) {
  const double share =
      coverage.complete() ? 1 : static_cast<double>(coverage.covered) / static_cast<double>(coverage.coverable);
  return fmt::format("{} of {} interactions of strength {} ({:g}%)", coverage.covered, coverage.coverable, strength,
                     std::floor(share * 1e4) / 100);
}

}  // namespace faultline::cli
