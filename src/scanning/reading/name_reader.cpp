#include "scanning/reading/name_reader.hpp"

#include <algorithm>
#include <iterator>

#include "scanning/reading/parse_step.hpp"

namespace faultline::scanning {

NameReader::NameReader(Spellings& spellings)
    : spellings_(spellings), c_roles_(roles_in(false, spellings)), cpp_roles_(roles_in(true, spellings)) {}

Tokens NameReader::declarable(const Tokens& text) {
  Tokens words;
  for (std::size_t at = 0; at < text.size(); ++at) {
    // The names of parameters would hide the project's own.
    const bool ends_parameter = at > 0 && at + 1 < text.size() &&
                                (text[at + 1].text == ',' || text[at + 1].text == ')') &&
                                (text[at - 1].kind == Token::Kind::word ||
                                 (text[at - 1].text == '*' && text[std::max<std::size_t>(at, 2) - 2].text != '('));
    if (text[at].kind == Token::Kind::word && !ends_parameter) words.push_back(text[at]);
  }
  std::ranges::sort(words, {}, &Token::text);
  words.erase(std::ranges::unique(words, {}, &Token::text).begin(), words.end());
  words.shrink_to_fit();
  return words;
}

void NameReader::begin(bool is_cpp) {
  is_cpp_ = is_cpp;
  forks_ = {{Condition::always()}};
  names_.begin(is_cpp);
}

void NameReader::join(std::vector<Fork>& forks) {
  for (std::size_t later = forks.size(); later-- > 1;) {
    const auto end = forks.begin() + static_cast<std::ptrdiff_t>(later);
    const auto same = std::find_if(forks.begin(), end, [&](const Fork& fork) { return fork.state == end->state; });
    if (same == end) continue;
    same->where |= end->where;
    forks.erase(end);
  }
}

void NameReader::take(std::span<const Token> tokens) {
  constexpr std::size_t most_forks = 256;
  const std::vector<Role>& roles = is_cpp_ ? cpp_roles_ : c_roles_;
  std::vector<Fork> moving;
  for (Fork& fork : forks_) {
    const Condition inside = fork.where & tokens.front().presence;
    fork.where -= inside;
    if (!inside.is_never()) moving.push_back({inside, fork.where.is_never() ? std::move(fork.state) : fork.state});
  }
  std::erase_if(forks_, [](const Fork& fork) { return fork.where.is_never(); });
  for (const Token& token : tokens) {
    Role role = token.text < roles.size() ? roles[token.text] : Role::other;
    if (role == Role::other && token.kind == Token::Kind::word) role = Role::name;
    for (Fork& fork : moving) ParseStep{fork.state, fork.where, token, role, is_cpp_, spellings_, names_}.take();
    join(moving);
  }
  std::ranges::move(moving, std::back_inserter(forks_));
  join(forks_);
  last_ = tokens.back().site;
  if (forks_.size() > most_forks) throw Unreadable{last_, "too many of its configurations differ in their syntax"};
}

void NameReader::take_from_outside(const Tokens& declarable, Condition where) {
  for (const Token& word : declarable) names_.declare_outside(word.text, where);
}

void NameReader::end(const Macros& macros, UnitReading& unit) {
  Condition open;
  for (const Fork& fork : forks_) open |= fork.state.frames.size() > 1 ? fork.where : Condition();
  if (open.is_always()) throw Unreadable{last_, "its brackets do not match"};
  names_.note_unbalanced(last_, open);
  names_.end(macros, unit);
}

}  // namespace faultline::scanning
