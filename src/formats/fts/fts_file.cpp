#include "formats/fts/fts_file.hpp"

#include <fmt/core.h>

#include <utility>

#include "formats/csv_table.hpp"
#include "formats/feature_names.hpp"
#include "formats/fts/action_names.hpp"
#include "formats/fts/fts_text.hpp"
#include "formats/fts/fts_xml.hpp"
#include "formats/xml_file.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

TransitionSystem read_either_fts(const std::filesystem::path& path, const FindFeature& find_feature, const Warn& warn) {
  SourceText source = read_text(path);
  return looks_like_xml(source.text) ? parse_fts_xml(std::move(source), find_feature, warn)
                                     : parse_fts_text(source, find_feature, warn);
}

}  // namespace

TransitionSystem read_fts(const std::filesystem::path& path, const FeatureModel& model, const Warn& warn) {
  const LenientFeatureNames names(model);
  return read_either_fts(
      path, [&](const SourceText& source, const Token& name) { return names.require(source, name); }, warn);
}

TransitionSystem read_fts_declaring(const std::filesystem::path& path, FeatureModel& features, const Warn& warn) {
  const auto find_or_add = [&](const SourceText&, const Token& name) {
    const std::optional<FeatureId> known = features.find(name.text);
    return known ? *known : features.add({name.text});
  };
  return read_either_fts(path, find_or_add, warn);
}

void write_fts(const std::filesystem::path& path, const FeatureModel& model, const TransitionSystem& system) {
  const std::string extension = lower_case(path.extension().string());
  if (extension != ".fts" && extension != ".xml" && extension != ".txt") {
    throw InputError(fmt::format("the extension of '{}' names no format of transition systems", path.string()),
                     "use .fts or .xml for VIBeS XML, or .txt for the text notation");
  }
  write_file(path, extension == ".txt" ? fts_text(model, system) : fts_xml(model, system));
}

void read_risks(const std::filesystem::path& path, TransitionSystem& system) {
  const CsvTable table = read_csv(path, {"action", "risk", "probability", "impact"});
  const std::size_t action_column = table.require_column("action");
  const std::optional<std::size_t> risk = table.find_column("risk");
  const std::optional<std::size_t> probability = table.find_column("probability");
  const std::optional<std::size_t> impact = table.find_column("impact");
  if (!risk && !(probability && impact)) {
    table.fail(table.header().front(), "the table has no column 'risk'", "add it, or both 'probability' and 'impact'");
  }
  const ActionNames names(system);
  std::vector<std::optional<double>> risks(system.actions.size());
  for (std::size_t index = 0; index < table.size(); ++index) {
    const CsvRow row = table.row(index);
    const auto field = [&](std::optional<std::size_t> column) -> std::optional<RiskFields::Field> {
      if (!column || row[*column].text.empty()) return std::nullopt;
      return RiskFields::Field{row[*column], table.number(row[*column])};
    };
    const Token& action = row[action_column];
    std::optional<double>& stated = risks[index_of(names.require(table.source(), action))];
    const RiskFields fields{field(risk), field(probability), field(impact)};
    if (!fields.risk && !(fields.probability && fields.impact)) {
      table.fail(action, fmt::format("the action '{}' has no risk", action.text), "fill in the row, or remove it");
    }
    const double value = fields.value(table.source());
    if (stated && *stated != value)
      table.fail(action, fmt::format("the action '{}' has a second risk", action.text), "keep one");
    stated = value;
  }
  for (Transition& transition : system.transitions) {
    if (transition.action) transition.risk = risks[index_of(*transition.action)].value_or(transition.risk);
  }
}

}  // namespace faultline::formats
