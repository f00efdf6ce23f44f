#include "formats/models/sxfm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "formats/feature_names.hpp"
#include "formats/models/tree_walk.hpp"
#include "formats/xml_file.hpp"
#include "logic/model_rewriting.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

/// The text inside an element, below as many empty lines as put it on its lines of the file.
SourceText sxfm_section(const XmlFile& xml, pugi::xml_node element) {
  SourceText section{xml.source().name, {}};
  std::size_t line = 1;
  for (const pugi::xml_node piece : element.children()) {
    if (piece.type() == pugi::node_element) xml.fail(piece, "SXFM has no element here", "write '<' as &lt;");
    for (const std::size_t first = xml.line_at(piece.offset_debug()); line < first; ++line) section.text += '\n';
    section.text += piece.value();
    line += std::ranges::count(std::string_view(piece.value()), '\n');
  }
  return section;
}

class SxfmReader {
 public:
  explicit SxfmReader(const XmlFile& xml)
      : xml_(xml), tree_(sxfm_section(xml, xml.child(xml.root(), "feature_tree"))), lines_(tree_.text) {
    model_.file = tree_.name;
  }

  FeatureModel read() && {
    Scanner scanner(tree_, {});
    while (scanner.skip_empty_lines()) read_node(scanner);
    if (!model_.root) xml_.fail(xml_.root(), "the model has no features", "add a root, as in ':r Name'");
    for (Group& group : model_.groups) group.most = std::min(group.most, group.children.size());
    declare_features();
    for (const pugi::xml_node section : child_elements(xml_.root())) {
      const std::string_view name = local_name(section);
      if (name == "constraints") {
        read_constraints(sxfm_section(xml_, section));
      } else if (name != "feature_tree" && name != "meta" && !trim(section.text().get()).empty()) {
        xml_.fail(section, fmt::format("<{}> is no section of SXFM", name), "rules belong into <constraints>");
      }
    }
    return std::move(model_);
  }

 private:
  struct Label {
    Token name;
    Token id;  ///< the name again, if the line gives none
  };
  struct Node {
    std::size_t indentation;
    FeatureId feature;                 ///< for a group, its parent
    std::optional<std::size_t> group;  ///< set for a ":g" line
  };

  void read_node(Scanner& scanner) {
    const std::size_t indentation = scanner.indentation();
    const Token marker = scanner.until(" \t([");
    const std::string& kind = marker.text;
    if (kind != ":r" && kind != ":m" && kind != ":o" && kind != ":g" && kind != ":") {
      scanner.fail(marker, "this line is no node of the tree", "start it with :r, :m, :o, :g or, in a group, a colon");
    }
    while (!open_.empty() && open_.back().indentation >= indentation) open_.pop_back();
    if (kind == ":r" ? model_.root.has_value() : open_.empty()) {
      scanner.fail(marker, "the tree needs exactly one root", "start with ':r Name' and indent all else below it");
    }
    if ((kind == ":") != (!open_.empty() && open_.back().group)) {
      scanner.fail(marker, "a bare colon marks the members of a :g group, and only those",
                   "correct the mark or the indentation");
    }
    const std::size_t line = lines_.line_at(marker.offset);
    if (kind == ":g") {
      open_.push_back({indentation, open_.back().feature, model_.groups.size()});
      read_group(scanner, line);
      return;
    }
    const FeatureId feature = feature_at(labels_.size());
    labels_.push_back(read_label(scanner));
    if (kind == ":r") {
      model_.root = feature;
    } else if (kind == ":") {
      model_.groups[*open_.back().group].children.push_back(feature);
    } else {
      model_.groups.push_back({open_.back().feature, {feature}, kind == ":m" ? 1U : 0U, 1, line});
    }
    open_.push_back({indentation, feature, std::nullopt});
  }

  void read_group(Scanner& scanner, std::size_t line) {
    Group group{.parent = open_.back().feature, .line = line};
    scanner.until("[");
    scanner.expect("[");
    group.least = scanner.whole_number();
    scanner.expect(",");
    group.most = scanner.accept("*") || scanner.accept("-1") ? std::string::npos : scanner.whole_number();
    scanner.expect("]");
    scanner.expect_line_end();
    model_.groups.push_back(std::move(group));
  }

  static Label read_label(Scanner& scanner) {
    if (scanner.at_line_end()) scanner.fail_expected("a feature's name");
    const Token whole = scanner.until("");
    const std::size_t open = whole.text.rfind('(');
    if (open == std::string::npos || !whole.text.ends_with(')')) return {whole, whole};
    const auto part = [&](std::size_t begin, std::size_t end) {
      return Scanner(scanner.source(), {}, whole.offset + begin, whole.offset + end).until("");
    };
    const Token name = part(0, open);
    const Token id = part(open + 1, whole.length - 1);
    if (id.text.empty()) return {whole, whole};
    return {name.text.empty() ? id : name, id};
  }

