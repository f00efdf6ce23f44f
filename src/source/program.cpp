#include "source/program.hpp"

#include <algorithm>

#include "model/distinct.hpp"
#include "source/linkage.hpp"

namespace faultline::source {
namespace {

/// With a dot for each "::" and "$".
std::string dotted(std::string_view name) {
  std::string text;
  for (const char letter : name) {
    if (letter != ':' && letter != '$') {
      text += letter;
    } else if (!text.ends_with('.')) {
      text += '.';
    }
  }
  return text;
}

}  // namespace

Program::Program(std::span<const ParsedSource> sources) : linkage_(std::make_shared<const Linkage>(sources)) {}

const std::vector<std::string>& Program::files() const { return linkage_->files; }

std::optional<std::uint32_t> Program::find_file(std::string_view name) const {
  auto found = std::ranges::find(files(), name);
  if (found == files().end()) {
    const std::optional<std::string> similar = linkage_->file_index.find(name);
    if (!similar) return std::nullopt;
    found = std::ranges::find(files(), *similar);
  }
  return static_cast<std::uint32_t>(found - files().begin());
}

const std::vector<SourceLine>& Program::lines() const { return linkage_->lines; }

std::optional<LineId> Program::find_line(SourceLine line) const {
  const auto found = std::ranges::lower_bound(lines(), line);
  if (found == lines().end() || *found != line) return std::nullopt;
  return static_cast<LineId>(found - lines().begin());
}

std::optional<LineId> Program::find_line(std::string_view file, std::size_t line) const {
  const std::optional<std::uint32_t> number = find_file(file);
  return number ? find_line({*number, static_cast<std::uint32_t>(line)}) : std::nullopt;
}

std::size_t Program::function_count() const { return linkage_->definitions.size(); }

const Function& Program::function(FunctionId id) const { return linkage_->definitions[id].body->function; }

SourceLine Program::start_of(FunctionId id) const { return linkage_->place(id, linkage_->definitions[id].body->first); }

SourceLine Program::end_of(FunctionId id) const { return linkage_->place(id, linkage_->definitions[id].body->last); }

std::vector<LineId> Program::lines_of(FunctionId id) const {
  std::vector<LineId> found;
  for (const NodeLine& mark : linkage_->definitions[id].body->marks) found.push_back(linkage_->line_id(id, mark.line));
  sort_distinct(found);
  return found;
}

std::optional<FunctionId> Program::function_at(SourceLine line) const {
  const auto& starts = linkage_->starts;
  auto start = std::make_reverse_iterator(std::ranges::upper_bound(starts, std::pair(line, no_index)));
  for (; start != starts.rend() && start->first.file == line.file; ++start) {
    if (line <= end_of(start->second)) return start->second;
  }
  return std::nullopt;
}

std::vector<FunctionId> Program::find_functions(std::string_view name) const {
  const std::string wanted = '.' + dotted(name);
  std::vector<FunctionId> found = linkage_->symbols->functions_named(wanted.substr(wanted.rfind('.') + 1));
  std::erase_if(found, [&](FunctionId id) {
    return !('.' + dotted(function(id).scope) + '.' + function(id).name).ends_with(wanted);
  });
  return found;
}

std::span<const FunctionId> Program::callees(FunctionId id) const { return linkage_->links[id].callees; }

std::vector<Reach> Program::reach(std::span<const FunctionId> roots) const {
  std::vector<Reach> reached;
  std::vector<bool> seen(function_count());
  const auto add = [&](std::span<const FunctionId> ids, std::uint32_t depth) {
    for (const FunctionId id : ids) {
      if (!seen[id]) reached.push_back({id, depth});
      seen[id] = true;
    }
  };
  add(roots, 0);
  for (std::size_t done = 0; done < reached.size();) {
    const auto [id, depth] = reached[done++];
    add(linkage_->links[id].callees, depth + 1);
    add(linkage_->links[id].variables, depth + 1);
  }
  return reached;
}

}  // namespace faultline::source
