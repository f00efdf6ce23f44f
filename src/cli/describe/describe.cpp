#include <fmt/core.h>

#include <array>
#include <memory>
#include <nlohmann/json.hpp>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/describe/descriptions.hpp"
#include "cli/output.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

ExitStatus run_describe(const std::string& format, std::span<const Command> commands, const Context& context) {
  const std::array<std::string, 4> formats{"man", "markdown", "bash", "zsh"};
  constexpr std::array writers{manual_page, reference_page, bash_completion, zsh_completion};
  Context unused;
  bool help = false;
  std::vector<Option> shared = shared_options(unused);
  shared.push_back({"-h,--help", &help, "Print the help, with an example"});
  const std::string text = writers.at(choose("format", format, formats))(usages_of(commands), shared);
  context.json ? print_json({{"text", text}}) : fmt::print("{}", text);
  return ExitStatus::answered;
}

}  // namespace

Command describe_command(const std::vector<Command>& commands) {
  const auto format = std::make_shared<std::string>();
  return {.name = "describe",
          .summary = "Print the manual page, or the completions for a shell",
          .example = "source <(faultline describe bash)",
          .options = {{"FORMAT", format.get(), "man, markdown, bash or zsh", "", true}},
          .run = [format, &commands](const Context& context) { return run_describe(*format, commands, context); }};
}

}  // namespace faultline::cli
