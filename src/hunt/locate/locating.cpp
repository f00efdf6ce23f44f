#include "hunt/locate/locating.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/spectra/open_spectra.hpp"
#include "formats/spectra/source_files.hpp"
#include "hunt/locate/auditing.hpp"
#include "hunt/locate/coverage_requests.hpp"
#include "hunt/locate/crashes.hpp"
#include "hunt/locate/measuring.hpp"
#include "isolation/causes.hpp"
#include "localization/locate.hpp"
#include "localization/presence.hpp"
#include "localization/rust_clues.hpp"
#include "localization/short_list.hpp"
#include "localization/slicer_factory.hpp"
#include "model/notation.hpp"
#include "project/project_files.hpp"
#include "runner/coverage/instrumenting.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::hunt {
namespace {

constexpr std::size_t most_locations = 20;

void locate_build_failures(const HuntSetup& setup, const SourcePaths& paths, HuntResult& result) {
  std::optional<std::vector<SourceText>> sources;
  for (std::vector<Finding>* findings : {&result.faults, &result.missing_constraints}) {
    for (Finding& finding : *findings) {
      if (finding.phase != Phase::build) continue;
      if (!sources) sources = formats::read_source_files(paths, setup.options.progress.warn);

      const Strings literals = literal_names(setup.project.model, finding.fault.interaction);
      std::vector<FileLine> places(finding.explanation.size());
      std::ranges::transform(finding.explanation, places.begin(), &scanning::Remark::place);
      const auto error =
          std::ranges::find(finding.diagnostics, finding.fault.symptom.signature, &toolchain::Diagnostic::signature);
      finding.locations = places.empty() || error == finding.diagnostics.end()
                              ? localization::locate_build_failure(finding.diagnostics, *sources, literals)
                              : localization::locate_explained_failure(*error, places, *sources, literals);
      finding.locations.resize(std::min(finding.locations.size(), most_locations));
    }
  }
}

/// In C and C++, experiments tell more than further spectra do, so they get the time, unless builds take next to none.
std::size_t products_per_fault(const SourcePaths& sources, std::size_t runs) {
  constexpr std::uintmax_t tiny = 64 << 10U;
  std::uintmax_t bytes = 0;
  for (const std::string& file : sources.code)
    bytes +=
        project::is_c_or_cpp_source(file) ? std::filesystem::file_size(std::filesystem::path(sources.root) / file) : 0;
  return bytes <= tiny ? most_products_per_fault : std::clamp<std::size_t>(runs / 12, 2, most_products_per_fault - 1);
}

/// Localization goes by signature, and a fault's tests do not all say the same. Two faults with one message keep it,
/// and the product tells them apart.
void sign_failures_by_fault(Spectra& spectra, std::span<const Finding> faults) {
  for (Product& product : spectra.products) {
    for (TestRun& test : product.tests) {
      const auto is_own = [&](const Finding& finding) {
        return isolation::without_values({test.signature, test.name}) ==
               isolation::without_values(finding.fault.symptom);
      };
      const auto is_companion = [&](const Finding& finding) {
        return product.configuration.contains(finding.fault.interaction) &&
               std::ranges::count(finding.tests, test.name) > 0;
      };
      auto fault = std::ranges::find_if(faults, is_own);
      if (fault == faults.end()) fault = std::ranges::find_if(faults, is_companion);
      if (!test.passed && fault != faults.end()) test.signature = fault->fault.symptom.signature;
    }
  }
}

/// The failures that other faults cause are left out, even if their message is the same.
Spectra without_other_faults(Spectra spectra, const Finding& own, std::span<const Finding> faults) {
  std::erase_if(spectra.products, [&](const Product& product) {
    const auto is_there = [&](const Finding& finding) {
      return product.configuration.contains(finding.fault.interaction);
    };
    return product.failed && !is_there(own) && std::ranges::any_of(faults, is_there);
  });
  return spectra;
}

/// The one that decides on the least code, since the spectra already tell of the code that an option brings in.
std::optional<Literal> most_telling_literal(const Spectra& spectra, const Finding& finding) {
  Bits reached(spectra.statements.size());
  for (const Product& product : spectra.products) reached |= executed_by_failed_tests(product);
  if (finding.fault.interaction.empty()) return std::nullopt;
  return std::ranges::min(finding.fault.interaction, {}, [&](Literal literal) {
    return localization::statements_needing(spectra, literal).count_common(reached);
  });
}

std::optional<FileLine> crash_of(const Spectra& spectra, const Finding& finding) {
  const auto product = std::ranges::find(spectra.products, finding.example, &Product::configuration);
  for (const TestRun& test : product == spectra.products.end() ? std::span<const TestRun>() : product->tests) {
    if (!test.stack.empty() && std::ranges::count(finding.tests, test.name) > 0) return test.stack.front();
  }
  return std::nullopt;
}

}  // namespace

