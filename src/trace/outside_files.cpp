#include "trace/outside_files.hpp"

#include <algorithm>
#include <cstdlib>

#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::trace {
namespace {

std::vector<std::string> listed_folders(std::string_view list) {
  std::vector<std::string> folders;
  for (std::size_t at = 0; at < list.size();) {
    const std::size_t end = std::min(list.find(':', at), list.size());
    if (end > at) folders.emplace_back(list.substr(at, end - at));
    at = end + 1;
  }
  return folders;
}

/// The values of an option, whether they are joined to it or follow it.
std::vector<std::string> option_values(const Action& action, std::string_view option) {
  std::vector<std::string> values;
  for (std::size_t i = 0; i < action.arguments.size(); ++i) {
    const std::string& word = action.arguments[i];
    if (!word.starts_with(option)) continue;
    const bool apart = word == option && i + 1 < action.arguments.size();
    values.push_back(apart ? action.arguments[++i] : word.substr(option.size()));
  }
  return values;
}

void add_places(const Action& action, const std::vector<std::string>& folders, const std::string& name,
                std::set<std::string>& files) {
  for (const std::string& folder : folders) {
    files.insert(spellings_of(std::filesystem::path(action.folder) / folder).back() + '/' + name);
  }
}

void add_absent_headers(const Action& action, std::set<std::string>& files) {
  if (action.missing_headers.empty()) return;
  std::vector<std::string> folders{"/usr/include", "/usr/local/include"};
  const auto add = [&](const std::vector<std::string>& more) {
    folders.insert(folders.end(), more.begin(), more.end());
  };
  for (const std::string_view option : {"-I", "-isystem", "-idirafter", "-iquote"}) add(option_values(action, option));
  for (const auto& [name, value] : action.variables) {
    if (name == "CPATH" || name.ends_with("_INCLUDE_PATH")) add(listed_folders(value));
  }
  for (const std::string& header : action.missing_headers) add_places(action, folders, header, files);
}

/// A driver answers with a bare name if it leaves the search to the PATH.
std::string located(const std::string& program) {
  if (program.starts_with('/')) return program;
  const char* path = std::getenv("PATH");
  for (const std::string& folder : listed_folders(path ? path : "")) {
    std::string file = (std::filesystem::path(folder) / program).string();
    if (!program.empty() && file.starts_with('/') && file_exists(file)) return file;
  }
  return {};
}

bool is_driver(const Action& action) {
  static const Pattern name(R"(gcc|clang|[cg]\+\+)");
  return action.kind != Action::Kind::archive && !action.probe && name.occurs_in(base_name(action.tool));
}

}  // namespace

const std::string& OutsideFiles::answer(const std::string& program, const std::string& question) {
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = answers_.try_emplace({program, question});
  if (is_new) {
    try {
      const process::Process process{
          .arguments = {program, question}, .environment = {{"LC_ALL", "C"}}, .time_limit = 10, .capture_result = true};
      known->second = trim(process::run_process(process).result);
    } catch (const InputError&) {
      known->second.clear();  // the driver is gone, which its own entry shows
    }
  }
  return known->second;
}

void OutsideFiles::add_helpers(const Action& action, std::set<std::string>& files) {
  std::vector<std::string> helpers;
  // clang has its compiler and its assembler inside.
  if (!action.sources.empty() && base_name(action.tool).find("clang") == std::string_view::npos) {
    helpers = {action.sources.front().ends_with(".c") ? "cc1" : "cc1plus", "as"};
  }
  if (action.kind == Action::Kind::link) {
    const std::vector<std::string> linkers = option_values(action, "-fuse-ld=");
    helpers.push_back(linkers.empty() ? "ld" : "ld." + linkers.back());
  }
  for (const std::string& helper : helpers) {
    const std::string& name = answer(action.program, "-print-prog-name=" + helper);
    if (!files.contains(name)) files.insert({name, located(name)});
  }
}

void OutsideFiles::add_absent_libraries(const Action& action, std::set<std::string>& files) {
  static const Pattern libraries("libraries: =?(.*)");
  const std::vector<std::string> names = option_values(action, "-l");
  if (names.empty()) return;
  std::vector<std::string> folders = listed_folders(libraries.capture(answer(action.program, "-print-search-dirs")));
  std::ranges::copy(option_values(action, "-L"), std::back_inserter(folders));
  folders.emplace_back("/usr/local/lib");
  if (const auto more = action.variables.find("LIBRARY_PATH"); more != action.variables.end()) {
    std::ranges::copy(listed_folders(more->second), std::back_inserter(folders));
  }
  for (const std::string& name : names) {
    if (action.printed.find(name) == std::string::npos) continue;
    for (const char* ending : {".so", ".a"}) add_places(action, folders, "lib" + name + ending, files);
  }
}

std::set<std::string> OutsideFiles::of(const BuildTrace& trace, const std::vector<std::filesystem::path>& folders) {
  std::vector<std::string> inside;
  for (const std::filesystem::path& folder : folders)
    std::ranges::copy(spellings_of(folder), std::back_inserter(inside));
  const auto is_outside = [&](const std::string& file) {
    return file.starts_with('/') &&
           std::ranges::none_of(inside, [&](const auto& folder) { return lies_in(file, folder); });
  };

  std::set<std::string> files;
  for (const Action& action : trace.actions) {
    if (action.left_over) continue;
    files.insert({action.launcher, action.program, action.tool});
    for (const std::string& file : action.inputs) {
      // A probe's own scratch file is gone, and would have another name in the next build.
      if (!files.contains(file) && is_outside(file) && (!action.probe || file_exists(file))) files.insert(file);
    }
    if (is_driver(action)) add_helpers(action, files);
    add_absent_headers(action, files);
    if (action.kind == Action::Kind::link && !action.succeeded()) add_absent_libraries(action, files);
  }
  std::erase_if(files, [&](const std::string& file) { return !is_outside(file); });
  return files;
}

}  // namespace faultline::trace
