#include "source/linkage.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include "model/distinct.hpp"

namespace faultline::source {
namespace {

void number_files(Linkage& linkage) {
  std::unordered_map<std::string_view, std::uint32_t> numbers;
  for (const ParsedSource& source : linkage.sources) {
    std::vector<std::uint32_t>& ids = linkage.file_ids.emplace_back();
    for (const std::string& file : source.unit->files) {
      const std::string& name = file.empty() ? source.name : file;
      const auto [entry, is_new] = numbers.try_emplace(name, linkage.files.size());
      if (is_new) linkage.files.push_back(name);
      ids.push_back(entry->second);
    }
  }
}

/// What a header defines comes with every source that includes it, and counts once.
void collect_definitions(Linkage& linkage) {
  std::map<std::tuple<SourceLine, std::uint64_t, std::string_view>, std::size_t> known;
  for (std::uint32_t source = 0; source < linkage.sources.size(); ++source) {
    const Unit& unit = *linkage.sources[source].unit;
    for (const Body& body : unit.bodies) {
      const SourceLine place{linkage.file_ids[source][body.named.file], body.named.line};
      const auto [entry, is_new] =
          known.try_emplace({place, body.function.fingerprint, body.function.name}, linkage.definitions.size());
      if (is_new) linkage.definitions.push_back({&body, unit.language});
      linkage.definitions[entry->second].sources.push_back(source);
    }
  }
}

void collect_lines(Linkage& linkage) {
  std::vector<SourceLine>& lines = linkage.lines;
  for (FunctionId id = 0; id < linkage.definitions.size(); ++id) {
    linkage.starts.emplace_back(linkage.place(id, linkage.definitions[id].body->first), id);
    for (const Mark& mark : linkage.definitions[id].body->marks) {
      const SourceLine line = linkage.place(id, mark.line);
      if (lines.empty() || lines.back() != line) lines.push_back(line);
    }
  }
  std::ranges::sort(linkage.starts);
  sort_distinct(lines);
}

}  // namespace

Linkage::Linkage(std::span<const ParsedSource> parsed) {
  for (const ParsedSource& source : parsed) {
    if (source.unit) sources.push_back(source);
  }
  number_files(*this);
  for (const std::string& file : files) file_index.add(file);
  collect_definitions(*this);
  collect_lines(*this);
  symbols = std::make_unique<const Symbols>(sources, definitions);
  resolve_names(*this);
}

LineId Linkage::line_id(FunctionId id, SourceLine line) const {
  return static_cast<LineId>(std::ranges::lower_bound(lines, place(id, line)) - lines.begin());
}

}  // namespace faultline::source
