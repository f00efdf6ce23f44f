#include "experiments/preprocessed.hpp"

#include <algorithm>

#include "source/preprocessor/line_markers.hpp"
#include "source/words.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::experiments {
namespace {

/// Cuts lines into pieces by their brackets. The braces of a namespace or of `extern "C"` are pieces of their own.
class PieceCutter {
 public:
  void add(std::string_view line, FileLine origin) {
    piece_.text.append(line).push_back('\n');
    piece_.origins.push_back(std::move(origin));
    if (line.starts_with('#')) return piece_.origins.size() == 1 ? finish() : void();
    bool has_ended = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
      const bool is_quote = line[at] == '"' || (line[at] == '\'' && (at == 0 || !is_word_character(line[at - 1])));
      if (line[at] != ' ') has_ended = take(line[at]);
      if (is_quote) at = source::end_of_literal(line, at) - 1;
    }
    if (depth_ == 0) outline_ += ' ';
    if (has_ended) finish();
  }

  Pieces pieces() && {
    if (!piece_.text.empty()) finish();
    return std::move(pieces_);
  }

 private:
  /// Returns whether the piece may end here.
  bool take(char letter) {
    static const Pattern scope(R"((?s)\s*(?:(?:inline )?namespace\b[^;=]*|extern\s*"[^"]*"\s*\{.*))");
    if (depth_ == 0 && letter == '{' && scope.matches_all_of(piece_.text)) return true;
    if (letter == ')' || letter == ']' || letter == '}') --depth_;
    if (depth_ <= 0) outline_ += letter;
    if (letter == '(' || letter == '[' || letter == '{') ++depth_;
    if (depth_ < 0) {
      depth_ = 0;
      return true;
    }
    return depth_ == 0 && (letter == '}' ? is_function() : letter == ';' && !is_in_old_style_head());
  }

  [[nodiscard]] std::string without_attributes() const {
    static const Pattern attribute(R"((?:__attribute__|__asm__|__asm|_Alignas|alignas|decltype|__typeof__) *\(\))");
    return attribute.replace(outline_, "");
  }

  [[nodiscard]] bool is_function() const {
    static const Pattern function(R"((?:[^={]|operator *\S*=)*\(\)[^=]*\{\} *)");
    return function.matches_all_of(without_attributes());
  }

  /// As in "int f(a, b) int a;", where the body is still to come.
  [[nodiscard]] bool is_in_old_style_head() const {
    static const Pattern head(R"([^={(]*\b\w+\s*\(\s*\w+(?:\s*,\s*\w+)*\s*\)\s*[A-Za-z]\w*[\s*]+[\w*(][^{]*)");
    static const Pattern prototype(R"(\)\s*(?:const\s+)?(?:noexcept|throw|override|final|__)|typedef|decltype)");
    return head.matches_all_of(piece_.text) && !prototype.occurs_in(piece_.text);
  }

  void finish() {
    static const Pattern name(R"((\w+)\s*(?:\(|\[|=|;|$))");
    static const Pattern attribute(R"((?:__attribute__|__asm__)\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))");
    static const Pattern type(
        R"(^\s*(?:__extension__\s*)?(?:typedef|using)\b|^[^=(]*\b(?:struct|union|class|enum)\b[^=(]*\{)");
    static const Pattern type_name(R"((\w+)\s*(?:\[[^;{}]*)?;\s*$)");
    const std::string head = attribute.replace(piece_.text.substr(0, piece_.text.find('{')), "");
    piece_.name = name.capture(head);
    if (is_function()) {
      piece_.kind = Piece::Kind::function;
    } else if (type.occurs_in(piece_.text)) {
      piece_.kind = Piece::Kind::type;
      if (const std::string_view own = type_name.capture(piece_.text); !own.empty()) piece_.name = own;
    }
    pieces_.push_back(std::exchange(piece_, {}));
    outline_.clear();
  }

  Pieces pieces_;
  Piece piece_;
  std::string outline_;  ///< of the piece, without what stands in brackets
  int depth_ = 0;
};

/// A macro also differs if it uses one that does.
void add_differing_macros(const Preprocessed& first, const Preprocessed& second, DifferingNames& names) {
  for (const auto& [name, macro] : first.macros) {
    const auto other = second.macros.find(name);
    if (other == second.macros.end()) names.only_first.insert(name);
    if (other == second.macros.end() || other->second != macro) names.macros.insert(name);
  }
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const auto& [name, macro] : first.macros) {
      const auto differs = [&](std::string_view word) { return names.macros.contains(word); };
      if (!macro.place.file.empty() && std::ranges::any_of(source::identifiers_in(macro.text), differs))
        has_grown |= names.macros.insert(name).second;
    }
  }
}

}  // namespace

bool Preprocessed::has_life(const std::string& file, std::size_t first_line, std::size_t end_line) const {
  const auto next = live.lower_bound({file, first_line});
  return next != live.end() && next->file == file && next->line < end_line;
}

void add_preprocessed(const std::string& key, std::string_view output,
                      const std::function<std::string(const std::string&)>& name_of, Preprocessed& product) {
  constexpr std::string_view define = "#define ";
  std::map<std::string, std::string> names;
  PieceCutter cutter;
  FileLine place;
  for (const std::string_view line : split_lines(output)) {
    ++place.line;
    if (const std::optional<source::LineMarker> marker =
            line.starts_with("# ") ? source::read_marker(line) : std::nullopt) {
      const auto [name, is_new] = names.try_emplace(marker->file);
      if (is_new) name->second = name_of(marker->file);
      place = {name->second, marker->line - std::size_t{1}};
      continue;
    }
    if (trim(line).empty()) continue;
    if (!place.file.empty()) product.live.insert(place);
    if (line.starts_with(define)) {
      const std::string name = source::leading_identifier(line.substr(define.size()));
      product.macros[name] = {place.file.empty() ? FileLine() : place,
                              std::string(line.substr(define.size() + name.size()))};
    } else if (!line.starts_with("#undef ")) {
      cutter.add(trim(line), place);
    }
  }
  product.units[key] = std::move(cutter).pieces();
}

Preprocessed preprocess(Lab& lab, const std::set<std::string>& files) {
  Preprocessed product;
  for (const Unit& unit : lab.units()) {
    if (std::ranges::any_of(files, [&](const std::string& file) { return unit.files.contains(file); }))
      add_preprocessed(
          unit.key, lab.preprocess(unit), [&](const std::string& path) { return lab.name_of(unit, path); }, product);
  }
  return product;
}

DifferingNames differing_names(const Preprocessed& first, const Preprocessed& second) {
  DifferingNames names;
  add_differing_macros(first, second, names);
  std::set<std::string_view> other_names;
  std::set<std::string_view> other_types;
  for (const auto& [key, pieces] : second.units) {
    for (const Piece& piece : pieces) {
      other_names.insert(piece.name);
      if (piece.kind == Piece::Kind::type) other_types.insert(piece.text);
    }
  }
  for (const auto& [key, pieces] : first.units) {
    for (const Piece& piece : second.units.contains(key) ? std::span(pieces) : std::span<const Piece>()) {
      if (piece.origins.back().file.empty()) continue;
      if (!other_names.contains(piece.name)) names.only_first.insert(piece.name);
      if (piece.kind == Piece::Kind::type && !other_types.contains(piece.text)) names.types.insert(piece.name);
    }
  }
  return names;
}

}  // namespace faultline::experiments
