#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace faultline {

/// A regular expression in RE2's syntax, which matches bytes. It takes time in proportion to the text and does not
/// recurse, so a line of any length is safe. Threads may share it.
class Pattern {
 public:
  /// The whole match, then each group, as views into the text. A group that took no part is empty.
  using Match = std::vector<std::string_view>;

  /// Patterns are written by us and never by users, so a wrong one throws std::logic_error.
  explicit Pattern(std::string_view expression);
  ~Pattern();

  [[nodiscard]] bool occurs_in(std::string_view text) const;
  [[nodiscard]] bool matches_all_of(std::string_view text) const;

  /// The leftmost match.
  [[nodiscard]] std::optional<Match> find(std::string_view text) const;
  /// The match that spans the whole text.
  [[nodiscard]] std::optional<Match> match(std::string_view text) const;
  /// All matches that do not overlap, from the left.
  [[nodiscard]] std::vector<Match> find_all(std::string_view text) const;
  /// The first group of the leftmost match that is not empty; else empty.
  [[nodiscard]] std::string_view capture(std::string_view text) const;

  /// The text with every match replaced. `\1` in the replacement stands for the first group.
  [[nodiscard]] std::string replace(std::string text, std::string_view replacement) const;

 private:
  [[nodiscard]] std::optional<Match> search(std::string_view text, std::size_t from, bool whole) const;

  std::unique_ptr<const re2::RE2> compiled_;
};

}  // namespace faultline
