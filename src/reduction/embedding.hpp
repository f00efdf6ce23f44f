#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "reduction/points.hpp"
#include "reduction/suites.hpp"

namespace faultline::reduction {

/// Entries with the same text share a point.
struct Embedding {
  std::vector<WeightedPoint> points;
  std::vector<std::size_t> point_of_entry;
};

/// The mean of the Word2Vec vectors of an entry's words, trained on the entries themselves. An entry without source
/// has its name for a text.
Embedding embed_entries(const Suites& suites, std::uint64_t seed);

/// Identifiers are split and put in lower case: "undoUpdate2 ( )" gives "undo", "update", "2", "(" and ")".
std::vector<std::string> split_words(std::string_view code);

}  // namespace faultline::reduction
