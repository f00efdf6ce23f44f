#pragma once

#include <string_view>

namespace faultline::localization {

/// Whether a macro seems to stand for a build option, as LIBXML_THREAD_ENABLED does for LIBXML2_WITH_THREADS: it has
/// every word of the option's name that follows "with", "enable" and their like.
bool macro_stands_for(std::string_view macro, std::string_view feature);

}  // namespace faultline::localization
