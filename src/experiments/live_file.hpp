#pragma once

#include "experiments/lexemes.hpp"
#include "experiments/preprocessed.hpp"

namespace faultline::experiments {

/// One arm of an `#if`.
struct Branch {
  std::size_t line = 0;  ///< of its directive
  std::size_t end_line = 0;
  std::string_view directive;  ///< as written, with its line end
  std::string condition;       ///< empty for `#else`
  bool is_reached = false;     ///< the arms around it are alive, and no earlier one is
  bool is_alive = false;
};

/// A statement or an expression in a function, in whose place others can stand.
struct Site {
  /// An effect is an expression whose value is not used.
  enum class Kind : std::uint8_t { statement, condition, value, effect };

  Kind kind = Kind::statement;
  std::string_view text;
  std::size_t line = 0;
  std::size_t last_line = 0;
};

/// A source file as written, and what one product makes of it. All views point into `text`, so it does not move.
class LiveFile {
 public:
  LiveFile(std::string file_name, std::string whole_text, const Preprocessed& product);
  LiveFile(const LiveFile&) = delete;
  LiveFile& operator=(const LiveFile&) = delete;

  const std::string name;
  const std::string text;

  [[nodiscard]] std::span<const Branch> branches() const { return branches_; }
  /// In the order of the text. None holds another, or a directive.
  [[nodiscard]] std::span<const Site> sites() const { return sites_; }

  [[nodiscard]] std::size_t offset_of(std::string_view part) const { return part.data() - text.data(); }
  [[nodiscard]] std::size_t line_of(std::string_view part) const;
  /// With their line ends.
  [[nodiscard]] std::string_view lines(std::size_t first, std::size_t end) const;
  [[nodiscard]] std::size_t line_count() const { return starts_.size() - 1; }
  /// Of a line of code, alive or not.
  [[nodiscard]] std::span<const std::string_view> lexemes_in(std::size_t line) const;
  /// What follows the name and the parameters in the `#define` that takes up the line. Nothing if there is none.
  [[nodiscard]] std::optional<std::string_view> macro_body(std::size_t line) const;

  /// Whether the function around the place has the name, and not merely in a block that the place is outside of.
  [[nodiscard]] bool is_known_at(std::string_view word, std::string_view place) const;

 private:
  struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
    [[nodiscard]] bool has(std::size_t offset) const { return begin <= offset && offset < end; }
  };

  /// Returns the text with blanks in place of directives and dead code.
  std::string read_directives(const Preprocessed& product);
  void read_functions(const std::string& code);

  std::vector<std::size_t> starts_;  ///< of each line, and the end of the last
  std::vector<Branch> branches_;
  std::vector<Site> sites_;
  std::vector<Lexemes> lexemes_;                         ///< by line
  std::set<std::size_t> directives_;                     ///< their offsets
  std::map<std::size_t, std::string_view> definitions_;  ///< by each of their lines
  std::vector<Range> functions_;
  std::multimap<std::string, Range, std::less<>> locals_;
  std::map<std::string, std::vector<std::size_t>, std::less<>> mentions_;
};

}  // namespace faultline::experiments
