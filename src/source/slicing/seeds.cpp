#include "source/slicing/seeds.hpp"

#include <algorithm>

#include "model/distinct.hpp"
#include "source/library_effects.hpp"
#include "source/linkage.hpp"

namespace faultline::source {
namespace {

std::vector<LineId> in_order(std::vector<LineId> lines) {
  sort_distinct(lines);
  return lines;
}

bool asserts(const Body& body) {
  return std::ranges::any_of(body.calls, [](const Call& call) { return is_assertion(call.name); });
}

}  // namespace

std::vector<LineId> assertions_of(const Program& program, const SourceTest& test) {
  const Linkage& linkage = program.linkage();
  const std::uint32_t file = program.start_of(test.function).file;
  const auto is_helper = [&](FunctionId id) {
    return program.start_of(id).file == file && asserts(*linkage.definitions[id].body);
  };
  const std::vector<Call>& calls = linkage.definitions[test.function].body->calls;
  std::vector<LineId> lines;
  for (std::size_t at = 0; at < calls.size(); ++at) {
    const bool calls_helper =
        std::ranges::any_of(linkage.callee_sets[linkage.links[test.function].calls[at]], is_helper);
    if (is_assertion(calls[at].name) || calls_helper) lines.push_back(linkage.line_id(test.function, calls[at].line));
    for (const FunctionId callee : linkage.callee_sets[linkage.links[test.function].calls[at]]) {
      if (!is_helper(callee)) continue;
      for (const Call& inner : linkage.definitions[callee].body->calls) {
        if (is_assertion(inner.name)) lines.push_back(linkage.line_id(callee, inner.line));
      }
    }
  }
  return lines.empty() ? program.lines_of(test.function) : in_order(std::move(lines));
}

std::vector<LineId> assertions_of(const Program& program, std::span<const SourceTest> tests, std::string_view test) {
  const std::optional<SourceTest> found = find_test(program, tests, test);
  return found ? assertions_of(program, *found) : std::vector<LineId>();
}

std::vector<LineId> uses_of(const Program& program, std::string_view name) {
  const Linkage& linkage = program.linkage();
  std::vector<LineId> lines;
  for (FunctionId id = 0; id < program.function_count(); ++id) {
    const Body& body = *linkage.definitions[id].body;
    if (body.function.kind == Function::Kind::initializer && body.function.name == name) continue;
    const auto add = [&](const auto& uses) {
      for (const auto& use : uses) {
        if (use.name != name) continue;
        if (const std::optional<LineId> line = program.find_line(linkage.place(id, use.line))) lines.push_back(*line);
      }
    };
    add(body.calls);
    add(body.accesses);
  }
  return in_order(std::move(lines));
}

std::vector<LineId> definitions_of(const Program& program, std::string_view name) {
  const Linkage& linkage = program.linkage();
  std::vector<LineId> lines;
  for (const Symbols::Ids* ids : {&linkage.symbols->functions_named(name), &linkage.symbols->variables_named(name)}) {
    for (const FunctionId id : *ids) lines.push_back(linkage.line_id(id, linkage.definitions[id].body->named));
  }
  return in_order(std::move(lines));
}

}  // namespace faultline::source
