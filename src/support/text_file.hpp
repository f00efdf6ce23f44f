#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "support/place.hpp"

namespace faultline {

/// Larger files are refused unread, unless a reader states another limit.
inline constexpr std::size_t largest_text_file = std::size_t{256} << 20U;

/// The bytes of a file. Throws InputError if it cannot be read or is larger than `limit`.
std::string read_bytes(const std::filesystem::path& path, std::size_t limit = largest_text_file);

/// A UTF-8 file, without its byte-order mark and with "\n" for every line end.
SourceText read_text(const std::filesystem::path& path, std::size_t limit = largest_text_file);

/// Replaces the file in one step, so that a failure leaves the old one whole.
void write_file(const std::filesystem::path& path, std::string_view content);

}  // namespace faultline
