#include "support/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace faultline {
namespace {

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

std::size_t display_width(std::string_view text) { return std::ranges::count_if(text, starts_character); }

std::string heading(const Place& place) {
  if (place.file.empty()) return "faultline";
  if (place.line == 0) return place.file;
  if (place.column == 0) return fmt::format("{}:{}", place.file, place.line);
  return fmt::format("{}:{}:{}", place.file, place.line, place.column);
}

/// The line and the caret under it. Generated files have very long lines, so only the part near the caret is shown.
std::string quote(const Place& place) {
  constexpr std::size_t context = 80;
  const std::size_t at = std::min(place.column == 0 ? 0 : place.column - 1, place.excerpt.size());
  std::size_t from = at > context ? at - context : 0;
  while (from < at && !starts_character(place.excerpt[from])) ++from;
  std::size_t to = std::min(at + context, place.excerpt.size());
  while (to < place.excerpt.size() && !starts_character(place.excerpt[to])) ++to;

  std::string shown = place.excerpt.substr(from, to - from);
  const auto is_control = [](char byte) { return static_cast<unsigned char>(byte) < ' '; };
  std::ranges::replace_if(shown, is_control, ' ');
  std::string line = fmt::format("{:>5} | {}\n{:>5} | ", place.line, shown, "");
  if (place.column == 0) return line;
  const std::size_t width = std::max<std::size_t>(1, display_width(shown.substr(at - from, place.length)));
  return line + std::string(display_width(shown.substr(0, at - from)), ' ') + '^' + std::string(width - 1, '~') + ' ';
}

}  // namespace

std::string render(const Notice& notice, std::string_view severity) {
  std::string text = fmt::format("{}: {}: {}\n", heading(notice.place), severity, notice.message);
  text += notice.place.excerpt.empty() ? "  " : quote(notice.place);
  text += notice.fix;
  text.erase(text.find_last_not_of(" \n") + 1);
  return text;
}

Error::Error(Notice notice) : std::runtime_error(render(notice)), notice_(std::move(notice)) {}

InputError::InputError(std::string message, std::string fix) : Error({std::move(message), std::move(fix), {}}) {}

InputError::InputError(Place place, std::string message, std::string fix)
    : Error({std::move(message), std::move(fix), std::move(place)}) {}

UnfinishedError::UnfinishedError(std::string message, std::string fix)
    : Error({std::move(message), std::move(fix), {}}) {}

}  // namespace faultline
