// Each kind of slip has a share of the plausibility, which its edits divide. Nothing is known of types here: the
// compiler weeds out what makes no sense.
#include "experiments/repairs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "source/words.hpp"
#include "support/line_diff.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::experiments {
namespace {

using source::is_one_of;
using Row = std::span<const std::string_view>;

constexpr std::size_t nearby_lines = 12;

/// The likeliest first.
Strings other_operators(std::string_view sign) {
  static const std::map<std::string_view, Strings> others{{"<", {"<=", ">", ">=", "!="}},
                                                          {"<=", {"<", ">=", ">", "=="}},
                                                          {">", {">=", "<", "<=", "!="}},
                                                          {">=", {">", "<=", "<", "=="}},
                                                          {"==", {"!=", "<=", ">="}},
                                                          {"!=", {"==", "<", ">"}},
                                                          {"+", {"-", "*"}},
                                                          {"-", {"+"}},
                                                          {"*", {"/", "+"}},
                                                          {"/", {"*", "%"}},
                                                          {"%", {"/"}},
                                                          {"&&", {"||", "&"}},
                                                          {"||", {"&&"}},
                                                          {"&", {"|", "^"}},
                                                          {"|", {"&", "^"}},
                                                          {"^", {"|", "&"}},
                                                          {"<<", {">>"}},
                                                          {">>", {"<<"}},
                                                          {"=", {"+=", "|="}},
                                                          {"+=", {"-=", "=", "*="}},
                                                          {"-=", {"+=", "="}},
                                                          {"*=", {"+=", "/="}},
                                                          {"/=", {"*="}},
                                                          {"|=", {"&=", "^=", "="}},
                                                          {"&=", {"|="}},
                                                          {"^=", {"|=", "="}},
                                                          {"<<=", {">>="}},
                                                          {">>=", {"<<="}}};
  const auto found = others.find(sign);
  return found == others.end() ? Strings() : found->second;
}

bool ends_operand(std::string_view lexeme) {
  return is_name(lexeme) || is_number(lexeme) || is_one_of(lexeme, {")", "]", "++", "--"}) || lexeme[0] == '\'';
}

/// The end of a name with its members, such as "s->table.size".
std::size_t end_of_chain(Row row, std::size_t at) {
  while (at + 2 < row.size() && is_one_of(row[at + 1], {"->", ".", "::"}) && is_name(row[at + 2])) at += 2;
  return at + 1;
}

bool starts_chain(Row row, std::size_t at) {
  return is_name(row[at]) && (at == 0 || !is_one_of(row[at - 1], {"->", ".", "::", "goto", "struct", "union", "enum"}));
}

/// The end of a name, a number or a group, with the calls, indexes and members that follow it.
std::size_t end_of_operand(Row row, std::size_t at) {
  at = row[at] == "(" ? end_of_group(row, at) : at + 1;
  while (at + 1 < row.size() && is_one_of(row[at], {"(", "[", "->", ".", "::"}))
    at = is_one_of(row[at], {"(", "["}) ? end_of_group(row, at) : at + 2;
  return at;
}

std::string one_to_a_line(Row row) { return fmt::format("{}\n", fmt::join(row, "\n")); }

class RepairFinder {
 public:
  RepairFinder(const LiveFile& file, const Site& site, const DifferingNames& differing)
      : file_(file), site_(site), differing_(differing), row_(lexemes_of(site.text)) {}

  std::vector<Edit> find() && {
    gather_ingredients();
    for (std::size_t at = 0; at < row_.size(); ++at) {
      change_operator(at);
      if (is_number(row_[at])) change_number(at);
      if (is_type_word(row_[at])) offer(row_[at], types_, 1);
      if (starts_chain(row_, at) && !is_type_word(row_[at])) change_name(at);
      if (starts_chain(row_, at) || is_number(row_[at]) || row_[at] == "(") change_operands(at);
    }
    change_whole();
    follow_similar_lines();
    std::ranges::stable_sort(edits_, std::greater(), &Edit::plausibility);
    std::set<std::string> results{std::string(site_.text)};
    std::erase_if(edits_, [&](const Edit& edit) { return !results.insert(edited(site_.text, edit)).second; });
    // The ranking has already favoured a line with much to get wrong, so its many edits share that.
    double total = 0;
    for (const Edit& edit : edits_) total += edit.plausibility;
    for (Edit& edit : edits_) edit.plausibility *= std::sqrt(5 / total);
    return std::move(edits_);
  }

