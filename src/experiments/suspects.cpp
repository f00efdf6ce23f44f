#include "experiments/suspects.hpp"
#include <cmath>

namespace faultline::experiments {

Suspects::Suspects(Lab& failing_lab, Lab* passing_lab, const std::map<FileLine, double>& ranked,
                   const std::set<std::string>& code_files) {
  std::set<std::string> executed_files;
  for (const auto& [place, score] : ranked) {
    executed_files.insert(place.file);
    executed.insert(place);
    // A test may execute the fault and pass, which the spectra take for a sign of innocence. So no line is ruled out.
    lines[place].score = std::log(std::exp(score) + 0.3 / static_cast<double>(ranked.size()));
  }
  failing = preprocess(failing_lab, executed_files);
  if (passing_lab != nullptr) {
    passing = preprocess(*passing_lab, executed_files);
    differing = differing_names(failing, passing);
  }
  for (const std::string& name : code_files) {
    std::optional<std::string> text = failing.has_life(name, 0, SIZE_MAX) ? failing_lab.text_of(name) : std::nullopt;
    if (text) files[name] = std::make_unique<LiveFile>(name, std::move(*text), failing);
  }
}

std::optional<double> Suspects::best_score(const std::string& file, std::size_t first, std::size_t end) const {
  std::optional<double> best;
  for (auto line = lines.lower_bound({file, first}); line != lines.end() && line->first < FileLine{file, end}; ++line) {
    if (executed.contains(line->first)) best = std::max(best, std::optional(line->second.score));
  }
  return best;
}

void Suspects::suspect(const FileLine& place, double score, const std::string& note) {
  const auto [line, is_new] = lines.try_emplace(place, Suspicion{score, note});
  if (line->second.score < score) line->second = {score, note};
}

}  // namespace faultline::experiments
