#pragma once

// Finds the symbols that some valid product needs and lacks, or has twice. It follows the linker as far as the guards
// show it: an archive gives only the members that are asked for, and unused code is dropped where the flags say so.

#include "scanning/source_map.hpp"

namespace faultline::scanning {

/// A unit's part in a doubt about a symbol.
struct Party {
  std::size_t unit = 0;
  Site site;
  Condition where;  ///< among the products that compile the unit: its object needs, or defines, the symbol
};

struct LinkDoubt {
  Spelling name = 0;
  bool is_duplicate = false;
  Party user;  ///< for a duplicate, the later definition
  std::vector<Party> definers;
  Condition where;    ///< the link fails
  Condition exposed;  ///< it would fail if the user's object needed the symbol
};

std::vector<LinkDoubt> find_link_doubts(const SourceMap& sources, ConditionSolver& solver);

}  // namespace faultline::scanning
