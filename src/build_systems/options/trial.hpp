// `init` builds the defaults once. That shows whether a hunt can work, what it will cost, and which files count.
#pragma once

#include "build_systems/options/draft.hpp"
#include "build_systems/options/option_search.hpp"

namespace faultline::build_systems {

struct Trial {
  toolchain::Step build;
  std::size_t tests = 0;
  std::size_t tests_run = 0;
  Strings failed_tests;
  double test_seconds = 0;  ///< for all, going by those that ran

  std::set<std::string> files_read;    ///< relative to the source folder; none if the build was not seen
  Outline outline;                     ///< of its compiles
  std::set<std::string> partly_given;  ///< macros that some units get and others do not, or with another value
  std::string compiler;                ///< with all links resolved
  bool has_c = false;
  bool has_cpp = false;
};

/// In a copy of the project in `top`. It runs tests for no longer than half the build took. If the build passes only
/// with the draft's fallback arguments, the draft gets them.
Trial try_defaults(const OptionSearch& search, const std::filesystem::path& top, Draft& draft);

}  // namespace faultline::build_systems
