#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/configuration.hpp"

// What isolation asks for and what it is told. It never runs anything itself.
namespace faultline::isolation {

/// One way in which a run went wrong.
struct Symptom {
  /// What it means to the project. Isolation traces every kind in the same way, and never takes one for another.
  /// `explained` stands, within a search, for all symptoms of a fault that needs none.
  enum class Kind : std::uint8_t { failure, rejection, missing_dependency, not_judged, no_test, explained };

  std::string signature;
  /// The test that showed it. Empty for the build, and for a command that is not divided into tests.
  std::string test;
  /// False for status 125, which hides symptoms as a fault does but is none.
  bool judged = true;
  Kind kind = Kind::failure;
  /// Where the tool says that the error is: a file and a line, or a linker's symbol. Empty if it does not say.
  std::string site;

  auto operator<=>(const Symptom&) const = default;
};

/// What two sightings of one symptom have in common: not the values and times that the message quotes, but the digits
/// in names and line numbers.
Symptom without_values(Symptom symptom);

/// Some tests by name, or all of them.
using TestSelection = std::optional<std::set<std::string>>;

/// What a run looked at. It votes on nothing else.
struct Checked {
  bool whole_build = true;  ///< the build ran to its end without an error
  /// Those that gave a verdict, or that the product lacks. After a failed build this is the empty set.
  TestSelection tests;
  /// Each compile and link that ran, with the positions in `Observation::symptoms` of what it printed. A name is the
  /// same in all products, and starts with "compile " or "link ". Empty if the build could not be seen into.
  std::map<std::string, std::vector<std::size_t>> actions;
  /// All the tests that the product has, if it has listed them.
  TestSelection listed;
  bool was_built = true;  ///< otherwise it is only known to have no tests, and says nothing of the build
};

/// One run of one product. A configuration may be observed any number of times.
struct Observation {
  Configuration configuration;
  std::vector<Symptom> symptoms;  ///< in the order in which they appeared; none if it passed
  Checked checked;
  bool hearsay = false;  ///< the user's word, which any real run overrules
};

struct Request {
  Configuration configuration;
  std::set<std::string> tests;  ///< those concerned
  bool repeat = false;          ///< its verdict is known but in doubt
  bool likely_to_fail = false;
};

}  // namespace faultline::isolation
