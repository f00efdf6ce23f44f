#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "reduction/points.hpp"

namespace faultline::reduction {

/// Words by their numbers, which lie below the size of the vocabulary.
using Sentence = std::vector<std::int32_t>;

/// A vector for each word: Mikolov et al.'s continuous bag of words with negative sampling, by fastText's trainer.
/// One seed gives one result.
std::vector<Vector> train_word2vec(std::span<const Sentence> sentences, std::size_t vocabulary, std::uint64_t seed);

}  // namespace faultline::reduction
