#include "isolation/evidence.hpp"

#include <algorithm>
#include <cctype>
#include <utility>
#include "support/wording.hpp"

namespace faultline::isolation {

Symptom without_values(Symptom symptom) {
  const std::string text = std::exchange(symptom.signature, {});
  for (auto word = text.begin(); word != text.end();) {
    const auto end = std::max(std::find_if_not(word, text.end(), is_word_character), word + 1);
    const bool is_line_number = word != text.begin() && word[-1] == ':';
    const bool is_value = std::isdigit(static_cast<unsigned char>(*word)) != 0 && !is_line_number;
    if (is_value && symptom.signature.ends_with('-')) symptom.signature.pop_back();
    symptom.signature += is_value ? std::string("#") : std::string(word, end);
    word = end;
  }
  return symptom;
}

}  // namespace faultline::isolation
