// Turns each test, with the code that it reaches, into a vector. Word2Vec gives similar vectors to words that occur in
// similar surroundings, so the mean over a test's words lies near that of tests which do similar things.
#include "reduction/embedding.hpp"

#include <map>
#include <unordered_map>

#include "reduction/word2vec.hpp"
#include "support/wording.hpp"

namespace faultline::reduction {
namespace {

enum class Letter { gap, small, capital, digit, sign };

Letter kind_of(char letter) {
  if (letter >= 'A' && letter <= 'Z') return Letter::capital;
  if (letter >= '0' && letter <= '9') return Letter::digit;
  if ((letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) > 127) return Letter::small;
  return letter == '_' || letter <= ' ' ? Letter::gap : Letter::sign;
}

/// Holds each distinct text once, however many entries reach it.
class Corpus {
 public:
  std::size_t sentence_of(std::string_view text, std::uint64_t fingerprint) {
    const auto [entry, is_new] = numbers_.try_emplace(fingerprint, sentences_.size());
    if (is_new) {
      Sentence& sentence = sentences_.emplace_back();
      for (std::string& word : split_words(text)) {
        sentence.push_back(vocabulary_.try_emplace(std::move(word), vocabulary_.size()).first->second);
      }
    }
    return entry->second;
  }

  /// For each sentence, the sum of its words' vectors, weighing their number.
  [[nodiscard]] std::vector<WeightedPoint> sums(std::uint64_t seed) const {
    const std::vector<Vector> vectors = train_word2vec(sentences_, vocabulary_.size(), seed);
    std::vector<WeightedPoint> found;
    for (const Sentence& sentence : sentences_) {
      WeightedPoint& sum = found.emplace_back(Vector{}, static_cast<double>(sentence.size()));
      for (const std::int32_t word : sentence) add_scaled(sum.at, vectors[word], 1);
    }
    return found;
  }

 private:
  std::unordered_map<std::uint64_t, std::size_t> numbers_;
  std::unordered_map<std::string, std::int32_t> vocabulary_;
  std::vector<Sentence> sentences_;
};

std::vector<std::size_t> sentences_of(const TestEntry& entry, Corpus& corpus) {
  if (!entry.source) return {corpus.sentence_of(entry.test, std::hash<std::string>{}(entry.test))};
  std::vector<std::size_t> sentences{
      corpus.sentence_of(entry.source->script->tokens, entry.source->script->fingerprint)};
  for (const source::ReachedFunction& reached : entry.source->reached) {
    sentences.push_back(corpus.sentence_of(reached.function->tokens, reached.function->fingerprint));
  }
  return sentences;
}

}  // namespace

std::vector<std::string> split_words(std::string_view code) {
  std::vector<std::string> words;
  for (std::size_t at = 0; at < code.size();) {
    const std::size_t start = at++;
    Letter kind = kind_of(code[start]);
    if (kind == Letter::capital && at < code.size() && kind_of(code[at]) == Letter::small) kind = Letter::small;
    while (at < code.size() && kind_of(code[at]) == kind) ++at;
    // In "XMLReader" the last capital starts the next word.
    if (kind == Letter::capital && at < code.size() && kind_of(code[at]) == Letter::small) --at;
    if (kind != Letter::gap) words.push_back(lower_case(code.substr(start, at - start)));
  }
  return words;
}

Embedding embed_entries(const Suites& suites, std::uint64_t seed) {
  Corpus corpus;
  Embedding embedding;
  std::map<std::vector<std::size_t>, std::size_t> point_of_text;
  for (const TestEntry& entry : suites.entries) {
    const auto [text, is_new] = point_of_text.try_emplace(sentences_of(entry, corpus), embedding.points.size());
    if (is_new) embedding.points.push_back({.weight = 0});
    ++embedding.points[text->second].weight;
    embedding.point_of_entry.push_back(text->second);
  }
  const std::vector<WeightedPoint> sums = corpus.sums(seed);
  for (const auto& [sentences, point] : point_of_text) {
    double words = 0;
    for (const std::size_t sentence : sentences) words += sums[sentence].weight;
    if (words == 0) continue;
    for (const std::size_t sentence : sentences)
      add_scaled(embedding.points[point].at, sums[sentence].at, static_cast<float>(1 / words));
  }
  return embedding;
}

}  // namespace faultline::reduction
