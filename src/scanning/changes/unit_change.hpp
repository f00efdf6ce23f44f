#pragma once

// How one unit differs between two versions of the project, in what the compiler sees after preprocessing. So a changed
// macro shows wherever it is expanded, and a changed guard on all the lines under it.

#include <functional>
#include <optional>
#include <span>

#include "scanning/reading/unit.hpp"

namespace faultline::scanning {

/// Code at a line of the later version, and the configurations in question.
struct CodePart {
  Site site;
  Condition where;
  auto operator<=>(const CodePart&) const = default;
};

struct UnitChange {
  std::vector<CodePart> added;    ///< the compiler sees tokens there that it did not
  std::vector<CodePart> removed;  ///< or no longer sees some
  /// Each variant of the declarations and functions that have changed, or that use a name whose declaration has.
  std::vector<CodePart> affected;
};

/// One version of a unit.
struct UnitText {
  Tokens tokens;  ///< expanded, and only those of the project's own files
  std::vector<Mention> declarations;
};

struct LaterLine {
  Site site;
  bool is_gone = false;  ///< `site` is then the line that follows the gap
};

UnitChange compare_unit(const UnitText& earlier, const UnitText& later, const std::function<LaterLine(Site)>& move,
                        Spellings& spellings);

}  // namespace faultline::scanning
