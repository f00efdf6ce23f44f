#include "build_systems/cargo/cargo_inputs.hpp"

#include <cstdlib>
#include <set>

#include "build_systems/left_overs.hpp"
#include "project/project_files.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"
#include "trace/dependency_rules.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {
namespace {

std::filesystem::path rust_home(const char* variable, const char* usual) {
  if (const char* given = std::getenv(variable)) return std::filesystem::absolute(given);
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home == nullptr ? "/" : home) / usual;
}

void add_rust_settings(const BuildContext& context, std::set<std::string>& files) {
  files.insert(rust_home("RUSTUP_HOME", ".rustup") / "settings.toml");
  for (const char* name : {"config", "config.toml"}) files.insert(rust_home("CARGO_HOME", ".cargo") / name);
  for (std::filesystem::path folder = context.original().build.source; folder.has_relative_path();) {
    folder = folder.parent_path();
    for (const char* name : {".cargo/config", ".cargo/config.toml", "rust-toolchain", "rust-toolchain.toml"})
      files.insert(folder / name);
  }
}

/// Cargo keeps what rustc has answered, which includes the toolchain's folder on a line of its own.
void add_rust_toolchain(const BuildContext& context, std::set<std::string>& files) {
  static const Pattern folder(R"(\\n(/[^\\"]+))");
  const std::string answers = trace::content_of(context.folder / "target/.rustc_info.json").value_or("");
  for (const Pattern::Match& match : folder.find_all(answers)) {
    const std::filesystem::path root(match[1]);
    // The compiler proper is a library that has a hash of itself in its name.
    if (trace::file_exists(root / "bin/rustc")) files.insert({root / "bin/rustc", root / "lib", root / "lib/rustlib"});
  }
}

void add_rust_source(const std::filesystem::path& file, std::set<std::string>& files) {
  if (!files.insert(file).second) return;
  for (std::filesystem::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (!trace::file_exists(folder / "Cargo.toml")) continue;
    files.insert(folder / "Cargo.toml");
    return;
  }
}

void add_rust_sources(const BuildContext& context, std::set<std::string>& files) {
  // Fetched crates never change, and the lock file names them.
  const std::filesystem::path fetched = rust_home("CARGO_HOME", ".cargo");
  const auto holds_no_rules = [](const std::string& path) {
    return path.ends_with("/incremental") || path.ends_with("/.fingerprint") || path.ends_with("/out");
  };
  for (const std::filesystem::directory_entry& entry : entries_besides(context.folder / "target", holds_no_rules)) {
    if (entry.path().extension() != ".d") continue;
    const std::string rules = trace::content_of(entry.path()).value_or("");
    // Comments at the end give the values of variables.
    for (const std::string& name : trace::compiler_prerequisites(rules.substr(0, rules.find("\n#")))) {
      const std::filesystem::path file = (context.folder / name).lexically_normal();
      if (!project::lies_in(file, fetched / "registry") && !project::lies_in(file, fetched / "git"))
        add_rust_source(file, files);
    }
  }
}

}  // namespace

Strings files_read_by_cargo(const BuildContext& context) {
  std::set<std::string> files;
  add_rust_settings(context, files);
  add_rust_toolchain(context, files);
  add_rust_sources(context, files);
  return {files.begin(), files.end()};
}

}  // namespace faultline::build_systems
