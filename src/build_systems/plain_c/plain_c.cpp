#include "build_systems/plain_c/plain_c.hpp"

#include <algorithm>
#include <set>

#include "build_systems/build_steps.hpp"
#include "build_systems/options/macro_options.hpp"
#include "project/project_files.hpp"
#include "project/variables.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

namespace fs = std::filesystem;

constexpr const char* test_programs = "tests.txt";

struct PlainUnit {
  fs::path file;  ///< relative to the source folder
  bool is_test = false;

  [[nodiscard]] std::string program() const { return fs::path(file).replace_extension(".out").string(); }
};

Strings compiler_command(bool cpp, const Strings& flags) {
  Strings words = process::shell_command(cpp ? "exec ${CXX:-c++} $CPPFLAGS $CXXFLAGS $FAULTLINE_CFLAGS \"$@\""
                                             : "exec ${CC:-cc} $CPPFLAGS $CFLAGS $FAULTLINE_CFLAGS \"$@\"");
  words.emplace_back("cc");
  std::ranges::copy_if(flags, std::back_inserter(words), [&](const std::string& flag) {
    return !flag.starts_with("-std=") || (flag.find("++") != std::string::npos) == cpp;
  });
  return words;
}

class PlainBuild {
 public:
  PlainBuild(const BuildContext& context, TimeLimit time_limit)
      : context_(context),
        time_limit_(time_limit),
        flags_(project::defines_of(context.project.model, context.configuration, context.project.mappings)) {
    const project::Project& project = context.project;
    std::set<fs::path> folders{project.build.source};
    for (const fs::path& inner : project::files_in(project.build.source)) {
      const fs::path file = (project.build.source / inner).lexically_relative(project.folder);
      const bool is_test = project.source.code.empty() ? project::looks_like_test(inner)
                                                       : project::matches_any(project.source.tests, file);
      if (inner.extension().string().starts_with(".h")) {
        flags_.push_back("-iquote" + (project.build.source / inner).parent_path().string());
        if (*inner.begin() == "include") folders.insert(project.build.source / "include");
      }
      const bool wanted =
          is_test ? project.test.any() : project.source.code.empty() || project::matches_any(project.source.code, file);
      if (project::is_c_or_cpp_unit(inner) && wanted) units_.push_back({inner, is_test});
    }
    flags_.erase(std::unique(flags_.begin(), flags_.end()), flags_.end());
    for (const fs::path& folder : folders) flags_.push_back("-I" + folder.string());
  }

  toolchain::Step build() {
    for (const PlainUnit& unit : units_) {
      fs::create_directories((context_.folder / unit.file).parent_path());
      run(unit.file.extension() != ".c",
          {"-fPIC", "-c", (context_.project.build.source / unit.file).string(), "-o", object(unit)});
    }
    if (!steps_.passed()) return steps_.step();
    const auto rest = std::ranges::stable_partition(units_, [this](const PlainUnit& unit) { return has_main(unit); });
    const std::vector<PlainUnit> mains(units_.begin(), rest.begin());
    units_.erase(units_.begin(), rest.begin());
    std::string tests;
    for (const PlainUnit& main : mains) {
      link({"-o", "./" + main.program(), object(main)}, main);
      if (main.is_test) tests += main.file.string() + '\n';
    }
    if (mains.empty() && !units_.empty()) link({"-shared", "-Wl,--no-undefined", "-o", "library.so"}, units_.front());
    write_file(context_.folder / test_programs, tests);
    return steps_.step();
  }

 private:
  static std::string object(const PlainUnit& unit) { return "./" + unit.file.string() + ".o"; }

  [[nodiscard]] bool has_main(const PlainUnit& unit) const {
    return process::ask(context_.process({"nm", object(unit)}, time_limit_), context_.stop).text.find(" T main\n") !=
           std::string::npos;
  }

  void link(Strings words, const PlainUnit& main) {
    bool cpp = main.file.extension() != ".c";
    for (const PlainUnit& unit : units_) {
      if (unit.is_test && !main.is_test) continue;
      words.push_back(object(unit));
      cpp |= unit.file.extension() != ".c";
    }
    words.insert(words.end(), {"-pthread", "-lm"});
    run(cpp, words);
  }

  void run(bool cpp, const Strings& words) {
    Strings command = compiler_command(cpp, flags_);
    command.insert(command.end(), words.begin(), words.end());
    std::ranges::copy(system_arguments(context_), std::back_inserter(command));
    steps_.add(context_.run(std::move(command), time_limit_));
  }

  const BuildContext& context_;
  TimeLimit time_limit_;
  Strings flags_;
  std::vector<PlainUnit> units_;
  BuildSteps steps_{context_, time_limit_};
};

void find_plain_c_options(const OptionSearch& search, Draft& draft) {
  const auto is_test_unit = [](const fs::path& file) {
    return project::is_c_or_cpp_unit(file) && project::looks_like_test(file);
  };
  if (std::ranges::none_of(project::files_in(search.source), is_test_unit))
    draft.drop_tests("There seem to be no tests");
}

Listing list_test_programs(const BuildContext& context, TimeLimit /*time_limit*/) {
  const std::string names = read_bytes(context.folder / test_programs);
  Listing listing;
  for (const std::string_view name : split_lines(names)) listing.tests.emplace_back(name);
  return listing;
}

toolchain::Step run_test_program(const BuildContext& context, const std::string& name, TimeLimit time_limit,
                                 const process::Environment& extra) {
  return context.run({(context.folder / PlainUnit{name}.program()).string()}, time_limit, extra);
}

}  // namespace

BuildSystem plain_c_system() {
  return {.description = {"c"},
          .is_project =
              [](const std::filesystem::path& folder) {
                return std::ranges::any_of(project::files_in(folder), project::is_c_or_cpp_unit);
              },
          .known_by = "C or C++ files",
          .sign = BuildSystem::Sign::last_resort,
          .find_options = find_plain_c_options,
          .find_macros = find_macro_options,
          .compilers = BuildSystem::Compilers::by_variables,
          .build = [](const BuildContext& context,
                      TimeLimit time_limit) { return PlainBuild(context, time_limit).build(); },
          .list = list_test_programs,
          .test = run_test_program,
          .tests_are_programs = true,
          .defaults = no_macros};
}

}  // namespace faultline::build_systems
