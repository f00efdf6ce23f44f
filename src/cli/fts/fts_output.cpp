#include "cli/fts/fts_output.hpp"

#include <fmt/format.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "behavior/test_validity.hpp"
#include "cli/output.hpp"
#include "formats/fts/suite_file.hpp"
#include "formats/samples/configuration_file.hpp"
#include "model/notation.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

std::string suite_file_text(const FtsInputs& inputs, const behavior::TestPlan& plan,
                            const std::filesystem::path& path) {
  if (lower_case(path.extension().string()) != ".xml") return formats::suite_text(inputs.system, plan.suite());
  std::vector<std::vector<std::size_t>> paths;
  paths.reserve(plan.tests.size());
  for (const behavior::PlannedTest& planned : plan.tests)
    paths.push_back(*behavior::find_path(inputs.system, planned.test, plan.products[planned.product]));
  return formats::suite_xml(inputs.model, inputs.system, plan.suite(), paths);
}

void print_plan_json(const FtsInputs& inputs, const behavior::TestPlan& plan, std::size_t steps,
                     nlohmann::ordered_json result) {
  result["steps"] = steps;
  result["tests"] = result["products"] = nlohmann::ordered_json::array();
  for (const behavior::PlannedTest& planned : plan.tests) {
    std::vector<std::string> actions;
    actions.reserve(planned.test.actions.size());
    for (const ActionId action : planned.test.actions) actions.push_back(inputs.system[action]);
    result["tests"].push_back({{"name", planned.test.name},
                               {"actions", actions},
                               {"gain", weight_json(planned.gain)},
                               {"product", planned.product + 1}});
  }
  for (const Configuration& product : plan.products)
    result["products"].push_back(selected_names(inputs.model, product));
  print_json(result);
}

void print_plan_rows(const FtsInputs& inputs, const behavior::TestPlan& plan, std::size_t most_tests,
                     std::size_t most_products) {
  if (!plan.tests.empty()) fmt::print("\n{:>10}  {:>7}  test\n", "adds", "product");
  for (const behavior::PlannedTest& planned : std::span(plan.tests).first(std::min(most_tests, plan.tests.size()))) {
    fmt::print("{:>10.5g}  {:>7}  {}: {}\n", planned.gain, planned.product + 1, planned.test.name,
               formats::actions_text(inputs.system, planned.test.actions));
  }
  if (plan.tests.size() > most_tests) fmt::print("{:>10}\n", "...");
  for (std::size_t index = 0; index < std::min(most_products, plan.products.size()); ++index) {
    fmt::print("{}product {}: {}\n", index == 0 ? "\n" : "", index + 1,
               fmt::join(selected_names(inputs.model, plan.products[index]), ", "));
  }
}

}  // namespace

std::vector<Option> FtsPlanOutput::options() {
  return {{"-o,--output", &suite, "Write the tests here: a VIBeS test set if it ends in .xml, else one a line", "FILE"},
          {"--products", &products, "Write a sample of products that can run them here", "CSV"}};
}

void FtsPlanOutput::deliver(const FtsInputs& inputs, const behavior::TestPlan& plan, const behavior::RiskCoverage& risk,
                            const behavior::Horizon& horizon, const Context& context) const {
  if (!suite.empty()) write_file(suite, suite_file_text(inputs, plan, suite));
  if (!products.empty()) write_file(products, formats::sample_csv(inputs.model, plan.products));
  std::size_t steps = 0;
  for (const behavior::PlannedTest& planned : plan.tests) steps += planned.test.actions.size();
  if (context.json) return print_plan_json(inputs, plan, steps, risk_json(risk, horizon));

  constexpr std::size_t preview = 5;
  fmt::print("{} with {}, on {}\n", counted(plan.tests.size(), "test"), counted(steps, "step"),
             counted(plan.products.size(), "product"));
  print_risk(risk, horizon, true);
  print_plan_rows(inputs, plan, suite.empty() ? plan.tests.size() : preview,
                  products.empty() ? plan.products.size() : 0);
}

nlohmann::ordered_json weight_json(behavior::RiskSum weight) {
  if (weight > std::numeric_limits<double>::max()) return fmt::format("{:.15g}", weight);
  return static_cast<double>(weight);
}

nlohmann::ordered_json risk_json(const behavior::RiskCoverage& risk, const behavior::Horizon& horizon) {
  const behavior::Total& total = risk.total;
  const auto relative = risk.relative();
  nlohmann::ordered_json result{{"k", horizon.k},
                                {"discount", horizon.discount},
                                {"absolute", weight_json(risk.absolute)},
                                {"total", weight_json(total.value)},
                                {"relative", relative ? weight_json(*relative) : nullptr},
                                {"exact", total.exact()}};
  if (!total.exact()) {
    result["estimate"] = {{"low", weight_json(total.low)},
                          {"high", weight_json(total.high)},
                          {"confidence", 0.95},
                          {"draws", total.products},
                          {"reliable", total.reliable}};
  }
  return result;
}

std::string percent_text(behavior::RiskSum share) {
  // Rounding must not show an incomplete suite as 100%.
  return share < 1 && share > 0.9999L ? "99.99%" : fmt::format("{:.4g}%", 100 * share);
}

void print_risk(const behavior::RiskCoverage& risk, const behavior::Horizon& horizon, bool has_tests) {
  const behavior::Total& total = risk.total;
  const std::string at = fmt::format("at k = {}{}", horizon.k,
                                     horizon.discount < 1 ? fmt::format(" with discount {}", horizon.discount) : "");
  const char* about = total.exact() ? "" : "about ";
  if (!has_tests) {
    fmt::print("Total risk {}: {}{:.6g}\n", at, about, total.value);
  } else if (const auto relative = risk.relative()) {
    fmt::print("Risk covered {}: {}{}, or {:.6g} of {}{:.6g}\n", at, about, percent_text(*relative), risk.absolute,
               about, total.value);
  } else {
    fmt::print("Risk covered {}: undefined, since the total is 0\n", at);
  }
  if (total.exact()) return;
  fmt::print("  the total is an estimate from {} drawn at random; 95% confidence interval {:.4g} to {:.4g}\n",
             counted(total.products, "product"), total.low, total.high);
  if (!total.reliable)
    fmt::print("  rare products may outweigh those drawn, so do not rely on the interval; lower -k\n");
}

}  // namespace faultline::cli
