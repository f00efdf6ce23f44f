#include "formats/models/uvl_syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "formats/formula_parser.hpp"
#include "formats/models/leniency.hpp"
#include "formats/scanner.hpp"
#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

Token read_uvl_name(Scanner& scanner, std::string_view what) {
  if (scanner.peek() == '\'') scanner.fail_expected(what, "put a name in double quotes; single ones mark a string");
  const bool starts_with_digit = std::isdigit(static_cast<unsigned char>(scanner.peek())) != 0;
  Token name = scanner.name(what);
  if (starts_with_digit) {
    scanner.fail(name, "a plain name cannot start with a digit", fmt::format("write it as \"{}\"", name.text));
  }
  if (name.text.find('.') != std::string::npos) {
    scanner.fail(name, "a name cannot hold a dot, which UVL keeps for imports and attributes", "rename the feature");
  }
  return name;
}

class UvlParser {
 public:
  UvlParser(const SourceText& source, const Warn& warn)
      : scanner_(source, uvl_lexicon), lines_(source.text), warn_(warn) {}

  UvlFile parse() && {
    while (scanner_.skip_empty_lines()) read_section();
    if (file_.features.empty()) {
      throw InputError({.file = scanner_.source().name}, "the model has no features",
                       "write 'features' on a line, and the root feature indented below it");
    }
    return std::move(file_);
  }

 private:
  using Bounds = std::pair<std::size_t, std::size_t>;

  /// A feature or a group whose children may follow.
  struct Level {
    std::size_t indentation;
    std::size_t index;  ///< of a feature at even depths of the tree, and of a group at odd ones
    Token keyword;      ///< of a group, or of a feature's cardinality
    std::optional<Bounds> copies;
    std::size_t first_group = 0;  ///< below a feature
  };

  void read_section() {
    static const std::vector<std::string> sections{"namespace", "include", "imports", "features", "constraints"};
    const std::size_t margin = scanner_.indentation();
    const Token keyword = scanner_.any();
    const std::string section = lower_case(keyword.text);
    if (std::ranges::count(sections, section) == 0) {
      scanner_.fail(keyword, fmt::format("'{}' is not a section of a UVL model", keyword.text),
                    did_you_mean(keyword.text, sections, "indent it below 'features' or 'constraints'"));
    }
    if (section == "namespace") read_uvl_reference(scanner_, "the namespace's name");
    scanner_.expect_line_end();
    while (section != "namespace" && scanner_.skip_empty_lines() && scanner_.indentation() > margin) {
      if (section == "include") scanner_.until("");  // what matters is which constructs the model uses
      if (section == "imports") read_import();
      if (section == "features") read_tree_line();
      if (section == "constraints") pass_constraint("");
      scanner_.expect_line_end();
    }
    while (!open_.empty()) close_level();
  }

  void read_import() {
    UvlImport entry{.path = read_uvl_reference(scanner_, "the name of a model")};
    entry.alias = scanner_.accept("as") ? read_uvl_reference(scanner_, "an alias").text : entry.path.text;
    file_.imports.push_back(std::move(entry));
  }

  void read_tree_line() {
    const std::size_t width = scanner_.indentation();
    std::optional<std::size_t> sibling_width;
    while (!open_.empty() && open_.back().indentation >= width) {
      sibling_width = open_.back().indentation;
      close_level();
    }
    if (sibling_width && *sibling_width != width) {
      scanner_.fail(scanner_.any(), "this line is indented like none of those above it",
                    "align it with its siblings, and do not mix tabs with spaces");
    }
    Token first = Scanner(scanner_).any();
    if (open_.size() % 2 == 1) {
      open_.push_back({width, file_.groups.size(), std::move(first)});
      read_group();
      return;
    }
    if (scanner_.peek() == '[' || (scanner_.peek() != '"' && std::ranges::count(group_keywords, first.text) > 0)) {
      scanner_.fail(first, "a group stands where a feature is expected", "indent the group below its parent feature");
    }
    if (open_.empty() && !file_.features.empty()) {
      scanner_.fail(first, "the model has a second root", "indent it below a group of the first");
    }
    if (!open_.empty()) file_.groups[open_.back().index].children.push_back(feature_at(file_.features.size()));
    open_.push_back({width, file_.features.size(), {}, std::nullopt, file_.groups.size()});
    read_feature();
  }