 private:
  /// Each further text is less likely than the one before.
  void offer(std::string_view old_text, const Strings& texts, double share, bool is_blunt = false) {
    double rank = 1;
    for (const std::string& text : texts) {
      if (text != old_text) edits_.push_back({old_text, text, share / ++rank, is_blunt});
    }
  }

  static void add_new(Strings& texts, std::string_view text, std::size_t most) {
    if (texts.size() < most && std::ranges::count(texts, text) == 0) texts.emplace_back(text);
  }

  static constexpr std::size_t most_ingredients = 8;

  void gather_from(Row row, bool is_near) {
    for (std::size_t at = 0; at < row.size(); ++at) {
      const bool is_called = end_of_chain(row, at) < row.size() && row[end_of_chain(row, at)] == "(";
      const Row chain = row.subspan(at, end_of_chain(row, at) - at);
      if (starts_chain(row, at) && !is_called && differing_.values.contains(chain.back()) &&
          !differing_.types.contains(row[at]) && (is_known(row[at]) || differing_.macros.contains(row[at])))
        add_new(option_values_, text_of(chain), most_ingredients / 2);
      if (!is_near) continue;
      if (is_number(row[at])) add_new(numbers_, row[at], most_ingredients / 2);
      if (starts_chain(row, at) && !is_type_word(row[at]) && is_known(row[at]))
        add_new(is_called ? functions_ : names_, text_of(chain), is_called ? most_ingredients / 2 : most_ingredients);
    }
  }

  /// The right name or number mostly stands nearby. Where an option is to blame, it is often one that the option sets.
  void gather_ingredients() {
    for (const std::string_view word : row_) {
      if (is_name(word)) own_names_.insert(word);
    }
    for (std::size_t step = 0; step <= 10 * nearby_lines; ++step) {
      const std::size_t line = step % 2 == 0 ? site_.line + step / 2 : site_.line - std::min(site_.line, step / 2 + 1);
      const Row row = step == 0 ? Row(row_) : file_.lexemes_in(line);
      gather_from(row, step <= 2 * nearby_lines);
    }
    for (const std::string& type : differing_.types) {
      if (file_.text.find(type) != std::string::npos) add_new(types_, type, most_ingredients / 2);
    }
    for (const char* type : {"size_t", "int", "unsigned", "unsigned char"}) types_.emplace_back(type);
  }

  [[nodiscard]] bool is_known(std::string_view word) const {
    return own_names_.contains(word) || file_.is_known_at(word, site_.text);
  }

  [[nodiscard]] bool is_binary(std::size_t at) const {
    return at > 0 && at + 1 < row_.size() && ends_operand(row_[at - 1]) && !is_type_word(row_[at - 1]) &&
           row_[at + 1] != ")";
  }

  void change_operator(std::size_t at) {
    const std::string_view sign = row_[at];
    if (is_binary(at)) offer(sign, other_operators(sign), sign == "=" ? 0.2 : 2);
    if (!is_binary(at) && is_one_of(sign, {"!", "-", "~"})) offer(sign, {""}, 2);
    if (sign == "++" || sign == "--") offer(sign, {sign == "++" ? "--" : "++", ""}, 1);
    if (sign == "break" || sign == "continue") offer(sign, {sign == "break" ? "continue" : "break"}, 1);
  }

