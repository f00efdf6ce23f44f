#pragma once

// What a scan needs from the machine. The scan itself starts no process and writes no file.

#include <map>
#include <optional>
#include <set>

#include "scanning/learning/build_lines.hpp"
#include "scanning/reading/preprocessor.hpp"
#include "toolchain/step.hpp"

namespace faultline::scanning {

/// A compiler's call for one source, without the flags. Paths are absolute.
struct UnitCall {
  std::string output;  ///< tells units apart
  std::string source;
  std::string spelled;  ///< the source as the command names it
  std::string name;     ///< the source as the trace names it
  std::string folder;
  std::string program;
  std::map<std::string, std::string> variables;
  bool is_cpp = false;
};

struct LinkCall {
  /// A bundle is a partial link, all of whose parts go on together.
  enum class Kind : std::uint8_t { program, shared_library, archive, bundle };

  std::string output;
  Kind kind = Kind::program;
  bool drops_unused_code = false;
  bool takes_whole_archives = false;
  bool refuses_undefined = false;
};

/// What a dry run of the build would compile and link for one product, and the sources that it generated.
struct Survey {
  Configuration product;
  std::vector<std::pair<UnitCall, Strings>> units;  ///< with their flags
  std::vector<std::pair<LinkCall, Strings>> links;  ///< with the outputs that they take
  std::map<std::string, std::string> generated;     ///< by path
};

struct Compile {
  const UnitCall* unit = nullptr;
  Strings flags;
  bool makes_object = false;  ///< otherwise only the syntax is checked
};

struct Compiled {
  std::vector<toolchain::Diagnostic> errors;  ///< with the signatures that a build would give them
  std::set<std::string> needed;               ///< symbols, demangled
  std::set<std::string> defined;
};

/// Each call may throw Stopped.
class Workbench {
 public:
  virtual ~Workbench() = default;

  /// It has no units if the build does not get as far as a compiler.
  virtual Survey survey(const Configuration& product) = 0;
  /// A dry run too. It passes if the build gets that far, and else has the errors that a build would have.
  virtual toolchain::Step configure(const Configuration& product) = 0;
  /// Runs the compiles side by side, with these versions of the generated files. One without text is absent.
  virtual std::vector<Compiled> replay(std::span<const Compile> compiles,
                                       const std::map<std::string, std::optional<std::string>>& generated) = 0;
  virtual CompilerTraits ask_compiler(const UnitCall& unit, const Strings& flags) = 0;
  /// A file that no survey generated.
  virtual std::optional<FileText> open(const std::string& path) = 0;

  virtual BuildLines build_lines() = 0;
  /// The names of the units that real builds have compiled.
  [[nodiscard]] virtual std::set<std::string> units_of_builds() const = 0;
  /// Whether the build runs a program that is made of the unit, and may so generate other sources.
  [[nodiscard]] virtual bool is_part_of_tool(const UnitCall& unit) const = 0;
  /// Relative to the project.
  [[nodiscard]] virtual std::string name_of(const std::string& path) const = 0;
  /// Of what the build makes, relative to its tree.
  [[nodiscard]] virtual std::string name_in_tree(const std::string& path) const = 0;
  /// Whether each option can only become the macro of its name, so that a few surveys tell all.
  [[nodiscard]] virtual bool options_are_macros() const = 0;
};

}  // namespace faultline::scanning
