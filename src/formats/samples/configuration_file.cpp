#include "formats/samples/configuration_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/feature_names.hpp"
#include "formats/samples/sample_table.hpp"
#include "formats/xml_file.hpp"
#include "logic/completion.hpp"
#include "model/validity.hpp"
#include "support/error.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

const std::vector<std::string> verdict_headings{"verdict"};

/// The values that a file states for one configuration.
class StatedValues {
 public:
  StatedValues(const SourceText& source, const FeatureModel& model)
      : source_(source), model_(model), names_(model), values_(model.size()), unstated_(model.size(), true) {}

  [[nodiscard]] bool knows(std::string_view name) const { return names_.find(name).has_value(); }

  void state(const Token& name, std::optional<bool> selected) {
    const FeatureId feature = names_.require(source_, name);
    if (!selected) return;
    if (!unstated_.test(index_of(feature)) && values_.selects(feature) != *selected) {
      fail_at(source_, name, fmt::format("'{}' is both selected and deselected", name.text), "keep one of the two");
    }
    values_.set({feature, *selected});
    unstated_.reset(index_of(feature));
  }

  /// A list deselects the concrete features that it leaves out, unless they are core.
  [[nodiscard]] Configuration complete(bool is_list) const {
    if (!find_violation(model_, values_)) return values_;
    Completer completer(model_);
    Bits open = unstated_;
    unstated_.for_each([&](std::size_t index) {
      if (is_list && !model_.features()[index].abstract && !completer.core().test(index)) open.reset(index);
    });
    auto [configuration, undecided] = completer.complete(values_, open);
    if (!undecided.empty()) {
      throw InputError(
          {.file = source_.name},
          fmt::format("the configuration is partial: it leaves {} undecided", abridged_names(model_, undecided)),
          "select those that you mean");
    }
    return std::move(configuration);
  }

 private:
  const SourceText& source_;
  const FeatureModel& model_;
  LenientFeatureNames names_;
  Configuration values_;
  Bits unstated_;
};

Configuration parse_configuration_xml(const XmlFile& xml, const FeatureModel& model) {
  const std::string_view root = local_name(xml.root());
  if (root != "configuration" && root != "extendedConfiguration") {
    xml.fail(xml.root(), fmt::format("<{}> is not a configuration", root),
             "FeatureIDE's root element is <configuration>");
  }
  StatedValues values(xml.source(), model);
  for (const pugi::xml_node element : child_elements(xml.root(), "feature")) {
    for (const char* origin : {"manual", "automatic"}) {
      const std::string selection = lower_case(element.attribute(origin).value());
      const std::optional<bool> selected = truth_value(selection);
      if (!selected && !selection.empty() && selection != "undefined") {
        fail_at(xml.source(), xml.attribute(element, origin), fmt::format("unknown selection '{}'", selection),
                "write selected, unselected or undefined");
      }
      values.state(xml.attribute(element, "name"), selected);
    }
  }
  return values.complete(false);
}

/// One name a line or, as in old FeatureIDE files, several between blanks. "!Name" deselects.
Configuration parse_name_list(const SourceText& source, const FeatureModel& model) {
  StatedValues values(source, model);
  for (Scanner scanner(source, {}); scanner.skip_empty_lines();) {
    const Token line = Scanner(scanner).until("");
    if (values.knows(line.text)) {
      // Two names may differ only in the blanks around them.
      const std::size_t begin = std::string_view(source.text).substr(0, line.offset).rfind('\n') + 1;
      const std::string whole = source.text.substr(begin, source.text.find('\n', begin) - begin);
      values.state(model.find(whole) ? Token{whole, line.offset, line.length} : line, true);
      scanner.until("");
    } else if (scanner.peek() == '#') {
      scanner.until("");
    } else {
      const bool selected = !scanner.accept("!");
      values.state(scanner.peek() == '"' ? *scanner.quoted() : scanner.until(" \t"), selected);
    }
  }
  return values.complete(true);
}