Locator::Locator(const HuntSetup& setup, const runner::RunHistory& history, const store::StateFolder& state,
                 Measure measure, OpenLab open_lab)
    : setup_(setup),
      history_(history),
      state_(state),
      measure_(std::move(measure)),
      open_lab_(std::move(open_lab)),
      slicer_of_(localization::slicers_from(formats::read_source_files, setup.options.progress.warn)) {
  if (!setup.options.builds_only) std::filesystem::remove(state.path() / formats::state_spectra_file);
  if (setup.project.source.code.empty()) return;
  spectra_ = runner::empty_spectra(setup.project, project::project_files(setup.project, state.path()));
  spectra_.version = "hunt";
  if (spectra_.sources.code.empty())
    setup.options.progress.warn({"no file matches [source] code", "its patterns are relative to the project's folder"});
}

void Locator::measure_products(std::span<const Finding> faults) {
  const Warn& warn = setup_.options.progress.warn;
  requests_ = choose_coverage_requests(history_, faults, products_per_fault(spectra_.sources, history_.runs().size()));
  if (requests_.empty()) return;
  const Spectra blank = spectra_;
  changed_ = gather_spectra(requests_, state_, measure_, warn, spectra_);
  std::vector<runner::CoverageRequest> all = setup_.options.on_slurm ? std::vector<runner::CoverageRequest>()
                                                                     : sanitized_requests(spectra_, requests_, faults);
  if (!all.empty()) {
    all.insert(all.begin(), requests_.begin(), requests_.end());
    gather_spectra(all, state_, measure_, warn, spectra_ = blank);
    sanitizer_reports_ = fold_in_sanitized(spectra_, std::span(all).subspan(requests_.size()));
  }
  if (spectra_.statements.empty()) {
    warn({"the tests left no coverage of [source] code, so no line can be blamed",
          "compile and link C and C++ with $FAULTLINE_CFLAGS"});
  }
  drop_unrelated_failures(spectra_, requests_, faults);
}

std::vector<localization::Location> Locator::rank(const Finding& finding, std::span<const Finding> faults) const {
  Spectra own = without_other_faults(spectra_, finding, faults);
  // The failures under the very same options are likely one fault in several wordings.
  sign_failures_by_fault(own, faults);
  for (Product& product : own.products) {
    for (TestRun& test : product.tests) {
      const auto is_its = [&](const Finding& other) {
        return other.fault.interaction == finding.fault.interaction && other.fault.symptom.signature == test.signature;
      };
      if (std::ranges::any_of(faults, is_its)) test.signature = finding.fault.symptom.signature;
    }
  }
  prune(own, setup_.options.pruning, slicer_of_, setup_.options.seed);
  Bits reached(own.statements.size());
  for (const Product& product : own.products) reached |= executed_by_failed_tests(product);
  const KnownFault fault{finding.fault.symptom.signature, finding.fault.interaction};
  std::vector<localization::Location> ranked;
  std::set<std::string> rust_files;
  for (const localization::RankedStatement& each :
       localization::locate(own, {.fault = fault, .slicer_of = slicer_of_}).ranking) {
    if (!reached.test(each.statement)) continue;
    ranked.push_back({own.statements[each.statement].place, each.score});
    if (ranked.back().place.file.ends_with(".rs")) rust_files.insert(ranked.back().place.file);
  }
  Strings features;
  for (const Literal literal : fault.interaction) features.push_back(setup_.project.model[literal.feature()].name);
  for (const std::string& file : rust_files)
    localization::add_rust_clues({file, read_text(setup_.project.folder / file).text}, features, ranked);
  std::ranges::stable_sort(ranked, std::greater(), &localization::Location::score);
  return ranked;
}

/// An option may change no more than the words in which a fault shows. A fault that is accepted hides no other.
bool Locator::is_twin(Experimenting& experimenting, const Finding& finding, std::span<const Finding> faults) {
  const auto whole = std::ranges::find_if(faults, [&](const Finding& other) {
    const auto results = found_.find(key_of(other.fault));
    return results != found_.end() && results->second.cure && other.fault.confirmed && !other.accepted &&
           other.is_new == finding.is_new &&
           std::ranges::includes(finding.fault.interaction, other.fault.interaction) &&
           experimenting.cures(*results->second.cure, finding);
  });
  if (whole != faults.end()) twins_[key_of(finding.fault)] = key_of(whole->fault);
  return whole != faults.end();
}

