// A tool says only that it cannot find something. Whether that is the project's fault or the machine's depends on
// whether the project has, or would make, a thing of that name. Where that is in doubt the answer is a missing
// dependency, which accuses nobody and still keeps the hunt from being green.

#include "build_systems/ownership.hpp"

#include <algorithm>

#include "build_systems/build_system.hpp"
#include "project/project_files.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

class OwnFiles {
 public:
  explicit OwnFiles(const project::Project& project) : project_(project) {}

  bool have_header(const std::string& name) {
    // A header that is gone from a folder of public headers, such as include/parcel, was still the project's.
    const std::filesystem::path folder = std::filesystem::path(name).parent_path();
    return have(name) || (!folder.empty() && have("include/" + folder.string() + '/') &&
                          !std::filesystem::exists("/usr/include" / folder));
  }

  bool have_package(std::string name) {
    std::ranges::replace(name, '.', '/');
    return have(name + '/');
  }

  bool have_library(const std::string& name) {
    const auto makes_it = [&](const std::filesystem::path& file) {
      return std::ranges::any_of(known_systems(), [&](const BuildSystem& system) {
        return system.makes_library != nullptr && system.makes_library(project_.folder / file, name);
      });
    };
    return have(name + '.') || have(name + '/') || have("lib" + name) || std::ranges::any_of(files(), makes_it);
  }

  /// Also as the start of a name, since x.h.in becomes x.h.
  bool have(const std::string& part) {
    return std::ranges::any_of(files(), [wanted = '/' + lower_case(part)](const std::filesystem::path& file) {
      return ('/' + lower_case(file.string())).find(wanted) != std::string::npos;
    });
  }

 private:
  const std::vector<std::filesystem::path>& files() {
    if (!files_) files_ = project::project_files(project_, project_.folder / ".faultline");
    return *files_;
  }

  const project::Project& project_;
  std::optional<std::vector<std::filesystem::path>> files_;
};

/// The name under which the user would look for it; empty if the diagnostic misses nothing from outside.
std::string outside_name(const toolchain::Diagnostic& diagnostic, bool compiled_cleanly, OwnFiles& own) {
  using Kind = toolchain::Diagnostic::Kind;
  const std::string& name = diagnostic.symbol;
  if (diagnostic.kind == Kind::missing_header) return own.have_header(name) ? "" : '<' + name + '>';
  if (diagnostic.kind == Kind::missing_package) return own.have_package(name) ? "" : name;
  // After a compiler's error, the library may be one that the build failed to make.
  if (diagnostic.kind == Kind::missing_library) return !compiled_cleanly || own.have_library(name) ? "" : "-l" + name;
  return {};
}

/// A build that ends for want of a program, with no error of a tool. Scripts often try programs that they can do
/// without, so the shell's line alone is not enough.
std::string lacking_program(const toolchain::Step& build, OwnFiles& own) {
  const toolchain::Diagnostic* command = build.find(toolchain::Diagnostic::Kind::missing_command);
  const toolchain::Diagnostic& failure = *toolchain::failures_of(build).front();
  if (command == nullptr || failure.kind != toolchain::Diagnostic::Kind::complaint) return {};
  const std::string& name = command->symbol;
  const bool is_the_cause = build.exit.has_status(127) || failure.signature.find(name) != std::string::npos;
  return is_the_cause && !name.empty() && name.find('/') == std::string::npos && !own.have(name) ? name : "";
}

/// Paths in the build tree and in the project have been made relative.
bool is_outside(const FileLine& place, const project::Project& project) {
  return place.file.starts_with('/') && !project::lies_in(place.file, project.build.source);
}

}  // namespace

void attribute_failures(toolchain::Step& build, const project::Project& project) {
  if (build.verdict != toolchain::Verdict::failed) return;
  OwnFiles own(project);
  const bool compiled_cleanly = std::ranges::none_of(
      build.diagnostics, [](const toolchain::Diagnostic& each) { return each.is_error() && !each.is_from_linker(); });
  for (toolchain::Diagnostic& diagnostic : build.diagnostics) {
    if (diagnostic.kind == toolchain::Diagnostic::Kind::rejection && is_outside(diagnostic.place, project))
      diagnostic.kind = toolchain::Diagnostic::Kind::error;
    if (const std::string name = outside_name(diagnostic, compiled_cleanly, own); !name.empty()) {
      toolchain::Diagnostic lacking = toolchain::missing_dependency(name);
      diagnostic.kind = lacking.kind;
      diagnostic.symbol = std::move(lacking.symbol);
      diagnostic.signature = std::move(lacking.signature);
    } else if (diagnostic.kind == toolchain::Diagnostic::Kind::missing_library && !compiled_cleanly) {
      diagnostic.kind = toolchain::Diagnostic::Kind::driver_error;
    }
  }
  if (const std::string name = lacking_program(build, own); !name.empty())
    build.diagnostics.push_back(toolchain::missing_dependency(name));
  const auto is_dependency = [](const toolchain::Diagnostic* each) {
    return each->kind == toolchain::Diagnostic::Kind::missing_dependency;
  };
  if (!std::ranges::all_of(toolchain::failures_of(build), is_dependency)) return;
  build.verdict = toolchain::Verdict::unjudged;
  build.skip = toolchain::Skip::missing_dependency;
}

std::string lacking_dependency(const toolchain::Step& step) {
  const toolchain::Diagnostic* lacking = step.find(toolchain::Diagnostic::Kind::missing_dependency);
  return lacking == nullptr ? "" : lacking->symbol;
}

}  // namespace faultline::build_systems
