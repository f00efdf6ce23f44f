#pragma once

#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "formats/scanner.hpp"
#include "model/feature_model.hpp"
#include "support/error.hpp"

// One UVL file as it is written, before its imports and the names in its constraints are resolved.
namespace faultline::formats {

inline constexpr Lexicon uvl_lexicon{.line_comment = "//", .block_comments = true, .word_characters = "#%?\\;'"};

/// Imports and feature cardinalities multiply features; a model that gets more is refused.
inline constexpr std::size_t most_uvl_features = 1'000'000;

struct UvlImport {
  Token path;  ///< with dots between the folders
  std::string alias;
};

struct UvlFeature {
  Token name;  ///< "alias.Root" stands for the tree of an import
  std::size_t line = 0;
  bool abstract = false;
  std::unordered_map<std::string, double> numbers;  ///< the attributes that are numbers
  std::set<std::string> texts;                      ///< the other attributes with a value
  bool has_value = false;                           ///< it is an Integer, a Real or a String
  /// For a copy that a cardinality has made: what was added to its name, and the name of the copy's root.
  std::string suffix;
  std::string copy_root;
};

struct UvlConstraint {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t line = 0;
};

struct UvlFile {
  std::vector<UvlImport> imports;
  std::vector<UvlFeature> features;  ///< the root first
  std::vector<Group> groups;         ///< over positions in `features`
  std::vector<UvlConstraint> constraints;
};

UvlFile parse_uvl_file(const SourceText& source, const Warn& warn);

/// Names joined by dots, each of them plain or quoted.
Token read_uvl_reference(Scanner& scanner, std::string_view what);

}  // namespace faultline::formats
