#pragma once

#include <span>
#include <string>
#include <vector>

#include "spectra/spectra.hpp"
#include "support/place.hpp"
#include "toolchain/diagnostic.hpp"

namespace faultline::localization {

/// A line to look at, and why.
struct Location {
  FileLine place;
  double score = 0;  ///< in (0, 1]
  std::string note;
};

/// The lines behind a failed build, best first: where the error is or the missing symbol is used, the conditions that
/// guard that line, and those that keep the symbol's definition out. `diagnostics` are the tools' messages about one
/// fault, and `sources` are the project's files as written, named relative to it. `interaction` has the fault's
/// literals, as "Name" or "!Name"; conditions that mention one come first.
std::vector<Location> locate_build_failure(std::span<const toolchain::Diagnostic> diagnostics,
                                           std::span<const SourceText> sources,
                                           std::span<const std::string> interaction);

/// The same for one error whose lines are known: `places` has the use, and then the definitions.
std::vector<Location> locate_explained_failure(const toolchain::Diagnostic& error, std::span<const FileLine> places,
                                               std::span<const SourceText> sources,
                                               std::span<const std::string> interaction);

}  // namespace faultline::localization
