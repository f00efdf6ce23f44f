#include "formats/spectra/origin_marks.hpp"

#include <filesystem>
#include <iomanip>
#include <sstream>

#include "support/wording.hpp"

namespace faultline::formats {

std::vector<OriginMark> read_origin_marks(const SourceText& source, const Warn& warn) {
  constexpr std::string_view opening = "//#line";
  std::vector<OriginMark> marks;
  std::size_t number = 0;
  for (const std::string_view line : split_lines(source.text)) {
    ++number;
    if (!trim(line).starts_with(opening)) continue;
    const std::string_view rest = trim(trim(line).substr(opening.size()));
    OriginMark& mark = marks.emplace_back(OriginMark{.first_line = number + 1});
    if (rest == "generated") continue;
    std::istringstream words{std::string(rest)};
    if (words >> mark.line >> std::quoted(mark.file)) {
      words >> mark.feature;
      mark.file = std::filesystem::path(mark.file).lexically_normal().string();
    } else {
      warn({"cannot read this origin mark",
            "write //#line NUMBER \"FILE\" FEATURE, or //#line generated",
            {.file = source.name, .line = number, .excerpt = std::string(line)}});
    }
  }
  return marks;
}

}  // namespace faultline::formats