  void read_group() {
    const Token& keyword = open_.back().keyword;
    Group group{feature_at(open_[open_.size() - 2].index), {}, 0, std::string::npos, lines_.line_at(keyword.offset)};
    if (scanner_.peek() == '[') {
      std::tie(group.least, group.most) = read_bounds(keyword);
    } else {
      const std::string kind = lower_case(scanner_.any().text);
      if (std::ranges::count(group_keywords, kind) == 0) {
        scanner_.fail(
            keyword, fmt::format("expected a group, found '{}'", keyword.text),
            did_you_mean(kind, group_keywords, "put it below mandatory, optional, or, alternative or [1..2]"));
      }
      if (kind == "or" || kind == "alternative") group.least = 1;
      if (kind == "alternative") group.most = 1;
    }
    file_.groups.push_back(std::move(group));
  }

  Bounds read_bounds(const Token& place) {
    scanner_.expect("[");
    const std::size_t least = scanner_.whole_number();
    std::size_t most = least;
    if (scanner_.accept("..")) most = scanner_.accept("*") ? std::string::npos : scanner_.whole_number();
    scanner_.expect("]");
    if (least > most) scanner_.fail(place, "the lower bound is above the upper one", "swap them");
    return {least, most};
  }

  /// A feature with a cardinality gets numbered copies of its subtree. Each copy hangs below the one before, so that n
  /// instances are always the first n.
  void copy_subtree(const Level& level) {
    const std::vector<UvlFeature> features(file_.features.begin() + static_cast<std::ptrdiff_t>(level.index),
                                           file_.features.end());
    const std::vector<Group> groups(file_.groups.begin() + static_cast<std::ptrdiff_t>(level.first_group),
                                    file_.groups.end());
    auto [least, most] = *level.copies;
    if (most == std::string::npos) {
      most = std::max<std::size_t>(least, 1) + 1;
      tolerate(warn_,
               notice_at(scanner_.source(), level.keyword, "a feature cardinality without an upper bound is not finite",
                         "give it a small upper bound"),
               fmt::format("it ends at {}", most));
    }
    if (most > most_uvl_features || level.index + most * features.size() > most_uvl_features) {
      scanner_.fail(level.keyword, fmt::format("the copies are more features than the limit of {}", most_uvl_features),
                    "give it a small upper bound");
    }
    file_.features.resize(level.index + 1);
    file_.features.back().numbers.clear();
    file_.groups.resize(level.first_group);
    for (std::size_t copy = 1, previous = level.index; copy <= most; ++copy) {
      const std::size_t first = file_.features.size();
      const auto copied = [&](FeatureId feature) { return feature_at(index_of(feature) - level.index + first); };
      file_.groups.push_back({feature_at(previous), {feature_at(first)}, copy <= least ? 1U : 0U, 1, features[0].line});
      for (UvlFeature feature : features) {
        if (feature.copy_root.empty()) feature.copy_root = features.front().name.text;
        for (std::string* name : {&feature.name.text, &feature.suffix, &feature.copy_root})
          *name += fmt::format("_{}", copy);
        file_.features.push_back(std::move(feature));
      }
      for (Group group : groups) {
        group.parent = copied(group.parent);
        std::ranges::transform(group.children, group.children.begin(), copied);
        file_.groups.push_back(std::move(group));
      }
      previous = first;
    }
  }

  void close_level() {
    const Level level = std::move(open_.back());
    open_.pop_back();
    if (level.copies) copy_subtree(level);
    if (open_.size() % 2 == 0) return;
    Group& group = file_.groups[level.index];
    if (group.children.empty()) {
      scanner_.fail(level.keyword, "this group has no features", "indent them below it, or remove it");
    }
    group.most = std::min(group.most, group.children.size());
    if (lower_case(level.keyword.text) == "mandatory") group.least = group.most;
  }

