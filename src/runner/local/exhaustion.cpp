#include "runner/local/exhaustion.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "support/error.hpp"

namespace faultline::runner {
namespace {

constexpr std::uintmax_t hardly_any_room = std::uintmax_t{1} << 20U;
constexpr std::uintmax_t little_room = std::uintmax_t{1} << 30U;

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

void refuse_starved_build(const toolchain::Step& step, const std::filesystem::path& folder) {
  constexpr std::size_t longest_message = 300;
  if (const toolchain::Diagnostic* lack = step.find(toolchain::Diagnostic::Kind::exhaustion)) {
    throw UnfinishedError("a build ran out of memory or disk: " + lack->message.substr(0, longest_message),
                          "free some, or use fewer --jobs, and the hunt resumes where it stopped; a build that exits "
                          "with status 125 is left out");
  }
  refuse_starved_test(step, folder);
}

void refuse_starved_test(const toolchain::Step& step, const std::filesystem::path& folder) {
  if (!step.failed()) return;
  const bool says_so = step.find(toolchain::Diagnostic::Kind::exhaustion) != nullptr;
  const std::string full = folder_with_less_room(folder, says_so ? little_room : hardly_any_room);
  if (full.empty()) return;
  throw UnfinishedError(fmt::format("a command failed while the disk of '{}' is full", full),
                        "free some space, and the hunt resumes where it stopped");
}

}  // namespace faultline::runner
