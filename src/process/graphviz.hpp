#pragma once

#include <string>
#include <string_view>

namespace faultline::process {

/// Lays a graph out with Graphviz's `dot`. Throws UnfinishedError if that is missing or fails.
std::string render_svg(std::string_view dot);

}  // namespace faultline::process
