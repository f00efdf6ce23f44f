#include "formats/models/featureide_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "formats/feature_names.hpp"
#include "formats/formula_parser.hpp"
#include "formats/models/tree_walk.hpp"
#include "formats/xml_file.hpp"
#include "logic/model_rewriting.hpp"
#include "model/cardinality.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

/// The child elements, less those that only annotate their parent.
std::vector<pugi::xml_node> meaningful_children(pugi::xml_node element) {
  static constexpr auto annotations =
      std::to_array<std::string_view>({"description", "graphics", "attribute", "property", "calculations", "tags"});
  std::vector<pugi::xml_node> children = child_elements(element);
  std::erase_if(children, [](pugi::xml_node child) { return std::ranges::count(annotations, local_name(child)) > 0; });
  return children;
}

class FeatureIdeReader {
 public:
  explicit FeatureIdeReader(const XmlFile& xml) : xml_(xml) { model_.file = xml.source().name; }

  FeatureModel read() && {
    refuse_stray_rules();
    read_tree(only_child(xml_.child(xml_.root(), "struct"), "root feature"));
    for (const pugi::xml_node section : child_elements(xml_.root(), "constraints")) {
      for (const pugi::xml_node rule : meaningful_children(section)) {
        if (local_name(rule) != "rule") xml_.fail(rule, "this constraint is not inside a <rule>", "put one around it");
        model_.constraints.push_back({formula(only_child(rule, "formula"), 0), xml_.line(rule)});
      }
    }
    return std::move(model_);
  }

 private:
  /// Other elements beside the tree hold settings of FeatureIDE's editor.
  void refuse_stray_rules() const {
    const auto is_rule = [](pugi::xml_node inner) { return local_name(inner) == "var" || local_name(inner) == "rule"; };
    const std::vector<pugi::xml_node> trees = child_elements(xml_.root(), "struct");
    if (trees.size() > 1) xml_.fail(trees[1], "the model has a second <struct>", "put all features into one tree");
    for (const pugi::xml_node section : child_elements(xml_.root())) {
      const std::string_view name = local_name(section);
      if (name != "constraints" && name != "struct" && !section.find_node(is_rule).empty())
        xml_.fail(section, fmt::format("<{}> holds a rule, but is no section of a model", name),
                  "put each <rule> into <constraints>");
    }
  }

  /// Without recursion, so that a tree of any depth is read.
  void read_tree(pugi::xml_node root) {
    std::vector<std::pair<pugi::xml_node, std::optional<std::size_t>>> pending{{root, std::nullopt}};
    while (!pending.empty()) {
      const auto [element, group] = pending.back();
      pending.pop_back();
      const std::string_view kind = local_name(element);
      if (kind != "and" && kind != "or" && kind != "alt" && kind != "feature") {
        xml_.fail(element, fmt::format("<{}> is not a feature", kind), "write <feature>, <and>, <or> or <alt>");
      }
      const FeatureId feature = declare_feature(model_, xml_.source(), xml_.attribute(element, "name"),
                                                xml_.line(element), xml_.flag(element, "abstract"));
      if (group) {
        model_.groups[*group].children.push_back(feature);
      } else {
        model_.root = feature;
      }
      const std::size_t first = pending.size();
      const std::vector<pugi::xml_node> children = meaningful_children(element);
      for (std::size_t at = 0; at < children.size(); ++at) {
        if (kind == "or" || kind == "alt") {
          if (at == 0)
            model_.groups.push_back({feature, {}, 1, kind == "or" ? children.size() : 1, xml_.line(element)});
        } else {
          add_solitary(feature, children[at], at == 0 ? pugi::xml_node() : children[at - 1]);
        }
        pending.emplace_back(children[at], model_.groups.size() - 1);
      }
      std::reverse(pending.begin() + static_cast<std::ptrdiff_t>(first), pending.end());
    }
  }

  /// Neighbours that are both mandatory, or both optional, share a group.
  void add_solitary(FeatureId parent, pugi::xml_node child, pugi::xml_node previous) {
    const bool mandatory = xml_.flag(child, "mandatory");
    if (previous.empty() || xml_.flag(previous, "mandatory") != mandatory) {
      model_.groups.push_back({.parent = parent, .line = xml_.line(child)});
    }
    model_.groups.back().least += mandatory ? 1 : 0;
    ++model_.groups.back().most;
  }

