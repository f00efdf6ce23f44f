#include "toolchain/error_lines.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <set>
#include "support/wording.hpp"

namespace faultline::toolchain {
namespace {

constexpr std::size_t longest_line = 600;
constexpr std::size_t most_lines = 300;
constexpr std::size_t most_errors = 3000;
constexpr std::size_t last_lines = 40;

std::string tidy(std::string_view raw, std::span<const std::string> prefixes) {
  std::string line;
  raw = raw.substr(0, 8 * longest_line);
  while (!raw.empty()) {
    const auto prefix = std::ranges::find_if(prefixes, [&](const std::string& each) { return raw.starts_with(each); });
    if (prefix != prefixes.end()) {
      raw.remove_prefix(prefix->size());
    } else if (raw.starts_with("\x1b[")) {
      raw.remove_prefix(std::min(raw.find_first_not_of("0123456789;", 2), raw.size() - 1) + 1);
    } else {
      line += static_cast<unsigned char>(raw[0]) < ' ' ? ' ' : raw[0];
      raw.remove_prefix(1);
    }
  }
  line.resize(std::min(line.find_last_not_of(' ') + 1, longest_line));
  return line;
}

bool looks_like_an_error(std::string_view line) {
  static constexpr std::array marks{"error",     "fail",  "undefined ", "multiple def", "assert",   "panic",
                                    "exception", "fatal", "summary:",   "killed",       "no space", "exhausted"};
  const std::string lower = lower_case(line.substr(0, longest_line));
  return std::ranges::any_of(marks, [&](const char* mark) { return lower.find(mark) != std::string::npos; });
}

bool is_error_of_a_tool(std::string_view line) {
  static constexpr std::array marks{": error", ": fatal error", "undefined ", "multiple def", "duplicate sym"};
  line = line.substr(0, 8 * longest_line);
  return std::ranges::any_of(marks, [&](const char* mark) { return line.find(mark) != std::string_view::npos; });
}

}  // namespace

std::string error_lines(std::string_view output, std::span<const std::filesystem::path> folders) {
  std::vector<std::string> prefixes;
  for (const std::filesystem::path& folder : folders) {
    if (folder.has_relative_path()) prefixes.push_back((folder / "").string());
  }
  std::ranges::sort(prefixes, std::greater(), &std::string::size);

  const std::vector<std::string_view> lines = split_lines(output);
  std::string kept;
  std::size_t count = 0;
  std::set<std::string> errors;
  std::size_t keep_until = lines.size() <= most_lines ? lines.size() : 0;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const bool room = count + last_lines < most_lines;
    const bool near = looks_like_an_error(lines[at]) || (at + 1 < lines.size() && looks_like_an_error(lines[at + 1]));
    if (room && near) keep_until = std::max(keep_until, at + 4);
    // An error that was dropped would count as one that this configuration does not have.
    const bool is_new_error =
        count < most_errors && is_error_of_a_tool(lines[at]) && errors.insert(tidy(lines[at], prefixes)).second;
    if (count < most_errors && lines[at].starts_with("error"))
      keep_until = std::max(keep_until, at + 2);  // rustc gives the place on the next line
    if (!is_new_error && at >= keep_until && at + last_lines < lines.size()) continue;
    kept += tidy(lines[at], prefixes) + '\n';
    ++count;
  }
  return kept;
}

}  // namespace faultline::toolchain
