#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/literal.hpp"

namespace faultline::project {

/// What a build gets for one value of a feature.
struct Effect {
  std::vector<std::string> arguments;  ///< of the build system or the build command
  std::vector<std::string> flags;      ///< of the compiler
  std::map<std::string, std::string> environment;
};

/// The tables [feature.NAME]. A feature that has one gives the build only what it says; both its literals are here.
using Mappings = std::map<Literal, Effect>;

}  // namespace faultline::project