  Formula formula(pugi::xml_node element, std::size_t depth) {
    check_nesting(xml_.source(), xml_.tag(element), depth);
    const std::string_view kind = local_name(element);
    if (kind == "var") return Formula::of(Literal(variable(element), true));
    if (kind == "not") return Formula::negation(formula(only_child(element, "operand"), depth + 1));
    if (kind == "conj") return Formula::all(operands(element, depth, true));
    if (kind == "disj") return Formula::any(operands(element, depth, true));
    if (kind == "atmost1") return at_most_one(element, depth);
    if (kind != "imp" && kind != "eq") {
      xml_.fail(element, fmt::format("<{}> is not an operator", kind),
                "write <var>, <not>, <conj>, <disj>, <imp>, <eq> or <atmost1>");
    }
    Formula binary{.kind = kind == "imp" ? Formula::Kind::implication : Formula::Kind::equivalence,
                   .operands = operands(element, depth, false)};
    if (binary.operands.size() != 2) {
      xml_.fail(element, fmt::format("<{}> has {}", kind, counted(binary.operands.size(), "operand")), "give it two");
    }
    return binary;
  }

  /// FeatureIDE writes a long clause as a nest of binary operators, which `flatten` undoes.
  std::vector<Formula> operands(pugi::xml_node element, std::size_t depth, bool flatten) {
    std::vector<Formula> result;
    std::vector<pugi::xml_node> pending{element};
    while (!pending.empty()) {
      const pugi::xml_node next = pending.back();
      pending.pop_back();
      if (next == element || (flatten && local_name(next) == local_name(element))) {
        const std::vector<pugi::xml_node> children = meaningful_children(next);
        if (children.empty()) xml_.fail(next, fmt::format("<{}> has no operands", local_name(next)), "add them");
        pending.insert(pending.end(), children.rbegin(), children.rend());
      } else {
        result.push_back(formula(next, depth + 1));
      }
    }
    return result;
  }

  Formula at_most_one(pugi::xml_node element, std::size_t depth) {
    if (!element.find_node([](pugi::xml_node inner) { return local_name(inner) == "atmost1"; }).empty()) {
      xml_.fail(element, "<atmost1> cannot hold another <atmost1>", "state the inner one as a rule of its own");
    }
    return at_most(1, operands(element, depth, false));
  }

  /// Names may end in a space, so the blanks of an indented <var> are dropped only as a second try.
  FeatureId variable(pugi::xml_node element) {
    Token name = xml_.text(element);
    if (!model_.find(name.text)) name.text = trim(name.text);
    return feature_named(model_, xml_.source(), name);
  }

  pugi::xml_node only_child(pugi::xml_node element, std::string_view what) {
    const std::vector<pugi::xml_node> children = meaningful_children(element);
    if (children.size() == 1) return children.front();
    xml_.fail(children.empty() ? element : children[1],
              fmt::format("<{}> has {}", local_name(element), counted(children.size(), what)), "give it exactly one");
  }

  const XmlFile& xml_;
  FeatureModel model_;
};

void append_formula(pugi::xml_node parent, const FeatureModel& model, const Formula& formula) {
  static constexpr std::array tags{"var", "not", "conj", "disj", "imp", "eq"};  // in the order of the kinds
  pugi::xml_node element = parent.append_child(tags[static_cast<std::size_t>(formula.kind)]);
  if (formula.kind == Formula::Kind::feature) element.text() = model[formula.feature].name.c_str();
  for (const Formula& operand : formula.operands) append_formula(element, model, operand);
}

}  // namespace

FeatureModel parse_featureide_model(const XmlFile& xml) { return FeatureIdeReader(xml).read(); }

std::string featureide_model_xml(const FeatureModel& model) {
  const FeatureModel simple = with_simple_groups(with_root(model), true);
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("featureModel");
  std::vector<pugi::xml_node> open{root.append_child("struct")};  // by depth
  for (const TreeEntry& entry : walk_tree(simple)) {
    open.resize(entry.depth + 1);
    const GroupKind kind = entry.group == nullptr ? GroupKind::mandatory : kind_of(*entry.group);
    if (entry.opens_group())
      open.back().set_name(kind == GroupKind::alternative ? "alt" : kind == GroupKind::at_least_one ? "or" : "and");
    pugi::xml_node element = open.emplace_back(open.back().append_child("feature"));
    if (simple[entry.feature].abstract) element.append_attribute("abstract") = true;
    if (kind == GroupKind::mandatory) element.append_attribute("mandatory") = true;
    element.append_attribute("name") = simple[entry.feature].name.c_str();
  }
  pugi::xml_node constraints = root.append_child("constraints");
  for (const Constraint& constraint : simple.constraints)
    append_formula(constraints.append_child("rule"), simple, constraint.formula);
  return xml_text(document);
}

}  // namespace faultline::formats
