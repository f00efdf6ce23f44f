#include "hunt/since/changed_lines.hpp"

#include <algorithm>
#include <limits>

#include "model/option_names.hpp"
#include "project/project_files.hpp"
#include "runner/coverage/instrumenting.hpp"
#include "support/line_diff.hpp"
#include "trace/folders.hpp"

namespace faultline::hunt {
namespace {

struct ChangedPlace {
  FileLine first;         ///< where lines are gone, the one before the gap
  std::size_t count = 0;  ///< of new lines
  std::string text;       ///< the old and the new ones
};

std::vector<ChangedPlace> changed_places(const project::Project& project, const project::Revision& revision) {
  std::vector<ChangedPlace> places;
  for (const auto& [file, version] : revision.files) {
    const std::optional<std::string> now = trace::content_of(project.folder / file);
    if (!now || project::is_document(file)) continue;
    const std::string before = version ? version->content : "";
    const std::vector<std::string_view> old_lines = lines_with_ends(before);
    const std::vector<std::string_view> new_lines = lines_with_ends(*now);
    for (const Hunk& hunk : diff_lines(before, *now)) {
      ChangedPlace& place = places.emplace_back(ChangedPlace{
          {file, std::max<std::size_t>(1, hunk.new_first + (hunk.new_count > 0 ? 1 : 0))}, hunk.new_count});
      for (const std::string_view line : std::span(old_lines).subspan(hunk.old_first, hunk.old_count))
        place.text += line;
      for (const std::string_view line : std::span(new_lines).subspan(hunk.new_first, hunk.new_count))
        place.text += line;
    }
  }
  return places;
}

FileLine line_nearest_to(const ChangedPlace& place, const FileLine& suspect) {
  const std::size_t last = place.first.line + std::max<std::size_t>(place.count, 1) - 1;
  return {place.first.file,
          place.first.file == suspect.file ? std::clamp(suspect.line, place.first.line, last) : place.first.line};
}

/// The changed line nearest to a suspect, or else the first change that names the fault's symbol or one of its options.
FileLine changed_line_of(const Finding& finding, const FeatureModel& model, std::span<const ChangedPlace> places) {
  std::vector<FileLine> suspects;
  suspects.reserve(finding.explanation.size() + finding.locations.size());
  for (const scanning::Remark& remark : finding.explanation) suspects.push_back(remark.place);
  for (const localization::Location& location : finding.locations) suspects.push_back(location.place);
  Strings words;
  for (const toolchain::Diagnostic& error : finding.diagnostics) {
    if (error.place.line > 0) suspects.push_back(error.place);
    if (!error.symbol.empty()) words.push_back(error.symbol);
  }
  for (const Literal literal : finding.fault.interaction) words.push_back(option_of(model[literal.feature()].name));
  std::pair best(std::numeric_limits<std::size_t>::max(), places.front().first);
  for (const FileLine& suspect : suspects) {
    for (const ChangedPlace& place : places) {
      const FileLine line = line_nearest_to(place, suspect);
      const std::size_t distance = std::max(line.line, suspect.line) - std::min(line.line, suspect.line);
      if (line.file == suspect.file && distance < best.first) best = {distance, line};
    }
  }
  if (best.first != std::numeric_limits<std::size_t>::max()) return best.second;
  const auto naming = std::ranges::find_if(places, [&](const ChangedPlace& place) {
    return std::ranges::any_of(words,
                               [&](const std::string& word) { return place.text.find(word) != std::string::npos; });
  });
  return naming == places.end() ? best.second : naming->first;
}

}  // namespace

void add_changed_lines(const project::Project& project, const project::Revision& revision, HuntResult& result) {
  const std::vector<ChangedPlace> places = changed_places(project, revision);
  for (Finding& finding : result.faults) {
    if (!finding.is_old() && !places.empty()) finding.changed_line = changed_line_of(finding, project.model, places);
  }
}

std::optional<std::vector<FileLine>> lines_without_test(const HuntSetup& setup, const store::StateFolder& state,
                                                        std::span<const store::Run* const> runs,
                                                        const Measure& measure) {
  std::vector<ChangedPlace> places = changed_places(setup.project, *setup.options.since);
  std::erase_if(places, [](const ChangedPlace& place) {
    const std::string& file = place.first.file;
    return place.count == 0 ||
           (!project::is_c_or_cpp_source(file) && !file.ends_with(".java") && !file.ends_with(".rs"));
  });
  if (places.empty() || runs.empty() || setup.project.source.code.empty()) return std::nullopt;
  Spectra spectra = runner::empty_spectra(setup.project, project::project_files(setup.project, state.path()));
  std::vector<runner::CoverageRequest> requests;
  for (const store::Run* run : runs) requests.push_back({run});
  gather_spectra(requests, state, measure, setup.options.progress.warn, spectra);
  if (spectra.statements.empty()) return std::nullopt;
  Bits unreached(spectra.statements.size(), true);
  for (const Product& product : spectra.products) unreached -= executed(product);
  std::set<FileLine> lines;
  unreached.for_each([&](std::size_t statement) {
    const FileLine& line = spectra.statements[statement].place;
    if (std::ranges::any_of(places, [&](const ChangedPlace& place) { return line_nearest_to(place, line) == line; }))
      lines.insert(line);
  });
  return std::vector(lines.begin(), lines.end());
}

}  // namespace faultline::hunt
