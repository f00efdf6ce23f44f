#pragma once

// What all stages of the experiments work on: the two products as read, and the belief in each line.

#include <memory>

#include "experiments/live_file.hpp"

namespace faultline::experiments {

/// What is known of a line. Scores are logarithms of odds, so each piece of evidence adds to them.
struct Suspicion {
  double score = 0;
  std::string note;  ///< the strongest thing that was seen
};

struct Suspects {
  /// Reads the code files that hold the ranked lines, and those that their units include. `passing` may be null.
  Suspects(Lab& failing_lab, Lab* passing_lab, const std::map<FileLine, double>& ranked,
           const std::set<std::string>& code_files);

  Preprocessed failing;
  Preprocessed passing;  ///< empty without such a product
  DifferingNames differing;
  std::map<std::string, std::unique_ptr<LiveFile>> files;
  std::set<FileLine> executed;  ///< by failing tests
  std::map<FileLine, Suspicion> lines;

  /// Of the best of these lines; nothing if none is a suspect.
  [[nodiscard]] std::optional<double> best_score(const std::string& file, std::size_t first, std::size_t end) const;
  /// Makes it a suspect, unless it is a better one already.
  void suspect(const FileLine& place, double score, const std::string& note);
  /// Whether the passing product compiles the line too.
  [[nodiscard]] bool is_common(const FileLine& place) const { return passing.live.contains(place); }
};

}  // namespace faultline::experiments
