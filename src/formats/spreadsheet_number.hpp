#pragma once

#include <optional>
#include <string_view>

#include "formats/scanner.hpp"

namespace faultline::formats {

/// The value of a text that is one finite number as C writes it.
std::optional<double> plain_number(std::string_view text);

/// A number as people and spreadsheets write it, with a decimal point or comma, grouped thousands or a percent sign.
/// Throws InputError for other text and for "1,234", which has two readings. So has "1.234" in a file where
/// `decimal_comma_likely`.
double spreadsheet_number(const SourceText& source, const Token& token, bool decimal_comma_likely);

}  // namespace faultline::formats
