#pragma once

#include "localization/build_failure.hpp"

namespace faultline::localization {

struct ShortList {
  std::vector<Location> locations;
  /// The lines that would come next, if there are so many with about one score that to list some would mislead.
  std::vector<FileLine> alike;
};

/// Of a whole ranking, best first, whose scores are logarithms.
ShortList short_list_of(std::span<const Location> ranking, std::size_t most);

}  // namespace faultline::localization
