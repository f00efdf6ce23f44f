#pragma once

// Reads LLVM's source-based coverage, which rustc makes: the mappings in a program, and the counters that a run writes.
// llvm-cov reads only the files of its own version, and few users have the one that fits their rustc. The layouts are
// those of "LLVM Code Coverage Mapping Format" and "Instrumentation Profile Format" in LLVM's manual.

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace faultline::coverage::llvm {

/// The hashes of a function's name and of its structure.
using FunctionId = std::pair<std::uint64_t, std::uint64_t>;
using Counters = std::vector<std::int64_t>;

struct Region {
  std::size_t file = 0;  ///< among its function's
  std::size_t first_line = 0;
  std::size_t last_line = 0;
  std::uint64_t counter = 0;  ///< as the mapping encodes it
};

struct Function {
  std::vector<std::string> files;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> expressions;
  std::vector<Region> regions;

  /// By region.
  [[nodiscard]] Counters counts(const Counters& counters) const;
};

/// From the sections __llvm_covmap and __llvm_covfun of `file`. Throws InputError.
void read_mappings(std::span<const std::string_view> tables, std::span<const std::string_view> records,
                   const std::string& file, std::map<FunctionId, Function>& functions);

/// The functions that ran, from a .profraw file of LLVM 14 or later. Throws InputError.
std::map<FunctionId, Counters> read_profile(std::string_view content, const std::string& file);

}  // namespace faultline::coverage::llvm