void Locator::investigate(const HuntResult& result, double seconds) {
  const double deadline = processor_seconds() + seconds;
  if (setup_.options.builds_only || !measure_ || spectra_.sources.code.empty()) return;
  measure_products(result.faults);
  if (spectra_.statements.empty()) return;
  std::vector<const Finding*> waiting;
  for (const Finding& finding : result.faults) {
    if (!finding.tests.empty()) waiting.push_back(&finding);
  }
  Experimenting experimenting(setup_, history_, state_, open_lab_,
                              {spectra_.sources.code.begin(), spectra_.sources.code.end()});
  for (auto finding = waiting.begin(); finding != waiting.end(); ++finding) {
    const bool may_experiment = open_lab_ && (*finding)->fails_the_job();
    if (may_experiment && is_twin(experimenting, **finding, result.faults)) continue;
    experiments::Results& results = found_[key_of((*finding)->fault)];
    const auto same = std::find_if(waiting.begin(), finding, [&](const Finding* other) {
      return other->fault.interaction == (*finding)->fault.interaction && found_.contains(key_of(other->fault));
    });
    // The two were ranked and tried together, and nothing has told them apart.
    if (same != finding && !found_[key_of((*same)->fault)].cure) {
      results = found_[key_of((*same)->fault)];
      continue;
    }
    results.locations = rank(**finding, result.faults);
    if (!may_experiment) continue;
    // A later fault within this one may well be its twin, and need no time of its own.
    const auto sharers = std::count_if(finding + 1, waiting.end(), [&](const Finding* other) {
      return !std::ranges::includes(other->fault.interaction, (*finding)->fault.interaction);
    });
    const double now = processor_seconds();
    results = experimenting
                  .on(**finding, result.faults,
                      {results.locations, most_telling_literal(spectra_, **finding), crash_of(spectra_, **finding)},
                      now + (deadline - now) / static_cast<double>(sharers + 1))
                  .value_or(results);
  }
}

void Locator::join_twins(isolation::Conclusion& conclusion) const {
  std::vector<isolation::Fault>& faults = conclusion.faults;
  const auto position_of = [&](const FaultKey& key) -> std::size_t {
    return std::ranges::find(faults, key, key_of) - faults.begin();
  };
  for (const auto& [part_key, whole_key] : twins_) {
    const std::size_t part = position_of(part_key);
    const std::size_t whole = position_of(whole_key);
    if (part < faults.size() && whole < faults.size()) isolation::absorb_fault(faults, part, whole);
  }
}

void Locator::report(HuntResult& result) {
  if (spectra_.sources.code.empty()) return;
  locate_build_failures(setup_, spectra_.sources, result);
  result.changed_by_coverage = changed_;
  if (spectra_.statements.empty()) return;
  sign_failures_by_fault(spectra_, result.faults);
  for (Finding& finding : result.faults) {
    spectra_.faults.push_back({finding.fault.symptom.signature, finding.fault.interaction});
    if (finding.tests.empty()) continue;
    // After an interruption, some have not been ranked.
    const auto [entry, is_new] = found_.try_emplace(key_of(finding.fault));
    if (is_new) entry->second.locations = rank(finding, result.faults);
    const experiments::Results& results = entry->second;
    localization::ShortList list = localization::short_list_of(results.locations, most_locations);
    for (localization::Location& location : list.locations) {
      if (sanitizer_reports_.contains(location.place))
        location.note = sanitizer_reports_[location.place] + (location.note.empty() ? "" : "; " + location.note);
    }
    finding.locations = std::move(list.locations);
    finding.alike = std::move(list.alike);
    finding.difference = results.difference;
    if (results.cure_is_repair) finding.guess = results.cure;
    if (results.locations.empty()) {
      setup_.options.progress.warn(
          {fmt::format("the failing tests of fault {} left no coverage", finding.number),
           "check that they run the programs of the build, and that those are not static or stripped"});
    }
  }
  formats::write_spectra_lines(state_.path() / formats::state_spectra_file, formats::spectra_line(spectra_));
  audit_measured_products(spectra_, requests_, slicer_of_, setup_.options.seed, result);
}

}  // namespace faultline::hunt
