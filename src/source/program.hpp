#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "source/function.hpp"
#include "source/parsing/parser.hpp"

namespace faultline::source {

/// An index into Program::lines(). Slices are `Bits` over these.
using LineId = std::uint32_t;
/// An index into the functions of a Program.
using FunctionId = std::uint32_t;

struct Reach {
  FunctionId function = 0;
  std::uint32_t depth = 0;  ///< the fewest calls that lead to it
};

struct Linkage;

/// The sources of one product, with their names resolved: functions, lines and the call graph. Cheap to copy.
class Program {
 public:
  explicit Program(std::span<const ParsedSource> sources);

  /// The names that the sources, or their line markers, were given. SourceLine::file is an index into these.
  [[nodiscard]] const std::vector<std::string>& files() const;
  /// The file of this name, or else the one that a FileIndex takes it for.
  [[nodiscard]] std::optional<std::uint32_t> find_file(std::string_view name) const;

  /// The lines that hold code or a function's header, in order.
  [[nodiscard]] const std::vector<SourceLine>& lines() const;
  [[nodiscard]] std::optional<LineId> find_line(SourceLine line) const;
  [[nodiscard]] std::optional<LineId> find_line(std::string_view file, std::size_t line) const;

  [[nodiscard]] std::size_t function_count() const;
  [[nodiscard]] const Function& function(FunctionId id) const;
  /// The first line of the definition, and the last.
  [[nodiscard]] SourceLine start_of(FunctionId id) const;
  [[nodiscard]] SourceLine end_of(FunctionId id) const;
  /// Those of its lines that hold code, in order.
  [[nodiscard]] std::vector<LineId> lines_of(FunctionId id) const;
  /// The innermost function whose definition spans the line.
  [[nodiscard]] std::optional<FunctionId> function_at(SourceLine line) const;
  /// For "name", "Class.name", "Class::name" or "package.Class.name": all overloads.
  [[nodiscard]] std::vector<FunctionId> find_functions(std::string_view name) const;

  /// All that the function may call, in the order of its first calls.
  [[nodiscard]] std::span<const FunctionId> callees(FunctionId id) const;
  /// The roots, all that they may call, directly or not, and the initialisers of the variables that those name.
  /// Nearest first.
  [[nodiscard]] std::vector<Reach> reach(std::span<const FunctionId> roots) const;

  /// For the rest of this folder.
  [[nodiscard]] const Linkage& linkage() const { return *linkage_; }

 private:
  std::shared_ptr<const Linkage> linkage_;
};

}  // namespace faultline::source
