#pragma once

// What reading one unit tells. Each condition holds among the configurations that compile the unit at all.

#include <compare>
#include <set>
#include <vector>

#include "scanning/reading/lexer.hpp"

namespace faultline::scanning {

/// A word in the text, and where it is present.
struct Mention {
  Spelling name = 0;
  Site site;
  Condition where;
};

/// Tokens of the project's own that are compiled only in some configurations.
struct Stretch {
  std::uint32_t origin = 0;  ///< of its first token, the same in every unit
  Site site;
  std::uint32_t last_line = 0;
  std::uint32_t tokens = 0;
  Condition where;
};

/// A branch of a conditional in the project's own files.
struct Branch {
  Site site;
  Condition where;
  bool depends_on_options = false;
};

/// A reason to expect that the unit does not compile. The text is read loosely, so only a compiler can tell.
struct Doubt {
  enum class Kind : std::uint8_t {
    rejection,
    missing_header,
    assertion,
    unbalanced,
    undeclared,
    redefined,
    unused,
    only_set
  };

  Kind kind = Kind::undeclared;
  Spelling name = 0;
  Site declaration;  ///< doubts with the same kind, name and declaration are about one mistake
  Site site;
  Condition where;
  Condition used;
  Condition declared;

  /// It is an error only under -Werror.
  [[nodiscard]] bool is_warning() const { return kind >= Kind::unused; }
};

/// A function with its body, or a variable with its storage.
struct Definition {
  Spelling name = 0;
  std::uint32_t overload = 0;  ///< tells C++ functions of one name apart
  bool is_static = false;
  bool is_inline = false;  ///< or weak: other units may define it too
  Site site;
  Condition where;
};

/// A mention of a function or a variable that the linker may have to find, outside code that a constant rules out.
struct Reference {
  Spelling name = 0;
  Spelling owner = 0;  ///< the definition that holds it
  Site site;
  Condition where;
};

struct UnitReading {
  std::vector<Stretch> stretches;
  std::vector<Branch> branches;
  std::vector<Doubt> doubts;
  std::vector<Definition> definitions;
  std::vector<Reference> references;  ///< sorted by name
  std::vector<Mention> declarations;  ///< all but local ones; a SourceMap does not keep them
  std::set<Spelling> files;           ///< the project's own that it reads
  std::size_t plain_tokens = 0;       ///< those that every configuration has
  Bits features;                      ///< on which its text depends
  /// It reads a generated file that follows no rule that was learned.
  bool reads_irregular_file = false;
  bool reads_table = false;  ///< most of such a file is so
};

}  // namespace faultline::scanning
