#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <nlohmann/json.hpp>

#include "build_systems/build_system.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "hunt/commands/project_suites.hpp"
#include "model/notation.hpp"
#include "reduction/budget.hpp"
#include "reduction/order.hpp"
#include "suites/benchmark_suites.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

struct ReduceArguments {
  std::string products;
  std::string method = "default";
  std::string budget = "100%";
  bool skip_identical = false;
  std::string clusterer = "agglomerative";
  std::string linkage = "ward";
  std::optional<double> threshold;
  std::optional<std::size_t> clusters;
};

reduction::OrderOptions order_options(const ReduceArguments& arguments, const Context& context) {
  if (arguments.threshold && !(*arguments.threshold >= 0)) throw InputError("--threshold must not be negative");
  const reduction::OrderOptions options{
      reduction::order_method(arguments.method),
      {reduction::clusterer_named(arguments.clusterer), reduction::linkage_named(arguments.linkage),
       arguments.threshold, arguments.clusters},
      context.seed};
  const reduction::Clusterer clusterer = options.clustering.clusterer;
  const bool has_linkage = options.clustering.linkage != reduction::ClusterLinkage::ward;
  if (options.method != reduction::OrderMethod::clue &&
      (clusterer != reduction::Clusterer::agglomerative || has_linkage || arguments.threshold || arguments.clusters)) {
    throw InputError("only CLUE clusters its tests", "add --method clue");
  }
  const bool by_count =
      clusterer == reduction::Clusterer::k_means || clusterer == reduction::Clusterer::gaussian_mixture;
  if (by_count ? arguments.threshold.has_value() : arguments.clusters.has_value()) {
    throw InputError(fmt::format("{} takes no {}", arguments.clusterer, by_count ? "--threshold" : "--clusters"),
                     "agglomerative and dbscan take --threshold; k-means and gaussian-mixture take --clusters");
  }
  return options;
}

/// The products of a project are known only by their numbers, so they come with their features.
struct ProductTests {
  reduction::Suites suites;
  std::vector<std::vector<std::string>> selected;
};

ProductTests read_product_tests(const std::filesystem::path& folder, const reduction::OrderOptions& options) {
  ProductTests read;
  std::string where = "tests are looked for in variants/NAME/test";
  if (std::filesystem::exists(folder / project::project_file_name)) {
    const project::Project project = build_systems::load_project(folder);
    read.suites = hunt::read_project_suites(project, options, print_warning);
    for (const reduction::SuiteProduct& product : read.suites.products)
      read.selected.push_back(selected_names(project.model, product.configuration));
    where = "name their files under [source] tests; 'faultline hunt --order M' also orders tests without source";
  } else {
    source::SourceParser parser(print_warning);
    read.suites = suites::read_benchmark_suites(folder, parser, print_warning);
  }
  if (read.suites.entries.empty()) print_warning({"no product has a test", where});
  return read;
}

void print_order_json(const ProductTests& read, std::span<const reduction::ScheduledTest> order) {
  const reduction::Suites& suites = read.suites;
  auto tests = nlohmann::ordered_json::array();
  for (const auto& [index, repeats] : order) {
    const reduction::TestEntry& entry = suites.entries[index];
    tests.push_back({{"product", suites.products[entry.product].name}, {"test", entry.test}, {"identical", repeats}});
  }
  nlohmann::ordered_json answer{{"entries", suites.entries.size()}, {"order", std::move(tests)}};
  for (std::size_t at = 0; at < read.selected.size(); ++at)
    answer["products"].push_back({{"name", suites.products[at].name}, {"configuration", read.selected[at]}});
  print_json(answer);
}

ExitStatus run_reduce(const ReduceArguments& arguments, const Context& context) {
  const reduction::OrderOptions options = order_options(arguments, context);
  const reduction::Budget budget = reduction::parse_budget(arguments.budget);
  if (budget.unit == reduction::Budget::Unit::seconds) {
    throw InputError("reduce runs no test, so it cannot keep to a time", "give a number of tests or a share");
  }
  const ProductTests read = read_product_tests(arguments.products, options);
  const reduction::Suites& suites = read.suites;

  std::vector<reduction::ScheduledTest> order = reduction::order_tests(suites, options);
  const auto identical = std::ranges::count_if(order, &reduction::ScheduledTest::repeats);
  if (arguments.skip_identical) std::erase_if(order, [](const reduction::ScheduledTest& test) { return test.repeats; });
  order.resize(std::min(order.size(), budget.tests_of(suites.entries.size())));

  if (context.json) {
    print_order_json(read, order);
    return ExitStatus::answered;
  }
  for (const reduction::ScheduledTest& test : order) {
    const reduction::TestEntry& entry = suites.entries[test.entry];
    fmt::print("{}\t{}\n", suites.products[entry.product].name, entry.test);
  }
  std::fflush(stdout);
  for (std::size_t at = 0; at < read.selected.size(); ++at)
    fmt::print(stderr, "Product {}: {}\n", suites.products[at].name, fmt::join(read.selected[at], " "));
  fmt::print(stderr, "Listed {} of {} in {}; {} identical to an earlier one.\n", order.size(),
             counted(suites.entries.size(), "test"), counted(suites.products.size(), "product"), identical);
  return ExitStatus::answered;
}

}  // namespace

Command reduce_command() {
  const auto arguments = std::make_shared<ReduceArguments>();
  return {
      .name = "reduce",
      .summary = "Order the tests of all configurations so that a failure comes early",
      .example = "faultline reduce products/ --budget 10%",
      .options =
          {
              {"PRODUCTS", &arguments->products,
               "A project, or a folder with config.report.csv and variants/NAME/{src,test}", "", true},
              {"--method", &arguments->method, "default, clue, random or similarity", "M"},
              {"--budget", &arguments->budget, "List only so many tests, or a share such as 10%", "B"},
              {"--skip-identical", &arguments->skip_identical,
               "Leave out tests that repeat an earlier one on the same code"},
              {"--clusterer", &arguments->clusterer, "CLUE: agglomerative, dbscan, k-means or gaussian-mixture", "C"},
              {"--linkage", &arguments->linkage, "CLUE, agglomerative: ward, average, complete or single", "L"},
              {"--threshold", &arguments->threshold,
               "CLUE: the distance for agglomerative or dbscan, relative to the spread", "D"},
              {"--clusters", &arguments->clusters, "CLUE: how many for k-means or gaussian-mixture", "K", false, 1},
          },
      .run = [arguments](const Context& context) { return run_reduce(*arguments, context); },
  };
}

}  // namespace faultline::cli
