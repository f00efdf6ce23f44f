#include "reduction/code_traits.hpp"

#include <xxhash.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <string_view>
#include "model/distinct.hpp"

namespace faultline::reduction {
namespace {}  // namespace

CodeTraits traits_of(const source::Function& function) {
  constexpr std::string_view operators = "+-*/%<>=!&|^";
  const std::string_view text = function.tokens;
  const std::size_t body =
      function.kind == source::Function::Kind::initializer ? 0 : std::min(text.find("{ "), text.size());
  CodeTraits traits;
  for (std::size_t at = body, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find(' ', at), text.size());
    std::string_view token = text.substr(at, end - at);
    if (token.empty()) continue;
    const auto first = static_cast<unsigned char>(token.front());
    if (operators.find(token.front()) != std::string_view::npos || token == "if" || token == "return")
      ++traits.operations;
    if (std::isdigit(first) != 0) {
      traits.numbers.push_back(std::strtod(std::string(token).c_str(), nullptr));
    } else {
      // `account0` and `account1` play the same part.
      token = token.substr(0, token.find_last_not_of("0123456789") + 1);
    }
    if (std::isalnum(first) != 0 || first == '"' || token == "-")
      traits.words.push_back(XXH3_64bits(token.data(), token.size()));
  }
  sort_distinct(traits.numbers);
  sort_distinct(traits.words);
  return traits;
}

bool probes_boundary(const CodeTraits& test, const CodeTraits& code) {
  return std::ranges::any_of(test.numbers, [&code](double number) {
    const auto near = std::ranges::lower_bound(code.numbers, number - 1);
    return number != 0 && near != code.numbers.end() && *near <= number + 1;
  });
}

}  // namespace faultline::reduction
