// The bytes of the two programs that trace a build.
#pragma once

#include <string_view>

namespace faultline::trace {

std::string_view preload_library();
std::string_view stand_in_program();

}  // namespace faultline::trace
