#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <unordered_map>
#include <vector>

// gcov's two binary formats, as gcc from 4.8 and clang from 11 write them. We read them ourselves because the gcov
// program takes seconds per test on a large project, and miscounts a function in which the process stopped.
namespace faultline::coverage::gcov {

struct Arc {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  bool counted = false;  ///< the other arcs form a spanning tree, and their counts follow from these
  bool fake = false;     ///< gcc's arc to the exit from a call that might not return
};

struct Line {
  std::uint32_t file = 0;  ///< index into Notes::files
  std::uint32_t number = 0;

  bool operator==(const Line&) const = default;
};

/// A control-flow graph. Block 0 is its entry and block 1 its exit.
struct Function {
  std::uint32_t id = 0;
  std::vector<std::vector<Line>> blocks;  ///< the lines of each, in the order of their execution
  std::vector<Arc> arcs;
};

/// A .gcno file, which the compiler writes for each translation unit.
struct Notes {
  std::uint32_t stamp = 0;
  bool by_clang = false;
  std::filesystem::path compiled_in;  ///< clang does not tell
  std::vector<std::string> files;
  std::vector<Function> functions;  ///< without those that the compiler made up
};

/// A .gcda file, which a run writes.
struct Counts {
  std::uint32_t stamp = 0;
  /// By function: one number for each counted arc, or none if all are zero.
  std::unordered_map<std::uint32_t, std::vector<std::int64_t>> of_function;
};

/// Both throw InputError for a damaged or foreign file.
Notes read_notes(const std::filesystem::path& path);
Counts read_counts(const std::filesystem::path& path);

}  // namespace faultline::coverage::gcov