  void change_number(std::size_t at) {
    static const Pattern integer(R"((0[xX][0-9a-fA-F]{1,15}|[1-9]\d{0,17}|0)([uUlL]*))");
    const std::optional<Pattern::Match> match = integer.match(row_[at]);
    if (!match) return;
    const std::uint64_t value = std::stoull(std::string((*match)[1]), nullptr, 0);
    const bool is_hex = (*match)[1].size() > 1 && row_[at][0] == '0';
    std::vector<std::uint64_t> values{value + 1};
    if (value > 0) values.insert(values.begin(), value - 1);
    if (is_hex) values.insert(values.end(), {2 * value + 1, value / 2});
    // A power of two is mostly a size, and a multiple of eight a number of bits.
    if (value > 1) values.insert(std::has_single_bit(value) ? values.begin() : values.end(), {value / 2, 2 * value});
    if (value > 8 && value % 8 == 0) values.insert(values.begin(), {value - 8, value + 8});
    if (value > 1) values.insert(values.end(), {value - 2, value + 2});
    Strings texts;
    for (const std::uint64_t other : values)
      texts.push_back(is_hex ? fmt::format("0x{:X}{}", other, (*match)[2]) : fmt::format("{}{}", other, (*match)[2]));
    offer(row_[at], texts, 2);
    offer(row_[at], option_values_, 2);
    offer(row_[at], numbers_, 0.6);
    offer(row_[at], names_, 0.4);
  }

  void change_name(std::size_t at) {
    const std::size_t end = end_of_chain(row_, at);
    const std::string_view chain = text_of(Row(row_).subspan(at, end - at));
    const std::string_view next = end < row_.size() ? row_[end] : "";
    if (chain == "true" || chain == "false") return offer(chain, {chain == "true" ? "false" : "true"}, 2);
    if (next == "(") return offer(chain, functions_, 0.4);
    offer(chain, names_, 0.6);
    if (is_one_of(next, {"[", "++", "--", "=", "+=", "-=", "|=", "&="})) return;
    offer(chain, option_values_, 1);
    if (!option_values_.empty() && next == ";") offer(chain, {option_values_.front() + " - 1"}, 0.6);
    const bool stands_alone =
        at > 0 && is_one_of(row_[at - 1], {"=", "(", "[", ",", "return"}) && is_one_of(next, {";", ")", "]", ","});
    const auto shifted = [&](char sign) {
      return stands_alone ? fmt::format("{} {} 1", chain, sign) : fmt::format("({} {} 1)", chain, sign);
    };
    offer(chain, {shifted('-'), shifted('+')}, 0.6);
    offer(chain, {"0"}, 0.2, true);
  }

  /// Drops the operand that starts here with the operator on either side, or swaps it with the next argument.
  void change_operands(std::size_t at) {
    const auto is_droppable = [&](std::size_t sign) {
      return is_binary(sign) && is_one_of(row_[sign], {"+", "-", "*", "/", "&", "|", "^", "<<", ">>", "&&", "||"});
    };
    if (row_[at] == "(" && at > 0 && is_name(row_[at - 1])) return;
    const std::size_t end = end_of_operand(row_, at);
    if (at > 0 && is_droppable(at - 1)) offer({row_[at - 2].end(), row_[end - 1].end()}, {""}, 1);
    if (is_droppable(end)) offer({row_[at].begin(), row_[end + 1].begin()}, {""}, 0.5);
    if (at == 0 || end + 1 >= row_.size() || row_[end] != "," || !is_one_of(row_[at - 1], {"(", ","})) return;
    const std::size_t next_end = end_of_operand(row_, end + 1);
    if (next_end == row_.size() || !is_one_of(row_[next_end], {",", ")"})) return;
    const auto part = [&](std::size_t first, std::size_t last) {
      return text_of(Row(row_).subspan(first, last - first));
    };
    offer(part(at, next_end), {fmt::format("{}, {}", part(end + 1, next_end), part(at, end))}, 0.5);
  }

  void change_whole() {
    if (site_.kind == Site::Kind::condition) {
      offer(site_.text, {fmt::format("!({})", site_.text)}, 2);
      offer(site_.text, {"0", "1"}, 1, true);
    }
    if (site_.kind == Site::Kind::statement && row_.front() != "return") offer(site_.text, {";"}, 1.5, true);
  }

