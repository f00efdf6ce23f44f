#include "formats/fts/fts_drawing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/fts/fts_builder.hpp"

namespace faultline::formats {
namespace {

/// Above this, layers take minutes and labels hide the lines. Each line keeps its text as a tooltip.
constexpr std::size_t most_labelled_transitions = 200;

constexpr std::string_view tested_style = R"(color="#1f6fb2", fontcolor="#1f6fb2")";
constexpr std::string_view untested_style = R"(color="#c0392b", fontcolor="#c0392b", style=dashed)";

/// Graphviz gives a meaning to backslashes and to entities inside quotes.
std::string dot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char character : text) {
    if (character == '"' || character == '\\') quoted += '\\';
    quoted += character == '\n' ? "\\n" : character == '&' ? "&amp;" : std::string(1, character);
  }
  return quoted + '"';
}

std::string transition_label(const FeatureModel& model, const TransitionSystem& system, const Transition& transition) {
  std::string label = transition.action ? system[*transition.action] : "ε";
  if (transition.guard != Formula::constant(true)) label += "\n[" + guard_text(model, transition.guard) + ']';
  return transition.action ? label + fmt::format("\nrisk {:g}", transition.risk) : label;
}

}  // namespace

std::string fts_dot(const FeatureModel& model, const TransitionSystem& system,
                    const std::optional<DrawnCoverage>& covered) {
  const bool labelled = system.transitions.size() <= most_labelled_transitions;
  const auto style = [&](const Bits DrawnCoverage::*parts, std::size_t index) {
    return covered ? fmt::format(", {}", ((*covered).*parts).test(index) ? tested_style : untested_style) : "";
  };
  std::string dot = "digraph fts {\n";
  dot += labelled ? "  rankdir=LR;\n" : "  layout=sfdp; overlap=scale; outputorder=edgesfirst;\n";
  dot += fmt::format("  label=\"Wider lines have more risk.{}\";\n",
                     covered ? " Solid blue is tested, dashed red is not." : "");
  dot += "  fontname=Helvetica; node [fontname=Helvetica]; edge [fontname=Helvetica, fontsize=11];\n";
  dot += fmt::format("  start [shape=point];\n  start -> s{};\n", index_of(system.start));
  for (std::size_t state = 0; state < system.states.size(); ++state) {
    dot += fmt::format("  s{} [label={}{}];\n", state, dot_string(system.states[state]),
                       style(&DrawnCoverage::states, state));
  }
  double lowest = largest_risk;
  double highest = 0;
  for (const Transition& transition : system.transitions) {
    lowest = std::min(lowest, transition.risk);
    highest = std::max(highest, transition.risk);
  }
  for (std::size_t index = 0; index < system.transitions.size(); ++index) {
    const Transition& transition = system.transitions[index];
    const double width = highest > lowest ? 1 + 4 * (transition.risk - lowest) / (highest - lowest) : 1;
    dot += fmt::format("  s{} -> s{} [{}={}, penwidth={:.2f}{}];\n", index_of(transition.source),
                       index_of(transition.target), labelled ? "label" : "tooltip",
                       dot_string(transition_label(model, system, transition)), width,
                       style(&DrawnCoverage::transitions, index));
  }
  return dot + "}\n";
}

}  // namespace faultline::formats
