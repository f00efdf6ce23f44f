#pragma once

#include <memory>
#include <string>
#include <vector>

#include "source/symbols.hpp"
#include "spectra/file_index.hpp"

namespace faultline::source {

/// Where the calls and accesses of one body lead.
struct Links {
  std::vector<std::uint32_t> calls;     ///< for each call, an index into Linkage::callee_sets
  std::vector<std::uint32_t> pointers;  ///< for each call, the variables that may hold its callee, as below
  std::vector<std::uint32_t> accesses;  ///< for each access, an index into Linkage::variable_sets
  std::vector<FunctionId> callees;      ///< of all its calls, and the functions whose address it takes
  std::vector<FunctionId> variables;    ///< the initialisers of all that it accesses
};

/// The units of a product, joined.
struct Linkage {
  explicit Linkage(std::span<const ParsedSource> parsed);
  Linkage(const Linkage&) = delete;
  Linkage& operator=(const Linkage&) = delete;

  /// A line of a body, with its file as the program numbers it.
  [[nodiscard]] SourceLine place(FunctionId id, SourceLine line) const {
    return {file_ids[definitions[id].sources.front()][line.file], line.line};
  }
  /// For a line that a body marks.
  [[nodiscard]] LineId line_id(FunctionId id, SourceLine line) const;

  std::vector<ParsedSource> sources;
  std::vector<std::string> files;
  FileIndex file_index;
  std::vector<std::vector<std::uint32_t>> file_ids;  ///< for each source and each of its files
  std::vector<Definition> definitions;
  std::vector<std::pair<SourceLine, FunctionId>> starts;  ///< of all definitions, in order
  std::vector<SourceLine> lines;
  std::unique_ptr<const Symbols> symbols;

  std::vector<Links> links;
  std::vector<std::vector<FunctionId>> callee_sets;
  /// A variable has the number of its initialiser or, if the product does not declare it, a higher one.
  std::vector<std::vector<std::uint32_t>> variable_sets;
  std::uint32_t variable_count = 0;
};

}  // namespace faultline::source
