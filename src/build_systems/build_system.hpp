#pragma once

#include <optional>
#include <span>

#include "build_systems/build_context.hpp"
#include "build_systems/file_edits.hpp"
#include "toolchain/diagnostic.hpp"

namespace faultline::build_systems {

struct Draft;
class Macros;
struct OptionSearch;
struct Trial;

/// The parts of a command that builds one product by hand, quoted for the shell. The lists start with a space.
struct OwnCall {
  std::string source;
  std::string arguments;
  std::string targets;
  std::string macros;  ///< "-DNAME" for each selected option, not quoted
};

/// All that is known of one build system: how to recognise its projects, find their options, build and test them, and
/// read its messages. Each is defined in a folder of its own, which CMakeLists.txt lists.
struct BuildSystem {
  project::SystemDescription description;

  /// Whether a folder that has one of the description's marks holds such a project. Null if the marks are enough.
  bool (*is_project)(const std::filesystem::path& folder) = nullptr;
  std::string known_by;  ///< in words, if the first mark does not say it
  /// How much it means that a folder looks like such a project.
  enum class Sign : std::uint8_t {
    clear,
    common,       ///< other systems' projects often look like this too, so `init` does not mention it beside them
    last_resort,  ///< it counts only if no other system is found
  } sign = Sign::clear;
  void (*find_options)(const OptionSearch&, Draft&) = nullptr;
  /// Those that show only once the defaults are built. Null if there are none.
  void (*find_macros)(const OptionSearch&, const Trial&, Macros&, Draft&) = nullptr;
  /// How a build is given another compiler, or other flags.
  enum class Compilers : std::uint8_t { none, by_variables, by_arguments, rust } compilers = Compilers::none;
  bool has_build_types = false;  ///< such as debug and release

  /// Goes on after errors, and takes one processor, since the hunt runs builds side by side.
  toolchain::Step (*build)(const BuildContext&, TimeLimit) = nullptr;
  Listing (*list)(const BuildContext&, TimeLimit) = nullptr;  ///< null if it knows no tests
  toolchain::Step (*test)(const BuildContext&, const std::string& name, TimeLimit,
                          const process::Environment& extra) = nullptr;
  /// Its tests only run what the build has made, and are given no options.
  bool tests_are_programs = false;
  /// The argument that gives a feature its value; empty for none. Null if features reach the build in another way.
  std::string (*argument)(const std::string& feature, bool selected) = nullptr;
  /// Corrects those arguments, where their spelling depends on the project's files. Null if it does not.
  void (*respell)(const std::filesystem::path& source, Strings& arguments) = nullptr;
  /// Null if one line cannot say it.
  std::string (*own_command)(const OwnCall&) = nullptr;
  /// What the trace adds to every compile and link. Null if the compiler is left alone.
  Strings (*compiler_flags)(const BuildContext&) = nullptr;
  /// `build` passes those flags in its own way only where the context does not deliver them.
  bool relies_on_delivery = false;
  bool reuses_trees = false;
  bool reuses_only_scripts = false;  ///< nothing that a compiler has made or answered
  /// It heeds `may_remember_checks`, and a build that does so is not one from clean.
  bool remembers_checks = false;
  /// Its `build` heeds `only_checks`, and is then much quicker.
  bool can_check = false;
  /// It builds in a copy of the source folder, which `copy_sources` makes.
  bool builds_in_sources = false;
  /// It is given the sources in a folder apart from the build, and a project may write there. So each tree gets a copy.
  bool may_write_to_sources = false;

  /// The value that each feature has if the user gives none, as far as it can be told; it may run the configure step in
  /// the context's folder. Null if the system has no defaults.
  Interaction (*defaults)(const BuildContext&) = nullptr;
  /// Its users turn on single features, so a hunt tries each alone.
  bool features_stand_alone = false;

  /// Its compiler is none that the trace knows, but it checks by itself that each option arrives.
  bool reports_its_compiles = false;
  /// The files that a finished build read and that the trace cannot know of, by absolute paths.
  Strings (*files_read)(const BuildContext&) = nullptr;
  /// Patterns of the files in a build tree in which it only takes notes. They name options that no step is given.
  Strings bookkeeping;
  /// The checks that succeeded in a build's output, named as in a diagnostic's `failed_check`.
  Strings (*passed_checks)(std::string_view output) = nullptr;

  /// Every system's reader sees every log, since a plain command or another system may call this one.
  toolchain::MessageReader read_message = nullptr;
  /// Whether the file is one of this system's, and has a rule that makes the library `-lNAME`.
  bool (*makes_library)(const std::filesystem::path& file, const std::string& name) = nullptr;

  // For `mend`. Each is null if the system has no such thing, and returns nothing if it cannot say it for these
  // options.
  /// The lines, within a conditional of its own language.
  std::string (*only_if)(const project::Project&, AnyOf, const std::string& lines) = nullptr;
  /// Ways to refuse the branches, best first. The message has no quotes or backslashes.
  std::vector<FileEdits> (*forbid)(const project::Project&, AnyOf, const std::string& message) = nullptr;
  /// Makes the first feature turn on the second.
  FileEdits (*imply)(const project::Project&, FeatureId, FeatureId) = nullptr;
};

std::span<const BuildSystem> known_systems();
Strings system_names();

/// Null for a project with a command of its own.
const BuildSystem* system_of(const project::Project& project);

/// Reads `folder`/faultline.toml and its model. Throws InputError, also if the model is void.
project::Project load_project(const std::filesystem::path& folder);

/// Reads the messages of compilers, linkers and all known systems.
toolchain::OutputReader output_reader(std::vector<std::filesystem::path> folders);

/// Whether a build may start from the tree of another configuration.
bool reuses_build_trees(const project::Project& project);

/// It may do so only if both are of one kind.
std::string tree_kind(const project::Project& project, const Configuration& product);

}  // namespace faultline::build_systems
