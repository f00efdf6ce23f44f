#include "formats/fts/fts_xml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "formats/spreadsheet_number.hpp"
#include "formats/xml_file.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

/// In the grammar of VIBeS && and || have the same precedence and group from the left.
constexpr auto vibes_operators =
    std::to_array<BinaryOperator>({{"&&", Formula::Kind::conjunction, 0}, {"||", Formula::Kind::disjunction, 0}});

Formula read_fexpression(const XmlFile& xml, pugi::xml_node element, const FindFeature& find_feature) {
  if (trim(element.attribute("fexpression").value()).empty()) return Formula::constant(true);
  const Token attribute = xml.attribute(element, "fexpression");
  const SourceText expression{xml.source().name, attribute.text};
  try {
    Scanner scanner(expression, {.free_form = true});
    Formula guard = parse_guard(scanner, {"!", vibes_operators}, find_feature);
    if (!scanner.at_end()) scanner.fail_expected("an operator", "VIBeS has !, && and ||");
    return guard;
  } catch (const InputError& error) {
    // Each character that was an entity, such as &amp;, moves the caret further along the file's line.
    const Notice& inner = error.notice();
    const std::string& raw = xml.source().text;
    std::size_t offset = attribute.offset;
    for (std::size_t column = 1; column < inner.place.column; ++column) {
      offset = raw[offset] == '&' && raw.find(';', offset) < offset + 6 ? raw.find(';', offset) + 1 : offset + 1;
    }
    fail_at(xml.source(), {.offset = offset, .length = inner.place.length}, inner.message, inner.fix);
  }
}

double read_risk_attributes(const XmlFile& xml, pugi::xml_node element) {
  const auto field = [&](const char* name) -> std::optional<RiskFields::Field> {
    if (element.attribute(name).empty()) return std::nullopt;
    const Token token = xml.attribute(element, name);
    return RiskFields::Field{token, spreadsheet_number(xml.source(), token, false)};
  };
  return RiskFields{field("risk"), field("probability"), field("impact")}.value(xml.source());
}

/// A mistyped element or attribute would silently lose a transition, its guard or its risk.
void check_transition_names(const XmlFile& xml, pugi::xml_node element) {
  static const std::vector<std::string> known{"target",      "action", "fexpression", "risk",
                                              "probability", "impact", "source",      "proba"};
  if (local_name(element) != "transition") xml.fail(element, "a state holds only transitions", "write <transition>");
  for (const pugi::xml_attribute attribute : element.attributes()) {
    if (std::ranges::count(known, attribute.name()) > 0) continue;
    const std::string fix = did_you_mean(attribute.name(), known);
    if (!fix.empty()) xml.fail(element, fmt::format("unknown attribute '{}'", attribute.name()), fix);
  }
}

}  // namespace

TransitionSystem parse_fts_xml(SourceText source, const FindFeature& find_feature, const Warn& warn) {
  const XmlFile xml(std::move(source));
  if (local_name(xml.root()) != "fts" && local_name(xml.root()) != "ts") {
    xml.fail(xml.root(), fmt::format("<{}> is not a transition system", local_name(xml.root())),
             "its root element is <fts> or <ts>");
  }
  if (child_elements(xml.root(), "start").empty())
    xml.fail(xml.root(), "the system has no start state", "add <start>STATE</start>");
  Token start = xml.text(xml.child(xml.root(), "start"));
  start.text = trim(start.text);

  std::vector<pugi::xml_node> states = child_elements(xml.root(), "state");
  for (const pugi::xml_node wrapper : child_elements(xml.root(), "states"))
    std::ranges::copy(child_elements(wrapper), std::back_inserter(states));
  FtsBuilder builder(xml.source(), warn);
  for (const pugi::xml_node state : states) builder.state(xml.attribute(state, "id").text);
  for (const pugi::xml_node state : states) {
    const StateId from = builder.state(state.attribute("id").value());
    for (const pugi::xml_node element : child_elements(state)) {
      check_transition_names(xml, element);
      builder.add({from, builder.known_state(xml.attribute(element, "target")),
                   builder.action(element.attribute("action").value()), read_fexpression(xml, element, find_feature),
                   read_risk_attributes(xml, element)},
                  xml.tag(element));
    }
  }
  return std::move(builder).finish(start);
}

std::string fts_xml(const FeatureModel& model, const TransitionSystem& system) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("fts");
  root.append_child("start").text() = system[system.start].c_str();
  pugi::xml_node wrapper = root.append_child("states");
  std::vector<pugi::xml_node> states;
  for (const std::string& name : system.states)
    states.emplace_back(wrapper.append_child("state")).append_attribute("id") = name.c_str();
  for (const Transition& transition : system.transitions) {
    pugi::xml_node element = states[index_of(transition.source)].append_child("transition");
    if (transition.action) element.append_attribute("action") = system[*transition.action].c_str();
    if (transition.guard != Formula::constant(true))
      element.append_attribute("fexpression") = guard_text(model, transition.guard).c_str();
    if (transition.risk != 1) element.append_attribute("risk") = fmt::format("{}", transition.risk).c_str();
    element.append_attribute("target") = system[transition.target].c_str();
  }
  return xml_text(document);
}

}  // namespace faultline::formats
