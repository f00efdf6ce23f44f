#include "report/source_excerpts.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::report {
namespace {

Record lines_around(const SourceText& source, const std::string& file,
                    std::span<const localization::Location> locations) {
  constexpr std::size_t context = 3;
  constexpr std::size_t longest_line = 400;
  const std::vector<std::string_view> lines = split_lines(source.text);
  std::set<std::size_t> shown;
  for (const localization::Location& location : locations) {
    if (location.place.file != file) continue;
    const std::size_t middle = location.place.line;
    for (std::size_t line = std::max(middle, context + 1) - context; line <= std::min(middle + context, lines.size());
         ++line)
      shown.insert(line);
  }
  Record numbered = Record::array();
  for (const std::size_t line : shown)
    numbered.push_back(Record::array({line, lines[line - 1].substr(0, longest_line)}));
  return numbered;
}

}  // namespace

Record source_excerpts(const std::filesystem::path& project, std::span<const localization::Location> locations) {
  Record excerpts = Record::array();
  std::set<std::string> done;
  for (const localization::Location& location : locations) {
    const std::string& file = location.place.file;
    if (!done.insert(file).second) continue;
    try {
      const Record lines = lines_around(read_text(project / file), file, locations);
      excerpts.push_back({{"file", file}, {"lines", lines}});
    } catch (const InputError&) {
      continue;  // as for a file that the build generates; its locations are still listed
    }
  }
  return excerpts;
}

}  // namespace faultline::report
