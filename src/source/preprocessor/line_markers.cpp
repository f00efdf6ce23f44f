#include "source/preprocessor/line_markers.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "support/wording.hpp"

namespace faultline::source {
namespace {

std::optional<std::uint32_t> add_file(MappedText& mapped, const LineMarker& marker, const RenameFile& rename) {
  if (marker.system || marker.file.starts_with('<')) return std::nullopt;
  const std::optional<std::string> name = rename ? rename(marker.file) : marker.file;
  if (!name) return std::nullopt;
  mapped.files.push_back(*name);
  return static_cast<std::uint32_t>(mapped.files.size() - 1);
}

}  // namespace

std::optional<LineMarker> read_marker(std::string_view text) {
  text = trim(text.substr(text.starts_with("#line") ? 5 : 1));
  LineMarker marker;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), marker.line);
  std::size_t at = text.find('"');
  if (error != std::errc() || at == std::string_view::npos) return std::nullopt;
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    marker.file += text[at];
  }
  marker.system = text.find('3', at) != std::string_view::npos;
  return marker;
}

SourceLine MappedText::origin(std::size_t line) const {
  if (origins.empty()) return {0, static_cast<std::uint32_t>(line)};
  return origins[std::min(line, origins.size()) - 1];
}

MappedText follow_line_markers(std::string_view output, const RenameFile& rename) {
  MappedText mapped{.files = {""}};
  // A file's first marker decides: later ones also carry the system flag, around each use of a macro like NULL.
  std::unordered_map<std::string, std::optional<std::uint32_t>> known;
  std::optional<std::uint32_t> file = 0;
  std::uint32_t line = 0;
  for (std::size_t at = 0; at < output.size();) {
    const std::size_t end = std::min(output.find('\n', at), output.size());
    const std::string_view text = output.substr(at, end - at);
    at = end + 1;
    ++line;
    if (!text.starts_with('#')) {
      if (!file || trim(text).empty()) continue;
      mapped.text.append(text).push_back('\n');
      mapped.origins.push_back({*file, line});
    } else if (const std::optional<LineMarker> marker = read_marker(text)) {
      const auto [entry, is_new] = known.try_emplace(marker->file);
      if (is_new) entry->second = add_file(mapped, *marker, rename);
      file = entry->second;
      line = marker->line - 1;
    }
  }
  return mapped;
}

}  // namespace faultline::source
