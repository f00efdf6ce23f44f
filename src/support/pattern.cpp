#include "support/pattern.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <stdexcept>

namespace faultline {

// What tools print need not be UTF-8, and Latin-1 makes each byte a character.
Pattern::Pattern(std::string_view expression) : compiled_(std::make_unique<RE2>(expression, RE2::Latin1)) {
  if (!compiled_->ok()) throw std::logic_error("bad pattern: " + compiled_->error());
}

Pattern::~Pattern() = default;

bool Pattern::occurs_in(std::string_view text) const { return RE2::PartialMatch(text, *compiled_); }

bool Pattern::matches_all_of(std::string_view text) const { return RE2::FullMatch(text, *compiled_); }

std::optional<Pattern::Match> Pattern::search(std::string_view text, std::size_t from, bool whole) const {
  std::vector<re2::StringPiece> groups(compiled_->NumberOfCapturingGroups() + 1);
  const RE2::Anchor anchor = whole ? RE2::ANCHOR_BOTH : RE2::UNANCHORED;
  if (!compiled_->Match(text, from, text.size(), anchor, groups.data(), static_cast<int>(groups.size())))
    return std::nullopt;
  Match found;
  for (const re2::StringPiece& group : groups) found.emplace_back(group.data(), group.size());
  return found;
}

std::optional<Pattern::Match> Pattern::find(std::string_view text) const { return search(text, 0, false); }

std::optional<Pattern::Match> Pattern::match(std::string_view text) const { return search(text, 0, true); }

std::vector<Pattern::Match> Pattern::find_all(std::string_view text) const {
  std::vector<Match> all;
  for (std::size_t from = 0; from <= text.size();) {
    std::optional<Match> next = search(text, from, false);
    if (!next) break;
    from = next->front().data() - text.data() + std::max<std::size_t>(next->front().size(), 1);
    all.push_back(std::move(*next));
  }
  return all;
}

std::string_view Pattern::capture(std::string_view text) const {
  const Match found = find(text).value_or(Match(1));
  const auto group = std::find_if(found.begin() + 1, found.end(), [](std::string_view each) { return !each.empty(); });
  return group == found.end() ? std::string_view() : *group;
}

std::string Pattern::replace(std::string text, std::string_view replacement) const {
  RE2::GlobalReplace(&text, *compiled_, replacement);
  return text;
}

}  // namespace faultline
