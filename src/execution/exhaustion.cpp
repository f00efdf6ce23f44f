#include "execution/exhaustion.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline {
namespace {

constexpr std::string_view no_space = "No space left on device";
constexpr std::uintmax_t hardly_any_room = std::uintmax_t{1} << 20U;
constexpr std::uintmax_t little_room = std::uintmax_t{1} << 30U;

bool tells_of_exhaustion(std::string_view line) {
  static constexpr auto marks = std::to_array<std::string_view>({
      no_space,
      "Disk quota exceeded",
      "Killed signal terminated program",          // GCC
      "terminated with signal 9 ",                 // its linker
      "unable to execute command: Killed",         // Clang
      "(signal: 9, SIGKILL",                       // Cargo
      "] Killed",                                  // Make
      "] Error 137",                               // Make, with a shell between
      "memory exhausted",                          // GCC and binutils
      ": out of memory allocating",                // GCC
      "LLVM ERROR: out of memory",                 // Clang and rustc
      "The system is out of resources.",           // javac
      "insufficient memory for the Java Runtime",  // any JVM
      ": Cannot fork",                             // dash
      "fork: Cannot allocate memory",
      "fork: Resource temporarily unavailable",
      "posix_spawn: Cannot allocate memory",
      "posix_spawn: Resource temporarily unavailable",
  });
  return line == "Killed" ||
         std::ranges::any_of(marks, [&](std::string_view mark) { return line.find(mark) != std::string_view::npos; });
}

/// Compilers put such a line below the source that they quote.
bool is_underlining(std::string_view line) {
  return line.find_first_of("^~") != std::string_view::npos &&
         line.find_first_not_of(" \t|^~") == std::string_view::npos;
}

/// The folder, or else that for temporary files, if its disk has less room than this.
std::string folder_with_less_room(const std::filesystem::path& folder, std::uintmax_t bytes) {
  std::error_code unknown;
  for (const std::filesystem::path& each : {folder, std::filesystem::temp_directory_path(unknown)}) {
    const std::filesystem::space_info space = std::filesystem::space(each, unknown);
    if (!unknown && space.capacity > 0 && (geteuid() == 0 ? space.free : space.available) < bytes) return each;
  }
  return {};
}

}  // namespace

std::string exhausted_resource(const Step& step) {
  if (step.verdict != Verdict::failed) return {};
  const std::vector<std::string_view> lines = split_lines(step.output);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const bool quoted = at + 1 < lines.size() && is_underlining(lines[at + 1]);
    if (!quoted && tells_of_exhaustion(lines[at])) return std::string(trim(lines[at]).substr(0, 300));
  }
  return step.ending.starts_with("killed by SIGKILL") ? step.ending : "";
}

void refuse_starved_build(const Step& step, const std::filesystem::path& folder) {
  if (const std::string line = exhausted_resource(step); !line.empty()) {
    throw UnfinishedError("a build ran out of memory or disk: " + line,
                          "free some, or use fewer --jobs, and the hunt resumes where it stopped; a build that exits "
                          "with status 125 is left out");
  }
  refuse_starved_test(step, folder);
}

void refuse_starved_test(const Step& step, const std::filesystem::path& folder) {
  if (!step.failed()) return;
  const bool says_so = step.output.find(no_space) != std::string::npos;
  const std::string full = folder_with_less_room(folder, says_so ? little_room : hardly_any_room);
  if (full.empty()) return;
  throw UnfinishedError(fmt::format("a command failed while the disk of '{}' is full", full),
                        "free some space, and the hunt resumes where it stopped");
}

}  // namespace faultline
