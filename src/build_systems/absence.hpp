#pragma once

#include <string_view>

#include "support/pattern.hpp"

namespace faultline::build_systems {

/// Whether a configure step's message, in the project's own words, says that something is not on this machine.
inline bool tells_of_absence(std::string_view message) {
  static const Pattern worded(R"((?i)\bnot (be |been )?(found|installed)|\bplease install)"
                              R"(|\b(could ?n.t|could not|cannot|can.t|unable to|failed to) (find|locate))");
  // A flag that was not found is a rule about options.
  return worded.occurs_in(message) && message.find("FLAGS") == std::string_view::npos;
}

}  // namespace faultline::build_systems
