#include <algorithm>
#include <vector>

#include "build_systems/featureide/java_directives.hpp"
#include "formats/scanner.hpp"
#include "support/pattern.hpp"

namespace faultline::build_systems {
namespace {

/// Where the next block comment starts, outside literals and line comments.
std::size_t next_block_comment(std::string_view text, std::size_t at) {
  for (; at < text.size(); ++at) {
    if (text.substr(at, 2) == "/*") return at;
    if (text.substr(at, 2) == "//") at = std::min(text.find('\n', at), text.size());
    if (at == text.size() || (text[at] != '"' && text[at] != '\'')) continue;
    for (const char quote = text[at++]; at < text.size() && text[at] != quote && text[at] != '\n'; ++at) {
      if (text[at] == '\\') ++at;
    }
  }
  return text.size();
}

class Munge {
 public:
  Munge(const SourceText& source, const JavaSymbols& symbols) : source_(source), symbols_(symbols) {}

  std::string apply() {
    const std::string_view text = source_.text;
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t begin = next_block_comment(text, at);
      const std::size_t end = text.find("*/", begin + 2);
      emit(text.substr(at, end == std::string_view::npos ? end : begin - at));
      if (end == std::string_view::npos) break;
      if (!follow_tags(begin + 2, end)) emit(text.substr(begin, end + 2 - begin));
      at = end + 2;
    }
    if (!open_.empty())
      formats::fail_at(source_, open_.back().first, "this if has no end", "add end[...] in a comment");
    return std::move(kept_);
  }

 private:
  void emit(std::string_view text) {
    if (std::ranges::all_of(open_, &std::pair<formats::Token, bool>::second)) {
      kept_ += text;
    } else {
      kept_.append(std::ranges::count(text, '\n'), '\n');
    }
  }

  /// Returns false, and does nothing, for an ordinary comment.
  bool follow_tags(std::size_t at, std::size_t end) {
    static const Pattern tag(R"((?:^|[\s\]])(if|if_not|else|end)\[([^\s\[\]]+)\])");
    const char* text = source_.text.data();
    bool found = false;
    for (std::optional<Pattern::Match> next; (next = tag.find({text + at, text + end})); found = true) {
      const Pattern::Match& match = *next;
      const formats::Token token{std::string(match[1]), static_cast<std::size_t>(match[1].data() - text),
                                 static_cast<std::size_t>(match[0].end() - match[1].begin())};
      emit({text + at, match[1].begin()});
      if (token.text.starts_with("if")) {
        open_.emplace_back(token, symbols_.contains(match[2]) == (token.text == "if"));
      } else if (open_.empty()) {
        formats::fail_at(source_, token, "this tag has no if", "remove it, or add the if[...]");
      } else if (token.text == "else") {
        open_.back().second = !open_.back().second;
      } else {
        open_.pop_back();
      }
      at = token.offset + token.length;
    }
    if (found) emit({text + at, text + end});
    return found;
  }

  const SourceText& source_;
  const JavaSymbols& symbols_;
  std::vector<std::pair<formats::Token, bool>> open_;  ///< each `if`, and whether its current branch holds
  std::string kept_;
};

}  // namespace

std::string apply_munge(const SourceText& source, const JavaSymbols& symbols) { return Munge(source, symbols).apply(); }

}  // namespace faultline::build_systems
