// Decides which sightings are one failure. A message often quotes what has nothing to do with its cause: a time, a
// count, the name of an option. Those words are blanked before messages are compared. Blanking too much is the lesser
// evil, because failures with one message are still split by logic if no one interaction explains them.
#include "isolation/messages.hpp"

#include <algorithm>
#include <cctype>

#include "support/wording.hpp"

namespace faultline::isolation {
namespace {

/// Shorter words are too common to be taken for an option, unless they are spelled just like it.
constexpr std::size_t shortest_loose_word = 3;

bool is_digit(unsigned char letter) { return std::isdigit(letter) != 0; }

/// The words of a text and each character between them, in order.
std::vector<std::string> pieces_of(const std::string& text) {
  std::vector<std::string> pieces;
  for (auto start = text.begin(); start != text.end();) {
    const auto end = std::max(std::find_if_not(start, text.end(), is_word_character), start + 1);
    pieces.emplace_back(start, end);
    start = end;
  }
  return pieces;
}

bool is_hash(const std::string& word) {
  constexpr std::size_t shortest_hash = 7;
  return word.size() >= shortest_hash && std::ranges::any_of(word, is_digit) &&
         std::ranges::all_of(word, [](unsigned char letter) { return std::isxdigit(letter) != 0; });
}

/// Puts one mark for each word that `varies`, and for each list of such words.
template <typename Predicate>
std::string blanked(const std::string& text, Predicate varies) {
  std::string result;
  for (const std::string& piece : pieces_of(text)) {
    if (!is_word_character(piece.front()) || !varies(piece)) {
      result += piece;
    } else if (const std::size_t last = result.find_last_not_of(" ,+"); last < result.size() && result[last] == '@') {
      result.resize(last + 1);
    } else {
      result += '@';
    }
  }
  return result;
}

/// A random word that happens to start with a digit has been blanked as a number, with the minus before it. So these
/// words become just what a number does.
std::string without_words(const std::string& text, const std::set<std::string>& words) {
  std::string result;
  for (const char letter : blanked(text, [&](const std::string& word) { return words.contains(word); })) {
    if (letter == '@' && result.ends_with('-')) result.pop_back();
    result += letter == '@' ? '#' : letter;
  }
  return result;
}

/// The messages of one test, or of the build, and in which products they were seen.
class MessagesOfAStep {
 public:
  void add(const Symptom& key, const Configuration& product) { products_with_[key].insert(product); }

  /// If many products each had a message of their own, the rare words change from run to run.
  [[nodiscard]] std::set<std::string> changing_words() const {
    constexpr std::size_t fewest_one_offs = 8;
    constexpr std::size_t fewest_products_for_a_word = 3;
    std::set<Configuration> with_one_off;
    std::map<std::string, std::size_t> products_with_word;
    for (const auto& [key, products] : products_with_) {
      if (products.size() == 1) with_one_off.insert(*products.begin());
    }
    if (with_one_off.size() < fewest_one_offs) return {};
    for (const auto& [key, products] : products_with_) {
      const std::vector<std::string> pieces = pieces_of(key.signature);
      for (const std::string& word : std::set(pieces.begin(), pieces.end()))
        products_with_word[word] += products.size();
    }
    std::set<std::string> rare;
    for (const auto& [word, products] : products_with_word) {
      if (products < fewest_products_for_a_word) rare.insert(word);
    }
    return rare;
  }

 private:
  std::map<Symptom, std::set<Configuration>> products_with_;
};

Symptom key_of(const Symptom& symptom, const OptionWords& options, bool one_fault) {
  Symptom key = without_values(symptom);
  // In a rejection or a missing dependency, the name is the very point.
  if (key.kind == Symptom::Kind::failure)
    key.signature = blanked(key.signature, [&](const std::string& word) { return options.contains(word); });
  if (one_fault) key.signature = key.site = "";
  return key;
}

}  // namespace

Symptom without_values(Symptom symptom) {
  std::string& text = symptom.signature;
  const std::vector<std::string> pieces = pieces_of(text);
  text.clear();
  for (const std::string& piece : pieces) {
    // A number after a colon is a line, unless a value stands before it, as in the time of day.
    const bool is_line_number = text.ends_with(':') && !text.ends_with("#:");
    const bool is_value = (is_digit(piece.front()) && !is_line_number) || is_hash(piece);
    if (is_value && text.ends_with('-')) text.pop_back();
    text += is_value ? "#" : piece;
  }
  return symptom;
}

std::string last_part(const std::string& name) {
  const std::size_t separator = name.find_last_of("_-");
  return lower_case(separator == std::string::npos ? name : name.substr(separator + 1));
}

OptionWords::OptionWords(const FeatureModel& model) {
  for (const Feature& feature : model.features()) {
    words_.insert(feature.name);
    for (const std::string& word : {lower_case(feature.name), last_part(feature.name)}) {
      if (word.size() >= shortest_loose_word) words_.insert(word);
    }
  }
}

bool OptionWords::contains(const std::string& word) const {
  return words_.contains(word) || (word.size() >= shortest_loose_word && words_.contains(lower_case(word)));
}

NumberedSymptoms number_symptoms(std::span<const Observation> observations, const OptionWords& options,
                                 bool one_fault) {
  std::map<Symptom, Symptom> keys;
  std::map<std::string, MessagesOfAStep> steps;
  for (const Observation& observation : observations) {
    for (const Symptom& symptom : observation.symptoms) {
      const auto [entry, is_new] = keys.try_emplace(symptom);
      if (is_new) entry->second = key_of(symptom, options, one_fault);
      if (symptom.judged && symptom.kind != Symptom::Kind::explained && !observation.hearsay)
        steps[symptom.test].add(entry->second, observation.configuration);
    }
  }
  for (const auto& [test, messages] : steps) {
    const std::set<std::string> changing = messages.changing_words();
    if (changing.empty()) continue;
    for (auto& [symptom, key] : keys) {
      if (key.test == test) key.signature = without_words(key.signature, changing);
    }
  }

  NumberedSymptoms numbered;
  std::map<Symptom, std::size_t> number_of;
  for (const Observation& observation : observations) {
    std::vector<std::size_t>& numbers = numbered.numbers.emplace_back();
    for (const Symptom& symptom : observation.symptoms) {
      const auto [entry, is_new] = number_of.try_emplace(keys.at(symptom), number_of.size());
      if (is_new) numbered.first_sightings.push_back(symptom);
      numbers.push_back(entry->second);
    }
  }
  return numbered;
}

std::size_t words_around_one_change(const Symptom& a, const Symptom& b) {
  const std::vector<std::string> first = pieces_of(without_values(a).signature);
  const std::vector<std::string> second = pieces_of(without_values(b).signature);
  if (first.size() != second.size()) return 0;
  std::size_t shared = 0;
  std::size_t changed = 0;
  for (std::size_t at = 0; at < first.size(); ++at) {
    if (first[at] != second[at]) {
      ++changed;
    } else if (is_word_character(first[at].front())) {
      ++shared;
    }
  }
  return changed == 1 ? shared : 0;
}

}  // namespace faultline::isolation
