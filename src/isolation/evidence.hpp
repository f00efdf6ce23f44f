#pragma once

#include <cstdint>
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
  enum class Kind : std::uint8_t { failure, rejection, missing_dependency, not_judged, no_test };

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

/// What two sightings of one symptom have in common: not the values that the message quotes, but the digits in names
/// and line numbers.
Symptom without_values(Symptom symptom);

/// The part of a signature that says where the error is: up to a file's line number, or a linker's quoted symbol.
/// Empty if there is none.
std::string site_of(const std::string& signature);

/// Some tests by name, or all of them.
using TestSelection = std::optional<std::set<std::string>>;

/// One run of one product. A configuration may be observed any number of times.
struct Observation {
  Configuration configuration;
  std::vector<Symptom> symptoms;  ///< in the order in which they appeared; none if it passed
  TestSelection tests;            ///< those that were asked for; one that the product lacks shows no symptom
  bool hearsay = false;           ///< the user's word, which any real run overrules
};

struct Request {
  Configuration configuration;
  std::set<std::string> tests;  ///< those concerned
  bool repeat = false;          ///< its verdict is known but in doubt
  bool likely_to_fail = false;
};

}  // namespace faultline::isolation
