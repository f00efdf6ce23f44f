// A trace tells which files a compiler read, but not which programs a script ran, or which library a configure step
// looked for in vain. So all that could be found counts: any change to it makes every verdict doubtful.

#include "project/machine.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <sstream>

#include "process/process.hpp"
#include "project/behavior_tests.hpp"
#include "project/hash.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace faultline::project {
namespace {

/// The folders of a list such as the PATH, without those that depend on the current folder.
std::vector<std::filesystem::path> folders_in(const process::Environment& variables, const std::string& name) {
  std::vector<std::filesystem::path> folders;
  std::istringstream list(variables.contains(name) ? variables.at(name) : "");
  for (std::string folder; std::getline(list, folder, ':');) {
    if (folder.starts_with('/')) folders.emplace_back(folder);
  }
  return folders;
}

/// Times differ between two machines with the same programs, and reading all of them would take seconds. So small
/// programs and those that the commands name count by their content, and the others by their size.
std::string hash_of_programs(const process::Environment& variables, const std::string& commands) {
  constexpr off_t small_program = 32 << 10;
  static const Pattern word(R"([\w.+-]+)");
  std::set<std::string_view> named;
  for (const Pattern::Match& match : word.find_all(commands)) named.insert(match.front());
  std::map<std::string, std::string> programs;
  for (const std::filesystem::path& folder : folders_in(variables, "PATH")) {
    std::error_code unreadable;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, unreadable)) {
      const std::string name = entry.path().filename();
      struct stat status {};
      if (name == "faultline" || programs.contains(name) || stat(entry.path().c_str(), &status) != 0) continue;
      if (!S_ISREG(status.st_mode) || (status.st_mode & S_IXUSR) == 0) continue;
      const bool is_read = status.st_size <= small_program || named.contains(name);
      programs[name] = is_read ? hash_of_file(entry.path()) : std::to_string(status.st_size);
    }
  }
  Hash hash;
  for (const auto& [name, mark] : programs) hash.add(name).add(mark);
  return hash.text();
}

std::string hash_of_installed(const process::Environment& variables) {
  std::vector<std::filesystem::path> prefixes = folders_in(variables, "CMAKE_PREFIX_PATH");
  prefixes.insert(prefixes.end(), {"/usr", "/usr/local"});
  std::set<std::filesystem::path> folders;
  for (const std::filesystem::path& prefix : prefixes) {
    for (const char* place : {"include", "lib", "lib64", "lib/cmake", "lib/pkgconfig", "share/pkgconfig", "share/java"})
      folders.insert(prefix / place);
    std::error_code unreadable;
    for (const std::filesystem::directory_entry& entry :
         std::filesystem::directory_iterator(prefix / "lib", unreadable)) {
      const std::filesystem::path platform = entry.path().filename();
      if (platform.string().find("-linux-") != std::string::npos)
        folders.insert({entry.path(), entry.path() / "pkgconfig", prefix / "include" / platform});
    }
  }
  for (const char* list : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "PKG_CONFIG_PATH"})
    std::ranges::copy(folders_in(variables, list), std::inserter(folders, folders.end()));
  Hash hash;
  for (const std::filesystem::path& folder : folders) hash.add(hash_of_file(folder));
  return hash.text();
}

/// Compilers, build systems and test frameworks read these on their own.
bool steers_tools(const std::string& name) {
  static const Pattern steering(
      "CC|CXX|CPP|AR|LD|LIBS|LDLIBS|(C|CXX|CPP|LD|AS|RUST|RUSTDOC)FLAGS|CPATH|(C|CPLUS)_INCLUDE_PATH|(LD_)?LIBRARY_PATH"
      "|PKG_CONFIG.*|CMAKE_.*|CONFIG_(SITE)?|KCONFIG_.*|ARCH|CROSS_COMPILE|RUSTC|RUSTUP_TOOLCHAIN"
      "|CARGO_(BUILD|PROFILE|ENCODED)_.*|JAVA_(HOME|TOOL_OPTIONS)|CLASSPATH|(A|UB|T|L|M)SAN_OPTIONS|GTEST_.*");
  return steering.matches_all_of(name) && !name.ends_with("_PARALLEL_LEVEL") && !name.ends_with("_JOBS");
}

/// These differ from shell to shell and from job to job. Nearly every script names some, and means nothing by it.
bool is_incidental(const std::string& name) {
  static const Pattern incidental(
      "_|PATH|(OLD)?PWD|SHLVL|HOME|USER|LOGNAME|HOSTNAME|SHELL|TE?MP(DIR)?|(COLOR)?TERM|LINES|COLUMNS|DISPLAY|LS_COLORS"
      "|MAKE(FLAGS|LEVEL)|MFLAGS|BUILD_(ID|NUMBER|URL|TAG)|(SSH|XDG|GITHUB|RUNNER|ACTIONS|CI|GITLAB|SLURM|TMUX)_.*");
  return incidental.matches_all_of(name);
}

std::string commands_of(const Project& project) {
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", project.build.system, project.build.command, project.build.composer,
                     project.test.list, project.test.run, project.test.behavior ? project.test.behavior->play : "");
}

}  // namespace

void add_variables_named_in(std::string_view text, std::set<std::string>& names) {
  static const Pattern use(
      R"((?:\$(?:ENV\{|[{(])?|(?:getenv|env!|var(?:_os)?|environ(?:\.get)?)[(\[]["'])([A-Za-z_]\w*))");
  for (const Pattern::Match& match : use.find_all(text)) names.emplace(match[1]);
}

std::map<std::string, std::string> machine_inputs(const Project& project, const std::set<std::string>& named_in_files) {
  const process::Environment variables = process::inherited_environment();
  const std::string commands = commands_of(project);
  std::set<std::string> named_in_commands;
  add_variables_named_in(commands, named_in_commands);
  std::map<std::string, std::string> inputs{{"the programs on the PATH", hash_of_programs(variables, commands)},
                                            {"the installed libraries", hash_of_installed(variables)}};
  for (const auto& [name, value] : variables) {
    const bool is_ours =
        name == "PWD" || name == "OLDPWD" || name == "PATH" || name == "TMPDIR" || name.starts_with("FAULTLINE_");
    const bool is_named = named_in_commands.contains(name) || (named_in_files.contains(name) && !is_incidental(name));
    if (!is_ours && (is_named || steers_tools(name))) inputs["the variable " + name] = Hash().add(value).text();
  }
  return inputs;
}

}  // namespace faultline::project
