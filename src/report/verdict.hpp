#pragma once

#include "hunt/findings/findings.hpp"

namespace faultline::report {

/// What a hunt means for the job that ran it.
enum class HuntVerdict : std::uint8_t {
  passed,      ///< all that was to be tested was, and nothing was skipped
  incomplete,  ///< no fault so far, but something is left or was skipped
  failed,      ///< there is a fault that is not accepted
  undecided,   ///< it could not judge the project
};

HuntVerdict verdict_of(const hunt::HuntResult& result);

/// As the JSON and the reports have it.
const char* verdict_word(HuntVerdict verdict);

/// The verdict with its reason, in lines that hold no text of the user's. Empty if it passed or failed.
std::string verdict_summary(const hunt::HuntResult& result);

}  // namespace faultline::report