  void declare_features() {
    std::unordered_map<std::string, std::size_t> uses;
    for (const auto& [name, id] : labels_) {
      ++uses[name.text];
      if (id.text != name.text) ++uses[id.text];
    }
    std::unordered_map<std::string, std::size_t> copies;
    for (auto [name, id] : labels_) {
      const std::size_t line = lines_.line_at(id.offset);
      // Features without ids may share a name, as long as no rule names them.
      if (const std::size_t copy = ++copies[id.text]; copy > 1 && id.text == name.text) {
        ambiguous_.insert(id.text);
        id.text += fmt::format("_{}", copy);
      }
      declare_feature(by_id_, tree_, id, line);
      declare_feature(model_, tree_, uses[name.text] == 1 ? name : id, line);
    }
  }

  /// Each line is "LABEL: a or ~b".
  void read_constraints(const SourceText& section) {
    const LineIndex lines(section.text);
    for (Scanner scanner(section, {}); scanner.skip_empty_lines();) {
      const std::size_t line = lines.line_at(scanner.until(":").offset);
      scanner.expect(":");
      std::vector<Formula> clause;
      do {
        const bool selected = !scanner.accept("~");
        clause.push_back(Formula::of(Literal(read_reference(scanner), selected)));
      } while (scanner.accept("or") || scanner.accept("OR"));
      model_.constraints.push_back({clause.size() == 1 ? clause[0] : Formula::any(std::move(clause)), line});
    }
  }

  /// An id may hold spaces, so it runs up to the next "or".
  FeatureId read_reference(Scanner& scanner) const {
    if (scanner.at_line_end()) scanner.fail_expected("a feature");
    Token id = scanner.until(" \t");
    while (!scanner.at_line_end() && lower_case(Scanner(scanner).until(" \t").text) != "or") {
      const Token more = scanner.until(" \t");
      id.length = more.offset + more.length - id.offset;
    }
    id.text = scanner.source().text.substr(id.offset, id.length);
    if (ambiguous_.contains(id.text))
      scanner.fail(id, "several features have this name", "give each an id in parentheses");
    const auto by_name = by_id_.find(id.text) ? std::nullopt : model_.find(id.text);
    return by_name ? *by_name : feature_named(by_id_, scanner.source(), id);
  }

  const XmlFile& xml_;
  SourceText tree_;
  LineIndex lines_;
  std::vector<Node> open_;
  std::vector<Label> labels_;
  FeatureModel model_;
  std::set<std::string> ambiguous_;
  FeatureModel by_id_;  ///< the same features under the ids that constraints use
};

/// An id that no name can be mistaken for.
std::string sxfm_id(const FeatureModel& model, FeatureId feature) {
  std::string id = fmt::format("_f{}", index_of(feature) + 1);
  while (model.find(id)) id += '_';
  return id;
}

std::string sxfm_tree(const FeatureModel& model) {
  std::string text = "\n";
  std::vector<std::size_t> tabs(model.size());
  for (const TreeEntry& entry : walk_tree(model)) {
    std::string marker = "r";
    std::size_t& own = tabs[index_of(entry.feature)];
    if (entry.group != nullptr) {
      const GroupKind kind = kind_of(*entry.group);
      marker = kind == GroupKind::mandatory ? "m" : kind == GroupKind::optional ? "o" : "";
      own = tabs[index_of(entry.group->parent)] + (marker.empty() ? 2 : 1);
      if (marker.empty() && entry.opens_group()) {
        const std::string most =
            entry.group->most < entry.group->children.size() ? std::to_string(entry.group->most) : "*";
        text += fmt::format("{}:g [{},{}]\n", std::string(own - 1, '\t'), entry.group->least, most);
      }
    }
    text += fmt::format("{}:{} {} ({})\n", std::string(own, '\t'), marker, model[entry.feature].name,
                        sxfm_id(model, entry.feature));
  }
  return text;
}

}  // namespace

FeatureModel parse_sxfm(const XmlFile& xml) { return SxfmReader(xml).read(); }

std::string sxfm_xml(const FeatureModel& model) {
  const FeatureModel clausal = with_clauses(with_root(model));
  std::string clauses = "\n";
  for (std::size_t index = 0; index < clausal.constraints.size(); ++index) {
    std::vector<std::string> literals;
    for (const Formula& operand : clausal.constraints[index].formula.operands) {
      literals.push_back((literal_of(operand).selected() ? "" : "~") + sxfm_id(clausal, literal_of(operand).feature()));
    }
    clauses += fmt::format("c{}: {}\n", index + 1, fmt::join(literals, " or "));
  }
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("feature_model");
  root.append_attribute("name") = clausal[*clausal.root].name.c_str();
  root.append_child("feature_tree").text() = sxfm_tree(clausal).c_str();
  root.append_child("constraints").text() = clauses.c_str();
  return xml_text(document);
}

}  // namespace faultline::formats
