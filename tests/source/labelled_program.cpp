#include "source/labelled_program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "support/wording.hpp"

namespace faultline::testing {

using namespace source;
namespace {

Program parse_all(const std::vector<SourceText>& texts, std::vector<Notice>& warnings) {
  SourceParser parser([&warnings](const Notice& warning) { warnings.push_back(warning); });
  std::vector<ParsedSource> sources;
  sources.reserve(texts.size());
  for (const SourceText& text : texts) sources.push_back(parser.parse(text));
  return Program(sources);
}

}  // namespace

LabelledProgram::LabelledProgram(const std::vector<SourceText>& texts) : program_(parse_all(texts, warnings_)) {
  for (const SourceText& text : texts) {
    const std::vector<std::string_view> lines = split_lines(text.text);
    for (std::size_t at = 0; at < lines.size(); ++at) {
      const std::size_t comment = lines[at].find("// @");
      if (comment == std::string_view::npos) continue;
      const std::string label(lines[at].substr(comment + 4));
      const std::optional<LineId> id = program_.find_line(text.name, at + 1);
      if (!id) throw std::logic_error("no code was found at @" + label);
      labels_.emplace_back(label, *id);
    }
  }
}

LineId LabelledProgram::line(const std::string& label) const {
  for (const auto& [known, id] : labels_) {
    if (known == label) return id;
  }
  throw std::logic_error("no label @" + label);
}

std::string LabelledProgram::labels(const std::vector<LineId>& lines) const {
  std::vector<std::string> found;
  for (const auto& [label, id] : labels_) {
    if (std::ranges::find(lines, id) != lines.end()) found.push_back(label);
  }
  return fmt::format("{}", fmt::join(found, " "));
}

std::string LabelledProgram::slice(const std::string& label, SliceDirection direction) const {
  const std::vector<std::size_t> lines = Slicer(program_).slice(std::vector{line(label)}, direction).indexes();
  return labels({lines.begin(), lines.end()});
}

std::string LabelledProgram::callees(const std::string& function) const {
  std::vector<std::string> names;
  for (const FunctionId id : program_.callees(program_.find_functions(function).at(0))) {
    const Function& callee = program_.function(id);
    names.push_back(callee.owner.empty() ? callee.name : callee.owner + '.' + callee.name);
  }
  std::ranges::sort(names);
  return fmt::format("{}", fmt::join(names, " "));
}

}  // namespace faultline::testing
