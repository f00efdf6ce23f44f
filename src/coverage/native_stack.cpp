#include "coverage/native_stack.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "process/process.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::coverage {
namespace {

/// Reads addr2line's "/src/store.c:212 (discriminator 1)". An unknown place is "??:0" or "store.c:?".
std::optional<Frame> read_native_frame(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (!text.starts_with('/') || colon == std::string_view::npos) return std::nullopt;
  Frame frame{text.substr(0, colon)};
  std::from_chars(text.data() + colon + 1, text.data() + text.size(), frame.line);
  return frame.line == 0 ? std::nullopt : std::optional(frame);
}

}  // namespace

EndingRecord parse_ending_record(const SourceText& source) {
  const std::vector<std::string_view> lines = split_lines(source.text);
  EndingRecord record;
  if (lines.empty() || std::from_chars(lines[0].begin(), lines[0].end(), record.signal).ec != std::errc{}) {
    throw InputError(Place{.file = source.name}, "the record of a test's stack is damaged");
  }
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const std::size_t space = line.find_first_not_of("0123456789abcdef");
    if (space != 0 && space != std::string_view::npos)
      record.places.emplace_back(line.substr(space + 1), line.substr(0, space));
  }
  return record;
}

std::vector<std::vector<Frame>> parse_addr2line(std::string_view text) {
  std::vector<std::vector<Frame>> frames;
  for (const std::string_view line : split_lines(text)) {
    if (line.starts_with("0x")) frames.emplace_back();
    if (const auto frame = read_native_frame(line); frame && !frames.empty()) frames.back().push_back(*frame);
  }
  return frames;
}

void EndingReader::look_up(const std::string& module, const std::set<std::string>& addresses) {
  process::Process process{.arguments = {"addr2line", "--addresses", "--inlines", "--exe", module},
                           .capture_result = true};
  for (const std::string& address : addresses) {
    process.arguments.push_back(address);
    frames_at_[{module, address}];
  }
  const process::ProcessOutcome outcome = process::run_process(process);
  if (!outcome.exited_with(0)) {
    throw InputError(Place{.file = module}, fmt::format("cannot find the lines of a stack: {}", trim(outcome.output)));
  }
  std::vector<std::vector<Frame>> frames = parse_addr2line(outcome.result);
  frames.resize(addresses.size());
  auto next = frames.begin();
  for (const std::string& address : addresses) frames_at_[{module, address}] = std::move(*next++);
}

Ending EndingReader::read_ending(const std::filesystem::path& path) {
  const EndingRecord record = parse_ending_record(read_text(path));
  std::map<std::string, std::set<std::string>> unknown;
  for (const CodePlace& place : record.places) {
    if (!frames_at_.contains(place)) unknown[place.first].insert(place.second);
  }
  for (const auto& [module, addresses] : unknown) look_up(module, addresses);
  Ending ending{record.signal};
  for (const CodePlace& place : record.places) std::ranges::copy(frames_at_[place], std::back_inserter(ending.frames));
  return ending;
}

std::vector<Ending> EndingReader::read(const std::filesystem::path& folder) {
  std::set<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder, no_folder)) {
    if (entry.path().stem() == "ending") files.emplace(entry.last_write_time(), entry.path());
  }
  std::vector<Ending> endings;
  for (const auto& [time, path] : files) {
    try {
      endings.push_back(read_ending(path));
    } catch (const InputError& error) {
      warn_(error.notice());
    }
  }
  return endings;
}

}  // namespace faultline::coverage
