#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "formats/models/model_file.hpp"
#include "logic/model_summary.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

struct ModelArguments {
  std::string model;
  bool count = false;
  bool explain = false;
};

/// Without --explain, lists and explanations are cut to what fits a screen.
constexpr std::size_t model_names_shown = 12;
constexpr std::size_t model_lines_shown = 5;

std::vector<std::string> model_names(const FeatureModel& model, std::span<const FeatureId> features) {
  std::vector<std::string> names;
  for (const FeatureId feature : features) names.push_back(model[feature].name);
  return names;
}

void print_model_json(const FeatureModel& model, const ModelSummary& summary) {
  using Json = nlohmann::ordered_json;
  Json result{{"features", Json::array()},
              {"abstract", Json::array()},
              {"core", model_names(model, summary.analysis.core)},
              {"dead", model_names(model, summary.analysis.dead)},
              {"false_optional", model_names(model, summary.false_optional)},
              {"atomic_sets", Json::array()},
              {"void", summary.analysis.is_void},
              {"explanations", Json::array()}};
  for (const Feature& feature : model.features()) {
    result["features"].push_back(feature.name);
    if (feature.abstract) result["abstract"].push_back(feature.name);
  }
  for (const auto& set : summary.analysis.atomic_sets) result["atomic_sets"].push_back(model_names(model, set));
  for (const Anomaly& anomaly : summary.anomalies) {
    Json entry{{"kind", anomaly.kind}, {"feature", anomaly.feature ? Json(model[*anomaly.feature].name) : Json()}};
    for (const Reason& reason : anomaly.reasons) {
      entry["rules"].push_back({{"rule", reason.rule}, {"line", reason.line}, {"constraint", reason.is_constraint}});
    }
    result["explanations"].push_back(std::move(entry));
  }
  if (summary.products) result["products"] = *summary.products;
  print_json(result);
}

void print_model_text(const FeatureModel& model, const ModelSummary& summary, bool in_full) {
  const auto listed = [&](std::span<const FeatureId> features) {
    const std::size_t shown = in_full ? features.size() : std::min(features.size(), model_names_shown);
    return fmt::format("{}{}", fmt::join(model_names(model, features.first(shown)), ", "),
                       shown < features.size() ? ", ..." : "");
  };
  const auto print_list = [&](std::string_view kind, std::span<const FeatureId> features) {
    if (!features.empty()) fmt::print("  {} {}: {}\n", features.size(), kind, listed(features));
  };
  fmt::print("{}: {} ({} abstract), {}\n", model.file, counted(model.size(), "feature"),
             std::ranges::count_if(model.features(), &Feature::abstract),
             counted(model.constraints.size(), "constraint"));
  if (summary.products)
    fmt::print("  {} valid configuration{}\n", *summary.products, *summary.products == "1" ? "" : "s");
  print_list("core", summary.analysis.core);
  print_list("dead", summary.analysis.dead);
  print_list("false-optional", summary.false_optional);
  const auto& sets = summary.analysis.atomic_sets;
  if (!sets.empty()) fmt::print("  {}:\n", counted(sets.size(), "atomic set"));
  for (std::size_t at = 0; at < sets.size() && (in_full || at < model_lines_shown); ++at) {
    fmt::print("    {}\n", listed(sets[at]));
  }
  for (const Anomaly& anomaly : summary.anomalies) {
    if (anomaly.feature) {
      fmt::print("\n{} is {}, because\n", model[*anomaly.feature].name, anomaly.kind);
    } else {
      fmt::print("\nThe model is void: no configuration satisfies these rules together. Remove or weaken one.\n");
    }
    for (const Reason& reason : anomaly.reasons) fmt::print("  {}\n", to_text(model, reason));
  }
  const std::size_t longest = std::max({sets.size(), summary.analysis.dead.size(), summary.false_optional.size()});
  if (!in_full && (longest > model_lines_shown || summary.analysis.core.size() > model_names_shown)) {
    fmt::print("\nAdd --explain for the whole lists and every explanation.\n");
  }
}

}  // namespace

Command model_command() {
  const auto arguments = std::make_shared<ModelArguments>();
  return {.name = "model",
          .summary = "Show a feature model's core, dead and false-optional features and its atomic sets",
          .example = "faultline model features.uvl --count",
          .options = {{.names = "MODEL", .target = &arguments->model, .help = "The feature model", .required = true},
                      {"--count", &arguments->count, "Count the valid configurations exactly"},
                      {"--explain", &arguments->explain,
                       "Explain every dead and false-optional feature, not the first few"}},
          .run = [arguments](const Context& context) {
            const FeatureModel model = formats::read_model(arguments->model, print_warning);
            const ModelSummary summary = summarize(
                model,
                {.count = arguments->count, .most_explained = arguments->explain ? model.size() : model_lines_shown});
            context.json ? print_model_json(model, summary) : print_model_text(model, summary, arguments->explain);
            return ExitStatus::answered;
          }};
}

}  // namespace faultline::cli
