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

std::string site_of(const std::string& signature) {
  for (const char* linker : {"undefined ", "multiple definition ", "duplicate symbol "}) {
    if (signature.starts_with(linker) && signature.ends_with('\'')) return signature;
  }
  const std::string word = signature.substr(0, signature.find(' '));
  const std::size_t colon = word.find(':', word.find('.'));
  if (colon == std::string::npos) return {};
  const std::size_t end = std::min(word.find_first_not_of("0123456789", colon + 1), word.size());
  return end > colon + 1 ? word.substr(0, end) : "";
}

}  // namespace faultline::isolation
