#include "build_systems/options/branches.hpp"

#include "build_systems/options/folding.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {

Truth Truth::exactly(const Formula& formula) { return {formula, folded::negation(formula)}; }

Truth Truth::all(const std::vector<Truth>& parts) {
  std::vector<Formula> holding;
  std::vector<Formula> failing;
  for (const Truth& part : parts) {
    holding.push_back(part.yes);
    failing.push_back(part.no);
  }
  return {folded::all(std::move(holding)), folded::any(std::move(failing))};
}

Truth Truth::any(const std::vector<Truth>& parts) {
  std::vector<Truth> opposites;
  opposites.reserve(parts.size());
  for (const Truth& part : parts) opposites.push_back(part.opposite());
  return all(opposites).opposite();
}

std::vector<std::string_view> split_outside_brackets(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"' || letter == '\'') {
      // A lone apostrophe is one of prose.
      if (const std::size_t end = text.find(letter, at + 1); end < text.find('\n', at)) at = end;
    } else if (letter == '(' || letter == '[') {
      ++depth;
    } else if (letter == ')' || letter == ']') {
      depth = std::max(depth - 1, 0);
    } else if (depth == 0 && text.substr(at).starts_with(separator)) {
      parts.push_back(trim(text.substr(start, at - start)));
      start = at + separator.size();
      at = start - 1;
    }
  }
  parts.push_back(trim(text.substr(start)));
  return parts;
}

Truth read_condition(std::string_view text, const Connectives& spelling, const ReadAtom& atom) {
  constexpr std::size_t longest = 2000;
  if (text.size() > longest) return {};
  for (const bool is_any : {true, false}) {
    const std::vector<std::string_view> parts = split_outside_brackets(text, is_any ? spelling.any : spelling.all);
    if (parts.size() == 1) continue;
    std::vector<Truth> truths;
    truths.reserve(parts.size());
    for (const std::string_view part : parts) truths.push_back(read_condition(part, spelling, atom));
    return is_any ? Truth::any(truths) : Truth::all(truths);
  }
  text = trim(text);
  if (text.starts_with(spelling.negation))
    return read_condition(text.substr(spelling.negation.size()), spelling, atom).opposite();
  const bool is_bracketed = text.starts_with('(') && text.ends_with(')');
  return is_bracketed ? read_condition(text.substr(1, text.size() - 2), spelling, atom) : atom(text);
}

void Branches::next(const Truth& condition) {
  if (open_.empty()) return;
  open_.back().back() = open_.back().back().opposite();
  open_.back().push_back(condition);
}

void Branches::close() {
  if (!open_.empty()) open_.pop_back();
}

Formula Branches::reached() const {
  std::vector<Formula> conditions;
  for (const std::vector<Truth>& level : open_) {
    for (const Truth& condition : level) conditions.push_back(condition.yes);
  }
  return folded::all(std::move(conditions));
}

}  // namespace faultline::build_systems
