#include "build_systems/unresolved_symbols.hpp"

#include <fmt/core.h>

#include "project/project_files.hpp"
#include "toolchain/compiler_messages.hpp"
#include "trace/undefined_symbols.hpp"

namespace faultline::build_systems {

void fail_on_unresolved_symbols(const BuildContext& context, TracedBuild& build) {
  if (!build.step.passed() || !build.has_compiled()) return;
  const trace::Folders folders = context.folders();
  std::vector<std::filesystem::path> files = project::files_in(context.project.build.source);
  for (std::filesystem::path& file : files) file = context.project.build.source / file;
  const auto in_project = [&](const std::string& file) {
    return (context.project.build.source / folders.relative(file)).lexically_relative(context.project.folder).string();
  };
  for (const trace::UndefinedSymbol& found : trace::undefined_symbols(build.trace, folders, files)) {
    const std::string signature = fmt::format("undefined reference to '{}'", found.symbol);
    const std::string action = trace::name_of(build.trace.actions[found.action], folders);
    const std::string user = found.source.empty() ? "" : in_project(found.source);
    build.unresolved[action].push_back(signature);
    build.step.diagnostics.push_back(
        {.kind = toolchain::Diagnostic::Kind::undefined_symbol,
         .place = {user},
         .symbol = toolchain::bare_symbol(found.symbol),
         .message = signature,
         .signature = signature,
         .excerpt = fmt::format("{}: {}\n  the build passes, but nothing in it defines that\n",
                                user.empty() ? action : user, signature)});
    if (context.echo) fmt::print(stderr, "{}", build.step.diagnostics.back().excerpt);
  }
  if (build.unresolved.empty()) return;
  build.step.verdict = toolchain::Verdict::failed;
  build.step.exit = {toolchain::Exit::Kind::unreported};
  build.step.failure_start = build.step.output.size();
}

}  // namespace faultline::build_systems
