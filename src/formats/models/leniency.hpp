#pragma once

#include "formats/scanner.hpp"
#include "support/error.hpp"

namespace faultline::formats {

/// For what a format's own tool accepts, and a model here cannot hold as it is written. With `warn`, the reader says
/// what it does `instead`, and goes on. Without, as before a hunt, the model is refused.
inline void tolerate(const Warn& warn, Notice problem, const std::string& instead) {
  if (!warn) throw InputError(problem.place, problem.message, problem.fix);
  problem.message += ", so " + instead;
  warn(problem);
}

/// A rule that is well formed, but has no meaning for options that are on or off.
struct MeaninglessRule {
  Notice notice;
};

inline Notice notice_at(const SourceText& source, const Token& token, std::string message, std::string fix = {}) {
  try {
    fail_at(source, token, std::move(message), std::move(fix));
  } catch (const InputError& error) {
    return error.notice();
  }
}

}  // namespace faultline::formats