  void read_feature() {
    Token name = read_uvl_reference(scanner_, "a feature");
    const bool name_follows = scanner_.peek() == '"' || Scanner(scanner_).word();
    const bool has_value = name_follows && (name.text == "Integer" || name.text == "Real" || name.text == "String");
    if (has_value || (name_follows && name.text == "Boolean")) name = read_uvl_reference(scanner_, "a feature");
    UvlFeature feature{.name = name, .line = lines_.line_at(name.offset), .has_value = has_value};
    if (Scanner(scanner_).accept("cardinality")) {
      open_.back().keyword = scanner_.any();
      open_.back().copies = read_bounds(open_.back().keyword);
    }
    if (scanner_.accept("{")) read_attributes(&feature, 0);
    if (!scanner_.at_line_end()) {
      scanner_.fail_expected("the end of the line", "put a name with spaces or signs in double quotes");
    }
    file_.features.push_back(std::move(feature));
  }

  /// After the opening brace. Nested attributes belong to no feature.
  void read_attributes(UvlFeature* feature, std::size_t depth) {
    read_list("}", [&] {
      if (scanner_.accept("constraint")) {
        pass_constraint(",}");
      } else if (scanner_.accept("constraints")) {
        scanner_.expect("[");
        read_list("]", [&] { pass_constraint(",]"); });
      } else {
        read_attribute(feature, depth);
      }
    });
  }

  void read_attribute(UvlFeature* feature, std::size_t depth) {
    const Token key = scanner_.name("an attribute");
    const bool bare = scanner_.peek() == ',' || scanner_.peek() == '}';
    if (feature != nullptr && key.text == "abstract") {
      feature->abstract = bare || scanner_.accept("true");
      if (!feature->abstract && !scanner_.accept("false")) scanner_.fail_expected("true or false");
    } else if (const auto number = scanner_.number()) {
      if (feature != nullptr) feature->numbers[key.text] = *number;
    } else if (!bare) {
      if (feature != nullptr) feature->texts.insert(key.text);
      pass_value(depth);
    }
  }

  void pass_value(std::size_t depth) {
    check_nesting(scanner_.source(), {.offset = scanner_.offset(), .length = 1}, depth);
    if (scanner_.accept("{")) {
      read_attributes(nullptr, depth + 1);
    } else if (scanner_.accept("[")) {
      read_list("]", [&] { pass_value(depth + 1); });
    } else if (!scanner_.number() && !scanner_.quoted('\'') && !scanner_.quoted('"') && !scanner_.accept("true") &&
               !scanner_.accept("false")) {
      scanner_.fail_expected("the attribute's value", "put text in single quotes, and close the attributes with '}'");
    }
  }

  template <typename ReadItem>
  void read_list(std::string_view close, ReadItem read_item) {
    while (!scanner_.accept(close)) {
      read_item();
      if (!scanner_.accept(",") && scanner_.peek() != close.front()) {
        scanner_.fail_expected(fmt::format("',' or '{}'", close));
      }
    }
  }

  /// Notes where a constraint is; it can be read only when all features are known.
  void pass_constraint(std::string_view ends) {
    const std::size_t begin = scanner_.offset();
    for (std::size_t depth = 0; !scanner_.at_line_end();) {
      if (depth == 0 && ends.find(scanner_.peek()) != std::string_view::npos) break;
      if (scanner_.accept("(")) {
        ++depth;
      } else if (depth > 0 && scanner_.accept(")")) {
        --depth;
      } else {
        scanner_.any();
      }
    }
    file_.constraints.push_back({begin, scanner_.offset(), lines_.line_at(begin)});
  }

  static inline const std::vector<std::string> group_keywords{"mandatory", "optional", "or", "alternative"};

  Scanner scanner_;
  LineIndex lines_;
  const Warn& warn_;
  UvlFile file_;
  std::vector<Level> open_;
};

}  // namespace

UvlFile parse_uvl_file(const SourceText& source, const Warn& warn) { return UvlParser(source, warn).parse(); }

Token read_uvl_reference(Scanner& scanner, std::string_view what) {
  Token reference = read_uvl_name(scanner, what);
  while (scanner.accept(".")) {
    const Token part = read_uvl_name(scanner, "a name");
    reference.text += '.' + part.text;
    reference.length = part.offset + part.length - reference.offset;
  }
  return reference;
}

}  // namespace faultline::formats
