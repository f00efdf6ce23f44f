#include "formats/spreadsheet_number.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "support/wording.hpp"

namespace faultline::formats {
namespace {

/// Is this one to three digits, and then groups of three that each follow the mark?
bool groups_thousands(std::string_view text, char mark) {
  if (text.starts_with('-')) text.remove_prefix(1);
  if (text.size() < 5 || text.size() % 4 == 0 || text.front() == '0') return false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if ((text.size() - at) % 4 == 0 ? text[at] != mark : text[at] < '0' || text[at] > '9') return false;
  }
  return true;
}

std::string with_ascii_signs(std::string_view typed) {
  std::string text(trim(typed));
  for (const auto& [sign, ascii] :
       {std::pair<std::string_view, char>{"\u00A0", ' '}, {"\u202F", ' '}, {"\u2019", '\''}, {"\u2212", '-'}}) {
    for (std::size_t at = text.find(sign); at != std::string::npos; at = text.find(sign, at)) {
      text.replace(at, sign.size(), 1, ascii);
    }
  }
  return std::string(trim(text));
}

}  // namespace

std::optional<double> plain_number(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

double spreadsheet_number(const SourceText& source, const Token& token, bool decimal_comma_likely) {
  constexpr std::size_t longest_number = 400;
  if (trim(token.text).empty()) fail_at(source, token, "a number is missing", "fill it in");
  if (token.text.size() > longest_number) fail_at(source, token, "this is too long for a number");
  std::string text = with_ascii_signs(token.text);
  const bool percent = text.ends_with('%');
  if (percent) text = std::string(trim(std::string_view(text).substr(0, text.size() - 1)));
  if (text.starts_with('+')) text.erase(0, 1);

  for (const char mark : {',', '.', ' ', '\''}) {
    const std::size_t last_group = text.rfind(mark);
    if (last_group == std::string::npos) continue;
    const std::size_t fraction = std::min(text.find_first_of(",.", last_group + 1), text.size());
    if (!groups_thousands(std::string_view(text).substr(0, fraction), mark)) continue;
    const bool may_be_decimal =
        (mark == ',' || mark == '.') && fraction == text.size() && text.find(mark) == last_group;
    if (may_be_decimal && (mark == ',' || decimal_comma_likely)) {
      fail_at(source, token, fmt::format("'{}' may have a decimal mark or a thousands separator", token.text),
              "write thousands without a separator, or add a fourth decimal");
    }
    if (!may_be_decimal) std::erase(text, mark);
  }
  std::ranges::replace(text, ',', '.');
  const std::optional<double> value = plain_number(text);
  if (!value) fail_at(source, token, fmt::format("'{}' is not a number", token.text), "write one such as 12 or 0.5");
  return percent ? *value / 100 : *value;
}

}  // namespace faultline::formats
