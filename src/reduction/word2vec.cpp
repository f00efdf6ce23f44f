#include "reduction/word2vec.hpp"

#include <fasttext/densematrix.h>
#include <fasttext/loss.h>
#include <fasttext/model.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/random.hpp"

namespace faultline::reduction {
namespace {

constexpr std::size_t window = 5;
constexpr int negative_samples = 5;
constexpr std::size_t epochs = 5;
constexpr double first_rate = 0.05;
/// Words with a larger share of the text are thinned out.
constexpr double frequent_share = 1e-3;
/// A larger text is sampled: tests repeat themselves, and more of the same moves the vectors little.
constexpr std::size_t longest_text = 1'500'000;

void train_on(const Sentence& sentence, float rate, fasttext::Model& model, fasttext::Model::State& state,
              Random& random) {
  Sentence context;
  for (std::size_t centre = 0; centre < sentence.size(); ++centre) {
    const std::size_t reach = 1 + random.below(window);
    context.clear();
    for (std::size_t at = centre - std::min(centre, reach); at <= centre + reach && at < sentence.size(); ++at) {
      if (at != centre) context.push_back(sentence[at]);
    }
    model.update(context, sentence, static_cast<std::int32_t>(centre), rate, state);
  }
}

}  // namespace

// FastText::train is not used: it reads a file, and with one thread it leaves most start weights zero.
std::vector<Vector> train_word2vec(std::span<const Sentence> sentences, std::size_t vocabulary, std::uint64_t seed) {
  Random random(seed);
  std::vector<Vector> vectors(vocabulary);
  for (Vector& vector : vectors) {
    for (float& weight : vector) weight = static_cast<float>((2 * random.real() - 1) / dimensions);
  }
  std::vector<std::int64_t> counts(vocabulary);
  for (const Sentence& sentence : sentences) {
    for (const std::int32_t word : sentence) ++counts[word];
  }
  // With one word there is no other to draw as a negative sample.
  if (std::ranges::count_if(counts, [](std::int64_t count) { return count > 0; }) < 2) return vectors;

  const auto rows = static_cast<std::int64_t>(vocabulary);
  const auto input = std::make_shared<fasttext::DenseMatrix>(rows, dimensions);
  for (std::size_t word = 0; word < vocabulary; ++word)
    std::ranges::copy(vectors[word], input->data() + word * dimensions);
  std::shared_ptr<fasttext::Matrix> output = std::make_shared<fasttext::DenseMatrix>(rows, dimensions);
  fasttext::Model model(input, output,
                        std::make_shared<fasttext::NegativeSamplingLoss>(output, negative_samples, counts), false);
  fasttext::Model::State state(dimensions, static_cast<std::int32_t>(vocabulary),
                               static_cast<std::int32_t>(random.below(INT32_MAX)));

  const auto total = static_cast<std::size_t>(std::accumulate(counts.begin(), counts.end(), std::int64_t{0}));
  const std::size_t planned = std::min(epochs * total, longest_text);
  std::vector<std::size_t> order(sentences.size());
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t seen = 0, turn = 0; seen < planned; ++turn) {
    if (turn % order.size() == 0) random.shuffle(order);
    Sentence sentence = sentences[order[turn % order.size()]];
    const double rate = first_rate * (1 - static_cast<double>(seen) / static_cast<double>(planned));
    seen += sentence.size();
    std::erase_if(sentence, [&](std::int32_t word) {
      const double rarity = frequent_share * static_cast<double>(total) / static_cast<double>(counts[word]);
      return !random.chance(std::sqrt(rarity) + rarity);
    });
    train_on(sentence, static_cast<float>(rate), model, state, random);
  }
  for (std::size_t word = 0; word < vocabulary; ++word)
    std::copy_n(input->data() + word * dimensions, dimensions, vectors[word].begin());
  return vectors;
}

}  // namespace faultline::reduction
