#pragma once

// Locates a run-time fault of C or C++ by changing the failing product. Spectra cannot tell apart the lines that always
// run together, but a program in which one of them is different can.

#include <functional>

#include "experiments/lab.hpp"
#include "localization/build_failure.hpp"

namespace faultline::experiments {

struct Case {
  Lab& failing;
  Lab* passing = nullptr;    ///< the same but for one option; null if there is none
  std::string option;        ///< as the failing product has it, such as "FAST"
  std::string opposite;      ///< such as "!FAST"
  std::size_t literals = 0;  ///< of the fault's interaction
  Strings failing_tests;
  Strings passing_tests;                 ///< of the failing product
  std::map<FileLine, double> ranked;     ///< the lines that failing tests execute, with their scores from the spectra
  std::optional<FileLine> crash;         ///< the innermost line of the project at which one of them was stopped
  std::set<std::string> code;            ///< the files that may be to blame
  std::function<double()> seconds_left;  ///< of processor time
  std::function<void(const std::string&)> log = [](const std::string&) {};
};

/// Lines of a file in other words, with which all tests pass.
struct Guess {
  FileLine place;
  std::string old_lines;
  std::string new_lines;
};

struct Results {
  std::vector<localization::Location> locations;  ///< all suspects, best first; scores are logarithms of probabilities
  std::string difference;                         ///< what bisection has shown, as a sentence; else empty
  std::optional<Guess> cure;                      ///< of the first location, if a change there lets all tests pass
  bool cure_is_repair = false;                    ///< it takes no code out of their way, and so may be offered
};

/// Throws Stopped.
Results experiment(const Case& of);

/// Whether these tests pass with the guess, and do not without.
bool is_cured_by(Lab& lab, const Guess& guess, const Strings& tests);

}  // namespace faultline::experiments
