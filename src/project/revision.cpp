#include "project/revision.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "process/process.hpp"
#include "project/fingerprint.hpp"
#include "project/project_files.hpp"
#include "support/pattern.hpp"
#include "support/shell_word.hpp"
#include "support/wording.hpp"

namespace faultline::project {
namespace {

namespace fs = std::filesystem;

process::ProcessOutcome run_git(const fs::path& folder, Strings arguments) {
  arguments.insert(arguments.begin(), "git");
  return process::run_process({.arguments = std::move(arguments),
                               .folder = folder,
                               .environment = {{"GIT_OPTIONAL_LOCKS", "0"}, {"LC_ALL", "C"}},
                               .capture_result = true});
}

/// Empty if git has no answer.
std::string git_line(const fs::path& folder, Strings arguments) {
  const process::ProcessOutcome outcome = run_git(folder, std::move(arguments));
  return outcome.exited_with(0) ? std::string(trim(outcome.result)) : "";
}

std::string git_output(const fs::path& folder, const Strings& arguments) {
  process::ProcessOutcome outcome = run_git(folder, arguments);
  if (outcome.exited_with(0)) return std::move(outcome.result);
  throw InputError(fmt::format("git {} failed in '{}': {}", arguments.front(), folder.string(), trim(outcome.output)),
                   "fetch the history that it lacks, that of submodules too");
}

/// The source folder's repository, unless that is a submodule of the project's.
fs::path repository_of(const Project& project) {
  const std::string source = project.build.source;
  const bool is_tracked = !git_line(project.folder, {"ls-files", "--", ":(literal)" + source}).empty();
  const process::ProcessOutcome top =
      run_git(is_tracked ? project.folder : project.build.source, {"rev-parse", "--show-toplevel"});
  if (top.exited_with(0)) return fs::canonical(trim(top.result));
  if (top.output.find("not a git repository") == std::string::npos)
    throw InputError(fmt::format("git cannot read the repository of '{}': {}", source, trim(top.output)));
  throw InputError(fmt::format("'{}' is not in a git repository, so --since has nothing to compare it with", source),
                   "run this in a checkout that git has made, or leave out --since");
}

std::string commit_named(const fs::path& top, const std::string& name) {
  std::string commit = git_line(top, {"rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{commit}"});
  if (!commit.empty()) return commit;
  if (git_line(top, {"rev-parse", "--is-shallow-repository"}) == "true") {
    throw InputError(fmt::format("this shallow clone does not have the revision '{}'", name),
                     "get its history with 'git fetch --unshallow'; in CI, set fetch-depth: 0 on GitHub, or "
                     "GIT_DEPTH: 0 on GitLab");
  }
  throw InputError(fmt::format("git knows no revision '{}'", name),
                   "name a commit, a tag or a branch such as origin/main; 'git fetch' gets those of the remote");
}

void add_changed_files(const fs::path& top, const std::string& commit, FileVersions& files) {
  static const Pattern entry(R"(:(\d+) (\d+) (\w+) \w+ \w+\x00([^\x00]+)\x00)");
  static const Pattern name(R"([^\x00]+)");
  const std::string untracked = git_output(top, {"ls-files", "-z", "--others", "--exclude-standard"});
  for (const Pattern::Match& file : name.find_all(untracked)) files[top / file[0]] = std::nullopt;
  // The list also has the files whose times alone differ from those in the index. Their content spares reading them
  // from the commit one by one.
  const std::string listed = git_output(top, {"diff-index", "-z", "--raw", "--no-renames", commit, "--"});
  const std::string rewritten = git_output(top, {"diff-index", "-z", "--numstat", "--no-renames", commit, "--"});
  static const Pattern counts(R"([\d-]+\t[\d-]+\t([^\x00]+)\x00)");
  std::set<std::string_view> differing;
  for (const Pattern::Match& file : counts.find_all(rewritten)) differing.insert(file[1]);
  for (const Pattern::Match& match : entry.find_all(listed)) {
    const std::string_view mode = match[1];
    const std::string object(match[3]);
    const fs::path path = top / match[4];
    if (mode == "160000") {
      if (fs::exists(path / ".git")) add_changed_files(path, object, files);
    } else if (mode == "000000") {
      files[path] = std::nullopt;
    } else if (mode == "120000") {
      files[path] = FileVersion{git_output(top, {"cat-file", "blob", object}), FileVersion::Kind::link};
    } else if (mode != match[2] || differing.contains(match[4])) {
      // The filters give the line ends of a checkout.
      files[path] = FileVersion{git_output(top, {"cat-file", "--filters", fmt::format("--path={}", match[4]), object}),
                                mode == "100755" ? FileVersion::Kind::program : FileVersion::Kind::plain};
    }
  }
}

}  // namespace

Revision read_revision(const Project& project, const fs::path& state, const std::string& name) {
  const fs::path top = repository_of(project);
  const std::string named = commit_named(top, name);
  const std::string base = git_line(top, {"merge-base", named, "HEAD"});
  Revision revision{name, base.empty() ? named : base};
  if (revision.commit != named) revision.name = fmt::format("{:.10}, where the branch left {}", base, name);
  FileVersions found;
  add_changed_files(top, revision.commit, found);
  const std::vector<fs::path> inputs = input_files(project, state);
  for (auto& [path, version] : found) {
    const fs::path file = path.lexically_relative(project.folder);
    const bool is_inside = lies_in(path, project.folder) || lies_in(path, project.build.source);
    // Our own two files are no change when they are new, since the revision is then built with them.
    const bool is_input = !is_inside || version || std::ranges::binary_search(inputs, file) || fs::is_symlink(path);
    if (is_input && !lies_in(path, state) && !matches_any(project.ignore, file) && version != version_of(path))
      revision.files[file] = std::move(version);
  }
  return revision;
}

}  // namespace faultline::project
