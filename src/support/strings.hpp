#pragma once

#include <string>
#include <vector>

namespace faultline {

/// The words of a command, or any other list of texts.
using Strings = std::vector<std::string>;

}  // namespace faultline
