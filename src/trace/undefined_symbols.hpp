// Finds faults that a build passes over: linkers let a shared library lack symbols, and nothing at all checks a static
// library. Most undefined symbols are meant to come from elsewhere, so one counts only with evidence that it is not.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "trace/action.hpp"

namespace faultline::trace {

struct UndefinedSymbol {
  enum class Evidence : std::uint8_t {
    defined_in_source,    ///< in a unit that was not compiled, or under a guard
    implicitly_declared,  ///< the compiler warned of the call, and no source defines it
  };

  std::string symbol;  ///< demangled
  Evidence evidence = Evidence::defined_in_source;
  std::string source;      ///< the unit that uses it; empty if that cannot be told
  std::size_t action = 0;  ///< the index in the trace of the shared library's link, or else of the unit's compile
  std::string defined_in;  ///< the source file with the definition, if there is one
  std::size_t defined_at_line = 0;
};

/// The symbols that a passed build needs and that neither it, a library that it links nor the C library defines.
/// `project_files` are searched for definitions, whether compiled or not; all but C and C++ units are passed over.
std::vector<UndefinedSymbol> undefined_symbols(const BuildTrace& trace, const Folders& folders,
                                               const std::vector<std::filesystem::path>& project_files);

}  // namespace faultline::trace
