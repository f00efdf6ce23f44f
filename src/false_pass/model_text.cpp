#include "false_pass/model_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace faultline::false_pass {
namespace {

using Json = nlohmann::json;

constexpr std::string_view model_kind = "faultline audit model";
constexpr int model_format = 1;
constexpr int deepest_nesting = 16;
/// No fit comes near these bounds, and within them no score overflows.
constexpr double largest_number = 1e30;

Json fields_of(const LinearClassifier& linear) {
  return {{"weights", linear.weights}, {"intercept", linear.intercept}};
}

Json fields_of(const NaiveBayes& bayes) {
  const auto gaussians = [](const NaiveBayes::Class& kind) -> Json {
    return {{"prior", kind.prior}, {"means", kind.means}, {"variances", kind.variances}};
  };
  return {{"true_passing", gaussians(bayes.negative)}, {"false_passing", gaussians(bayes.positive)}};
}

Json fields_of(const NearestNeighbours& neighbours) {
  Json rows = Json::array();
  for (auto [point, positive] : neighbours.examples) {
    for (double& value : point) value = std::round(value * 1000) / 1000;
    rows.push_back({point, positive});
  }
  return {{"examples", rows}};
}

Json fields_of(const Forest& forest) {
  Json trees = Json::array();
  for (const Forest::Tree& tree : forest.trees) {
    Json& nodes = trees.emplace_back();
    for (const Forest::Node& node : tree) nodes.push_back({node.axis, node.value, node.low, node.high});
  }
  return {{"trees", trees}};
}

Json fields_of(const Detector& detector) {
  Json fields = std::visit([](const auto& classifier) { return fields_of(classifier); }, detector.classifier);
  for (const AuditInput input : detector.inputs) fields["inputs"].push_back(audit_input_names[index_of(input)]);
  return fields;
}

void require_in_model(bool holds, const char* otherwise) {
  if (!holds) throw std::invalid_argument(otherwise);
}

double read_bounded(const Json& number, double least = -largest_number, double most = largest_number) {
  require_in_model(number.is_number() && number >= least && number <= most, "a number is missing or out of range");
  return number.get<double>();
}

const Json& list_in(const Json& object, const char* field) {
  const Json& list = object.at(field);
  require_in_model(list.is_array() && !list.empty(), "a list is missing or empty");
  return list;
}

Point read_point(const Json& numbers, std::size_t axes, double least = -largest_number) {
  require_in_model(numbers.is_array() && numbers.size() == axes, "a list does not have one number for each input");
  Point point;
  for (const Json& number : numbers) point.push_back(read_bounded(number, least));
  return point;
}

NaiveBayes::Class read_gaussians(const Json& fields, std::size_t axes) {
  return {read_bounded(fields.at("prior"), 1 / largest_number, 1), read_point(fields.at("means"), axes),
          read_point(fields.at("variances"), axes, 1 / largest_number)};
}

Forest::Tree read_tree(const Json& nodes, std::size_t axes) {
  require_in_model(nodes.is_array() && !nodes.empty(), "a tree is empty");
  Forest::Tree tree;
  for (const Json& row : nodes) {
    const Forest::Node node{row.at(0), read_bounded(row.at(1)), row.at(2), row.at(3)};
    const auto [first, last] = std::minmax(node.low, node.high);
    require_in_model(node.low == 0 ? node.value >= 0 && node.value <= 1 : first > tree.size() && last < nodes.size(),
                     "a node of a tree is out of range");
    require_in_model(node.axis < axes, "a node of a tree names no input");
    tree.push_back(node);
  }
  return tree;
}

Classifier read_classifier(const Json& fields, AuditMethod method, std::size_t axes) {
  if (method == AuditMethod::naive_bayes) {
    return NaiveBayes{read_gaussians(fields.at("true_passing"), axes),
                      read_gaussians(fields.at("false_passing"), axes)};
  }
  if (method == AuditMethod::knn) {
    NearestNeighbours neighbours;
    for (const Json& row : list_in(fields, "examples")) {
      neighbours.examples.push_back({read_point(row.at(0), axes), row.at(1)});
    }
    return neighbours;
  }
  if (method == AuditMethod::decision_tree || method == AuditMethod::random_forest) {
    Forest forest;
    for (const Json& nodes : list_in(fields, "trees")) forest.trees.push_back(read_tree(nodes, axes));
    return forest;
  }
  return LinearClassifier{read_point(fields.at("weights"), axes), read_bounded(fields.at("intercept"))};
}

Detector read_detector(const Json& fields, AuditMethod method) {
  std::vector<AuditInput> inputs;
  for (const Json& name : list_in(fields, "inputs")) {
    const auto* found = std::ranges::find(audit_input_names, name.get<std::string>());
    require_in_model(found != audit_input_names.end(), "it names an unknown input");
    inputs.push_back(static_cast<AuditInput>(found - audit_input_names.begin()));
  }
  return {inputs, read_classifier(fields, method, inputs.size())};
}

}  // namespace

std::string audit_model_text(const AuditModel& model) {
  Json fields{{"kind", model_kind},
              {"format", model_format},
              {"method", name_of(model.method)},
              {"without_slices", fields_of(model.without_slices)}};
  if (model.with_slices) fields["with_slices"] = fields_of(*model.with_slices);
  const bool is_small = std::holds_alternative<LinearClassifier>(model.without_slices.classifier);
  return fields.dump(is_small ? 2 : -1) + '\n';
}

AuditModel read_audit_model(const SourceText& source) {
  const Place place{.file = source.name};
  const std::string fix = "write it anew with 'faultline audit SPECTRA --train -o FILE'";
  const auto limit_nesting = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    require_in_model(depth <= deepest_nesting, "it is nested too deeply");
    return true;
  };
  try {
    const Json fields = Json::parse(source.text, limit_nesting, false);
    require_in_model(!fields.is_discarded(), "it is not JSON, or cut short");
    if (!fields.is_object() || fields.value("kind", "") != model_kind) {
      throw InputError(place, "this is not a model file of 'faultline audit'", fix);
    }
    if (fields.at("format") != model_format) {
      throw InputError(place,
                       fmt::format("the model has format {}, and this faultline reads format {}",
                                   fields.at("format").dump(), model_format),
                       fix);
    }
    const auto method = std::ranges::find(audit_method_names(), fields.at("method").get<std::string>());
    require_in_model(method != audit_method_names().end(), "it names an unknown method");
    AuditModel model{audit_method_named(*method)};
    model.without_slices = read_detector(fields.at("without_slices"), model.method);
    if (fields.contains("with_slices")) model.with_slices = read_detector(fields.at("with_slices"), model.method);
    return model;
  } catch (const Json::exception&) {
    throw InputError(place, "the model file is damaged: a field is missing or of the wrong type", fix);
  } catch (const std::invalid_argument& error) {
    throw InputError(place, fmt::format("the model file is damaged: {}", error.what()), fix);
  }
}

}  // namespace faultline::false_pass
