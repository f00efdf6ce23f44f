#include "trace/tracer.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "support/error.hpp"
#include "support/text_file.hpp"
#include "trace/records.hpp"
#include "trace/stand_in/programs.hpp"
#include "trace/stand_in/protocol.h"

namespace faultline::trace {
namespace {

constexpr const char* stand_in_name = "faultline-stand-in";

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) {
    throw UnfinishedError(fmt::format("cannot make the folder '{}': {}", folder.string(), error.message()),
                          "check that its disk has space, and that you may write there");
  }
}

/// Another process may be running the file, or installing it too, so it appears whole and executable.
void install(const std::filesystem::path& file, std::string_view bytes) {
  if (content_of(file.string()) == bytes) return;
  const TemporaryFolder drafts(file.parent_path() / "draft-", "check that you may write there");
  const std::filesystem::path draft = drafts.path() / file.filename();
  write_file(draft, bytes);
  std::filesystem::permissions(draft, std::filesystem::perms{0755});
  std::filesystem::rename(draft, file);
}

std::string inherited_value(const process::Environment& base, const char* name) {
  if (const auto found = base.find(name); found != base.end()) return found->second;
  const char* ours = std::getenv(name);
  return ours ? ours : "";
}

std::string joined_flags(const std::vector<std::string>& flags) {
  std::string text;
  for (const std::string& flag : flags) text.append(flag).append(TRACE_FLAG_END);
  return text;
}

}  // namespace

Tracer::Tracer(const std::filesystem::path& folder) : folder_(std::filesystem::absolute(folder)) {
  if (folder_.string().find_first_of(" :$") != std::string::npos) folder_ = plain_folder_.emplace().path();
  make_folder(folder_);
  install(folder_ / TRACE_LIBRARY_NAME, preload_library());
  install(folder_ / stand_in_name, stand_in_program());
}

process::Environment Tracer::environment(const std::filesystem::path& records, const Flags& flags,
                                         process::Environment base, const std::filesystem::path& object_cache) const {
  const std::filesystem::path file = std::filesystem::absolute(records);
  make_folder(file.parent_path());
  const std::string libraries = inherited_value(base, "LD_PRELOAD");
  base["LD_PRELOAD"] = libraries + (libraries.empty() ? "" : ":") + (folder_ / TRACE_LIBRARY_NAME).string();
  // For a sanitized program that our library cannot keep itself out of, since a static program starts it.
  const std::string sanitizer = inherited_value(base, "ASAN_OPTIONS");
  base["ASAN_OPTIONS"] = sanitizer + (sanitizer.empty() ? "" : ":") + "verify_asan_link_order=0";
  if (!object_cache.empty()) make_folder(base[TRACE_OBJECT_CACHE] = object_cache.string());
  base[TRACE_RECORDS] = file.string();
  base[TRACE_STAND_IN] = (folder_ / stand_in_name).string();
  base[TRACE_COMPILE_FLAGS] = joined_flags(flags.compile);
  base[TRACE_LINK_FLAGS] = joined_flags(flags.link);
  return base;
}

Action Tracer::replay(const Action& action, const std::filesystem::path& output, const ReplayOptions& options,
                      const std::stop_token& stop) const {
  const TemporaryFolder scratch;
  const std::filesystem::path records = scratch.path() / "records";
  const std::filesystem::path target = std::filesystem::absolute(output);
  make_folder(target.parent_path());
  std::error_code ignored;
  if (std::filesystem::is_regular_file(target, ignored)) std::filesystem::remove(target, ignored);

  process::Process process{.arguments = {(folder_ / stand_in_name).string(), action.program, action.program},
                           .folder = action.folder,
                           .environment = options.environment,
                           .time_limit = options.time_limit};
  std::vector<std::string> arguments = redirected_arguments(action, target.string());
  process.arguments.insert(process.arguments.end(), arguments.begin(), arguments.end());
  for (const auto& [name, value] : action.variables) process.environment[name] = value;
  Flags flags;
  (action.sources.empty() ? flags.link : flags.compile) = action.delivered;
  process.environment = environment(records, flags, std::move(process.environment));

  const process::ProcessOutcome outcome = process::run_process(process, stop);
  BuildTrace trace = read_trace(records);
  Action again = action;
  if (trace.actions.size() == 1) {
    again = std::move(trace.actions.front());
  } else {  // it was ended before it could write its record
    again.arguments = std::move(arguments);
    again.output = target.string();
    again.printed = outcome.output;
  }
  again.probe = action.probe;
  again.exit = outcome.exit;
  return again;
}

}  // namespace faultline::trace
