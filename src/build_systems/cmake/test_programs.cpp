#include "build_systems/cmake/test_programs.hpp"

#include "build_systems/cmake/generator.hpp"
#include "build_systems/left_overs.hpp"
#include "project/project_files.hpp"
#include "support/pattern.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

/// Relative to the tree. A program whose cases are to be discovered after it is built has only its target's name.
std::set<std::string> absent_files_of_tests(const BuildContext& context) {
  static const Pattern test_file(R"(CTestTestfile\.cmake|.*_include\.cmake)");
  static const Pattern quoted(R"x("([^"]+)"|add_test\((\S+)_NOT_BUILT)x");
  const Strings type = build_type_arguments(context, "");
  std::set<std::string> absent;
  for (const std::filesystem::directory_entry& entry :
       entries_besides(context.folder, [](const std::string& path) { return path.ends_with("CMakeFiles"); })) {
    if (!test_file.matches_all_of(entry.path().filename().string())) continue;
    const std::string text = read_bytes(entry.path());
    for (const std::string_view line : split_lines(text)) {
      for (const Pattern::Match& match : quoted.find_all(trim(line).starts_with("add_test(") ? line : "")) {
        const std::filesystem::path file = (entry.path().parent_path() / match[1]).lexically_normal();
        if (match[1].empty() && !std::filesystem::exists(entry.path().parent_path() / match[2]))
          absent.emplace(match[2]);
        const bool is_of_type = type.empty() || file.parent_path().filename() == type[1];
        std::error_code no_path;
        if (is_of_type && project::lies_in(file, context.folder) && !std::filesystem::exists(file, no_path))
          absent.insert(file.lexically_relative(context.folder));
      }
    }
  }
  return absent;
}

}  // namespace

Strings unbuilt_test_programs(const BuildContext& context, TimeLimit time_limit) {
  static const Pattern listed(R"((?m)^(?:\.\.\. (\S+)|(.+): \w+.*)$)");
  const std::set<std::string> absent = absent_files_of_tests(context);
  if (absent.empty()) return {};
  // Ninja knows a program by its path, and make only by its target's name.
  const bool is_ninja = is_ninja_tree(context.folder);
  const Strings type = build_type_arguments(context, "");
  const Strings command =
      is_ninja
          ? Strings{"ninja", "-f", type.empty() ? "build.ninja" : "build-" + type[1] + ".ninja", "-t", "targets", "all"}
          : Strings{"make", "help"};
  const std::string answer = process::ask(context.process(command, time_limit), context.stop).text;
  std::set<std::string_view> known;
  for (const Pattern::Match& match : listed.find_all(answer)) known.insert(match[is_ninja ? 2 : 1]);
  Strings targets;
  for (const std::string& file : absent) {
    const std::string target = is_ninja ? file : std::filesystem::path(file).filename().string();
    if (known.contains(target)) targets.push_back(target);
  }
  return targets;
}

}  // namespace faultline::build_systems