/// A table has separators, or rows of a single value, where a list has names.
bool is_sample_table(const SourceText& source, const FeatureModel& model) {
  const LenientFeatureNames names(model);
  return std::ranges::any_of(split_lines(source.text), [&](std::string_view whole_line) {
    std::string_view line = trim(whole_line);
    if (line.starts_with('"') && line.find('"', 1) == line.size() - 1) line = line.substr(1, line.size() - 2);
    if (line.starts_with('#') || names.find(line)) return false;
    return line.find_first_of(",;") != std::string_view::npos || truth_value(line.substr(line.rfind('\t') + 1));
  });
}

Sample read_any_configurations(const std::filesystem::path& path, const FeatureModel& model, bool products_only) {
  SourceText source = read_text(path);
  const bool is_xml = looks_like_xml(source.text);
  const bool is_empty_table = trim(source.text).empty() && lower_case(path.extension().string()) == ".csv";
  if (!is_xml && (is_empty_table || is_sample_table(source, model))) {
    SampleTable table = parse_sample_table(std::move(source), model, verdict_headings);
    for (std::size_t row = 0; products_only && row < table.rows.size(); ++row) table.require_product(model, row);
    return std::move(table.rows);
  }
  Configuration configuration =
      is_xml ? parse_configuration_xml(XmlFile(std::move(source)), model) : parse_name_list(source, model);
  if (const auto violation = products_only ? find_violation(model, configuration) : std::nullopt) {
    throw InputError({.file = path.string()}, "the configuration is not valid: it breaks " + to_text(model, *violation),
                     "correct the selected features");
  }
  return {std::move(configuration)};
}

}  // namespace

Sample read_configurations(const std::filesystem::path& path, const FeatureModel& model) {
  return read_any_configurations(path, model, false);
}

Sample read_products(const std::filesystem::path& path, const FeatureModel& model) {
  return read_any_configurations(path, model, true);
}

TestedSample read_tested_sample(const std::filesystem::path& path, const FeatureModel& model) {
  const SampleTable table = parse_sample_table(read_text(path), model, verdict_headings);
  if (!table.extra_column) {
    table.csv.fail(table.csv.header().front(), "the table has no column 'verdict'", "add one with pass, fail or skip");
  }
  TestedSample tested;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const Token cell = table.csv.row(row)[*table.extra_column];
    const std::string verdict = lower_case(trim(cell.text));
    if (verdict == "skip" || verdict == "skipped") continue;
    const bool passed = verdict == "pass" || verdict == "passed";
    if (!passed && verdict != "fail" && verdict != "failed") {
      table.csv.fail(cell, verdict.empty() ? "the verdict is missing" : fmt::format("unknown verdict '{}'", cell.text),
                     "write pass, fail or skip");
    }
    table.require_product(model, row);
    (passed ? tested.passing : tested.failing).push_back(table.rows[row]);
  }
  return tested;
}

std::string sample_csv(const FeatureModel& model, const Sample& sample) {
  std::vector<std::string> names;
  for (const Feature& feature : model.features()) names.push_back(feature.name);
  std::string text = csv_line(names);
  for (const Configuration& configuration : sample) {
    for (std::size_t index = 0; index < model.size(); ++index) {
      text += configuration.selects(feature_at(index)) ? '1' : '0';
      text += index + 1 < model.size() ? ',' : '\n';
    }
  }
  return text;
}

std::string configuration_xml(const FeatureModel& model, const Configuration& configuration) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("configuration");
  for (std::size_t index = 0; index < model.size(); ++index) {
    pugi::xml_node element = root.append_child("feature");
    element.append_attribute("automatic") = "undefined";
    element.append_attribute("manual") = configuration.selects(feature_at(index)) ? "selected" : "unselected";
    element.append_attribute("name") = model.features()[index].name.c_str();
  }
  return xml_text(document);
}

}  // namespace faultline::formats
