#include "formats/models/model_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "formats/models/dimacs.hpp"
#include "formats/models/featureide_model.hpp"
#include "formats/models/guidsl.hpp"
#include "formats/models/leniency.hpp"
#include "formats/models/pict.hpp"
#include "formats/models/sxfm.hpp"
#include "formats/models/uvl.hpp"
#include "formats/models/uvl_constraint.hpp"
#include "formats/xml_file.hpp"
#include "logic/model_rewriting.hpp"
#include "model/notation.hpp"
#include "support/error.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

FeatureModel parse_xml_model(SourceText source) {
  const XmlFile xml(std::move(source));
  const std::string_view root = local_name(xml.root());
  if (root == "featureModel" || root == "extendedFeatureModel") return parse_featureide_model(xml);
  if (root == "feature_model") return parse_sxfm(xml);
  xml.fail(xml.root(), fmt::format("<{}> is not a feature model", root),
           "a model's root element is FeatureIDE's <featureModel> or SXFM's <feature_model>");
}

std::string any_name(const std::string& name) { return name; }

std::string trimmed_name(const std::string& name) { return trim(name).empty() ? "_" : std::string(trim(name)); }

std::string name_for_guidsl(const std::string& name) {
  std::string word = name;
  std::ranges::replace_if(
      word, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  const bool keyword = word == "not" || word == "and" || word == "or" || word == "implies" || word == "iff" ||
                       word == "let" || word == "choose1";
  return keyword || std::isdigit(static_cast<unsigned char>(word[0])) != 0 ? 'F' + word : word;
}

struct ModelWriter {
  std::string (*allowed_name)(const std::string&);
  std::string (*text)(const FeatureModel&);
  bool marks_abstract;
};

}  // namespace

FeatureModel read_model(const std::filesystem::path& path, const Warn& warn) {
  SourceText source = read_text(path);
  if (trim(source.text).empty()) {
    throw InputError({.file = source.name}, "the model is empty", "check that this is the file you meant");
  }
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".uvl") return parse_uvl(source, warn);
  if (extension == ".xml" || extension == ".sxfm") return parse_xml_model(std::move(source));
  if (extension == ".dimacs" || extension == ".cnf") return parse_dimacs(source, warn);
  if (extension == ".guidsl" || extension == ".m") return parse_guidsl(source);
  if (extension == ".pict" || extension == ".txt") return parse_pict(source, warn);
  throw InputError({.file = source.name}, "the file's extension names no format of feature models",
                   "use .uvl, .xml, .dimacs, .sxfm, .guidsl or .pict");
}

void write_model(const std::filesystem::path& path, const FeatureModel& model, const Warn& warn) {
  static const std::map<std::string, ModelWriter> writers{
      {".uvl", {name_for_uvl, uvl_text, true}},        {".xml", {any_name, featureide_model_xml, true}},
      {".dimacs", {trimmed_name, dimacs_text, false}}, {".cnf", {trimmed_name, dimacs_text, false}},
      {".sxfm", {trimmed_name, sxfm_xml, false}},      {".guidsl", {name_for_guidsl, guidsl_text, false}},
      {".m", {name_for_guidsl, guidsl_text, false}}};
  const auto entry = writers.find(lower_case(path.extension().string()));
  if (entry == writers.end()) {
    throw InputError(fmt::format("the extension of '{}' names no format that can be written", path.string()),
                     "use .uvl, .xml, .dimacs, .sxfm or .guidsl");
  }
  const ModelWriter& writer = entry->second;
  const FeatureModel renamed = with_names(model, writer.allowed_name);
  write_file(path, writer.text(renamed));
  if (!warn) return;

  const auto [before, after] =
      std::ranges::mismatch(model.features(), renamed.features(), {}, &Feature::name, &Feature::name);
  if (before != model.features().end()) {
    warn({fmt::format("names that the format does not allow were changed, such as '{}' to '{}'", before->name,
                      after->name),
          "FeatureIDE XML allows every name",
          {.file = path.string()}});
  }
  if (!writer.marks_abstract && std::ranges::any_of(model.features(), &Feature::abstract)) {
    warn(
        {"the format does not keep which features are abstract", "UVL and FeatureIDE XML do", {.file = path.string()}});
  }
}

Formula parse_constraint(const SourceText& source, const FeatureModel& model) {
  try {
    return parse_uvl_constraint(source, {.end = source.text.size()}, {model});
  } catch (const MeaninglessRule& rule) {
    throw InputError(rule.notice.place, rule.notice.message, rule.notice.fix);
  }
}

}  // namespace faultline::formats