  /// Code is often written by copying a line, so a line that differs little from another may differ by mistake.
  void follow_similar_lines() {
    constexpr std::size_t most_lines = 4;
    constexpr std::size_t fewest_lexemes = 5;
    const Row own = file_.lexemes_in(site_.line);
    if (own.size() < fewest_lexemes) return;
    std::vector<std::pair<double, std::size_t>> similar;
    constexpr std::size_t farthest = 500;
    for (std::size_t line = site_.line - std::min(site_.line - 1, farthest);
         line <= std::min(file_.line_count(), site_.line + farthest); ++line) {
      const Row other = file_.lexemes_in(line);
      if (2 * other.size() < own.size() || 2 * own.size() < other.size()) continue;
      const auto shared = std::ranges::count_if(
          other, [&](std::string_view word) { return std::ranges::find(own, word) != own.end(); });
      const double share =
          static_cast<double>(std::min(shared, std::ssize(own))) * 2 / static_cast<double>(own.size() + other.size());
      if (share > 0.7 && !std::ranges::equal(own, other)) similar.emplace_back(share, line);
    }
    std::ranges::sort(similar, std::greater());
    similar.resize(std::min(similar.size(), most_lines));
    for (const auto& [share, line] : similar) follow_line(own, file_.lexemes_in(line), std::pow(share, 3));
  }

  static bool is_balanced(Row part) {
    int depth = 0;
    for (const std::string_view each : part) {
      depth += is_one_of(each, {"(", "["}) ? 1 : 0;
      depth -= is_one_of(each, {")", "]"}) ? 1 : 0;
      if (depth < 0 || is_one_of(each, {";", "{", "}", "if", "else", "while", "return", "?", ":"})) return false;
    }
    return depth == 0;
  }

  void follow_line(Row own, Row other, double share) {
    const std::vector<Hunk> hunks = diff_lines(one_to_a_line(own), one_to_a_line(other));
    for (const Hunk& hunk : hunks) {
      const Row gone = own.subspan(hunk.old_first, hunk.old_count);
      const Row added = other.subspan(hunk.new_first, hunk.new_count);
      if (hunk.old_first == own.size() || !is_balanced(gone) || !is_balanced(added)) continue;
      std::string_view old_text = gone.empty() ? own[hunk.old_first].substr(0, 0) : text_of(gone);
      bool fits = old_text.begin() >= site_.text.begin() && old_text.end() < site_.text.end() + (gone.empty() ? 0 : 1);
      for (std::size_t at = hunk.new_first; at < hunk.new_first + hunk.new_count; ++at)
        fits &= !starts_chain(other, at) || is_type_word(other[at]) || is_known(other[at]);
      if (!fits) continue;
      if (added.empty() && hunk.old_first > 0 && own[hunk.old_first - 1].end() > site_.text.begin())
        old_text = {own[hunk.old_first - 1].end(), old_text.end()};
      const bool follows_word =
          !added.empty() && old_text.begin() > site_.text.begin() && is_word_character(*(old_text.begin() - 1));
      offer(old_text, {fmt::format("{}{}{}", follows_word ? " " : "", text_of(added), gone.empty() ? " " : "")},
            4 * share / static_cast<double>(hunks.size()));
    }
  }

  const LiveFile& file_;
  const Site& site_;
  const DifferingNames& differing_;
  Lexemes row_;
  std::set<std::string_view> own_names_;
  Strings names_;  ///< this and the next four: the nearest first
  Strings functions_;
  Strings numbers_;
  Strings option_values_;
  Strings types_;
  std::vector<Edit> edits_;
};

}  // namespace

std::vector<Edit> repairs_of(const LiveFile& file, const Site& site, const DifferingNames& differing) {
  return RepairFinder(file, site, differing).find();
}

std::string edited(std::string_view text, const Edit& edit) {
  return std::string(text).replace(edit.old_text.data() - text.data(), edit.old_text.size(), edit.new_text);
}

}  // namespace faultline::experiments
