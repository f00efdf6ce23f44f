#include "localization/locate.hpp"

#include <fmt/core.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/locate_output.hpp"
#include "cli/output.hpp"
#include "cli/pruning_options.hpp"
#include "formats/spectra/open_spectra.hpp"
#include "formats/spectra/source_files.hpp"
#include "localization/slicer_factory.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

struct LocateArguments {
  std::string spectra;
  std::string method = "default";
  std::string formula;
  std::string sources;
  bool no_sources = false;
  std::optional<std::size_t> fault;
  std::size_t top = 10;
  bool score = false;
  double weight = localization::VarcopOptions().weight;
  std::string aggregation = "mean";
  bool no_normalize = false;
  hunt::Pruning pruning;
};

localization::LocateOptions locate_options(const LocateArguments& arguments) {
  if (arguments.weight < 0 || arguments.weight > 1) throw InputError("--weight must be from 0 to 1");
  localization::LocateOptions options{
      .method = localization::locate_method_named(arguments.method),
      .varcop = {arguments.weight, !arguments.no_normalize, localization::aggregation_named(arguments.aggregation)}};
  if (!arguments.formula.empty()) options.formula = localization::sbfl_formula(arguments.formula);
  if (!arguments.no_sources) options.slicer_of = localization::slicers_from(formats::read_source_files, print_warning);
  return options;
}

KnownFault numbered_fault(const Spectra& spectra, std::size_t number) {
  if (number <= spectra.faults.size()) return spectra.faults[number - 1];
  throw InputError(
      fmt::format("there is no fault {}: the spectra know {}", number, counted(spectra.faults.size(), "fault")),
      "faults are those that a hunt isolated; leave --fault out to rank for all failures");
}

/// A bug that is no candidate comes after all of them.
std::optional<BugRank> rank_known_bugs(const LabelledSpectra& version, const localization::Ranking& ranking) {
  if (version.bugs.empty()) {
    print_warning({fmt::format("version '{}' cannot be scored: it lists no bugs", version.spectra.version)});
    return std::nullopt;
  }
  const std::size_t count = version.spectra.statements.size();
  const std::size_t rank = localization::best_rank(ranking, buggy_statements(version)).value_or(count);
  return BugRank{rank, localization::exam(rank, count)};
}

void prune_and_tell(Spectra& spectra, hunt::Pruning pruning, const localization::SlicerOf& slicer_of,
                    std::uint64_t seed) {
  if (!pruning.false_passing && !pruning.coincidental) return;
  const hunt::Pruned pruned = hunt::prune(spectra, pruning, slicer_of, seed);
  fmt::print(stderr, "{}: dropped {} and {}\n", spectra.version, counted(pruned.products, "product"),
             counted(pruned.tests, "test"));
}

ExitStatus run_locate(const LocateArguments& arguments, const Context& context) {
  localization::LocateOptions options = locate_options(arguments);
  std::vector<BugRank> bugs;
  std::size_t ranked = 0;
  bool any_without_sources = false;
  const auto visit = [&](LabelledSpectra version) {
    Spectra& spectra = version.spectra;
    if (!arguments.sources.empty()) formats::attach_sources(spectra, arguments.sources, print_warning);
    if (arguments.fault) options.fault = numbered_fault(spectra, *arguments.fault);
    prune_and_tell(spectra, arguments.pruning, options.slicer_of, context.seed);
    const localization::Localization found = localization::locate(spectra, options);
    std::optional<BugRank> bug;
    if (found.ranking.empty()) {
      print_warning({fmt::format("version '{}' has no failing test with coverage", spectra.version)});
    } else {
      if (arguments.score) bug = rank_known_bugs(version, found.ranking);
      if (bug) bugs.push_back(*bug);
      if (!context.json && ranked > 0) fmt::print("\n");
      if (!context.json) print_ranking(spectra, options.method, found, arguments.top, bug);
      any_without_sources =
          any_without_sources || (localization::uses_sources(options.method) && !found.evidence.sources);
      ++ranked;
    }
    if (context.json) print_ranking_json(spectra, options.method, found, bug);
  };
  const std::size_t skipped = formats::open_spectra(arguments.spectra, visit, print_warning);

  if (ranked == 0)
    throw InputError("no test failed, so there is nothing to locate", "give spectra with a failing test");
  if (!context.json && bugs.size() > 1) print_bug_ranks(bugs);
  if (any_without_sources && !arguments.no_sources) {
    print_warning({"ranked from the spectra alone, without sources", "--sources DIR adds slices, which rank better"});
  }
  if (skipped > 0) throw InputError(fmt::format("left out {} that could not be read", counted(skipped, "version")));
  return ExitStatus::answered;
}

}  // namespace

Command locate_command() {
  const auto arguments = std::make_shared<LocateArguments>();
  return {
      .name = "locate",
      .summary = "Rank statements by how likely they are to cause the failures",
      .example = "faultline locate spectra.jsonl --sources .",
      .options =
          {
              {"SPECTRA", &arguments->spectra, "A hunt's state folder, a benchmark folder, JSON Lines (.xz too), or -",
               "", true},
              {"--method", &arguments->method, "default, sbfl, s-sbfl, feature, varcop or varcop-no-isolation", "M"},
              {"--formula", &arguments->formula,
               "One of 30, such as Ochiai or Dstar; the published methods start with Op2", "F"},
              {"--sources", &arguments->sources, "Where the sources are, if the spectra do not say", "DIR"},
              {"--no-sources", &arguments->no_sources, "Work from the spectra alone"},
              {"--fault", &arguments->fault, "Rank for one of a hunt's faults", "N", false, 1},
              drop_false_passing_option(arguments->pruning),
              drop_coincidental_option(arguments->pruning),
              {"--top", &arguments->top, "How many statements the text shows", "N"},
              {"--score", &arguments->score, "Also give Rank and EXAM of the bugs that the spectra list"},
              {"--weight", &arguments->weight, "VarCop: the weight of the test score, from 0 to 1", "W"},
              {"--aggregation", &arguments->aggregation, "VarCop: mean, geometric-mean, min, max, median or mode", "A"},
              {"--no-normalize", &arguments->no_normalize, "VarCop: do not scale the scores within each product"},
          },
      .run = [arguments](const Context& context) { return run_locate(*arguments, context); },
  };
}

}  // namespace faultline::cli
