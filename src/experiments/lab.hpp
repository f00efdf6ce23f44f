#pragma once

// What experiments need from the machine: one built product, whose sources they may change. They themselves start no
// process and write no file.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "support/strings.hpp"

namespace faultline::experiments {

/// One source file, as one compile reads it. Files are named relative to the project.
struct Unit {
  std::string key;  ///< the same in all products
  std::string source;
  std::set<std::string> files;  ///< those of the project that it reads
};

/// All that differs from the product as it was built.
struct Change {
  std::map<std::string, std::string> files;  ///< their texts
  std::map<std::string, std::string> units;  ///< by key: preprocessed text to compile instead
  /// For many mutants at once: the compiler does not optimise, and the linker overlooks calls in code that only an
  /// optimiser would have dropped.
  bool is_rough = false;
};

struct Built {
  bool passed = false;
  std::string messages;
};

/// Words of memory that the test's programs share with us, if they were built to. schemata.hpp says what they mean.
using Cells = std::vector<std::uint32_t>;
inline constexpr const char* cells_variable = "FAULTLINE_CELLS";

struct Outcome {
  bool passed = false;
  double seconds = 0;
  Cells cells;
};

/// Each call may throw Stopped.
class Lab {
 public:
  virtual ~Lab() = default;

  [[nodiscard]] virtual std::span<const Unit> units() const = 0;
  [[nodiscard]] virtual const Strings& tests() const = 0;
  /// As the project has it. Nothing for a file that no unit reads, or that may not be changed.
  [[nodiscard]] virtual std::optional<std::string> text_of(const std::string& file) const = 0;
  /// What `cc -E -dD` prints; empty if that fails.
  virtual std::string preprocess(const Unit& unit) = 0;
  /// The project's name for a file in a line marker; empty if it is not the project's.
  [[nodiscard]] virtual std::string name_of(const Unit& unit, const std::string& path) const = 0;

  /// Compiles and links what the change affects, and undoes the one before.
  virtual Built apply(const Change& change) = 0;
  /// Without a time limit, the test gets what it has in the hunt.
  virtual Outcome run(const std::string& test, const Cells& cells, std::optional<double> time_limit) = 0;
};

}  // namespace faultline::experiments
