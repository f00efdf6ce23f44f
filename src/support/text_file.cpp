#include "support/text_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "support/error.hpp"

namespace faultline {

std::string read_bytes(const std::filesystem::path& path, std::size_t limit) {
  std::error_code unknown_size;  // as for a pipe
  const std::size_t size = std::filesystem::file_size(path, unknown_size);
  const bool too_large = !unknown_size && size > limit;

  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1U << 16U> block{};
  while (file && !too_large && bytes.size() <= limit) {
    file.read(block.data(), block.size());
    bytes.append(block.data(), file.gcount());
  }
  if (too_large || bytes.size() > limit) {
    throw InputError({.file = path.string()}, fmt::format("the file is larger than the limit of {} MiB", limit >> 20U),
                     "check that this is the file you meant");
  }
  if (!file.eof()) {
    throw InputError(fmt::format("cannot read '{}': {}", path.string(), std::strerror(errno)), "check the path");
  }
  return bytes;
}

SourceText read_text(const std::filesystem::path& path, std::size_t limit) {
  SourceText source{path.string(), read_bytes(path, limit)};
  std::string& text = source.text;
  if (text.find('\0') != std::string::npos) {
    throw InputError({.file = source.name}, "the file is not UTF-8 text", "save it as UTF-8");
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::size_t kept = 0;
  for (std::size_t at = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
  return source;
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  namespace fs = std::filesystem;
  std::error_code error;
  // Renaming would replace a link, or a device such as /dev/stdout, instead of writing to it.
  const fs::file_status status = fs::symlink_status(path, error);
  const bool direct = fs::exists(status) && !fs::is_regular_file(status);
  const fs::path draft = direct ? path : fs::path(fmt::format("{}.{}.part", path.string(), getpid()));

  std::ofstream file(draft, std::ios::binary);
  file.write(content.data(), static_cast<std::streamsize>(content.size()));
  file.close();
  error.assign(file ? 0 : errno, std::generic_category());
  if (!error && !direct) fs::rename(draft, path, error);
  if (!error) return;

  const std::string message = fmt::format("cannot write '{}': {}", path.string(), error.message());
  const bool disk_full = error == std::errc::no_space_on_device;
  if (!direct) fs::remove(draft, error);
  if (disk_full) throw UnfinishedError(message, "free some space and run the command again");
  throw InputError(message, "choose a file in a folder that exists and that you may write to");
}

}  // namespace faultline
