#include <fmt/format.h>

#include "cli/describe/descriptions.hpp"

namespace faultline::cli {
namespace {

constexpr const char* reference_opening = R"(# Commands

`faultline describe markdown` prints this page, and `faultline COMMAND --help` adds the defaults. The
[README](../README.md#manual) says which page explains each command.

Results go to standard output, and progress to standard error. `NO_COLOR` turns colour off.

| Exit status | Meaning |
|---|---|
| 0 | The question was answered |
| 1 | A hunt or a run met a fault, or a check failed |
| 2 | Bad usage or input |
| 3 | The work could not be finished or decided |
| 130 | Interrupted. A hunt resumes where it stopped |

Every command takes these options.
)";

std::string option_table(std::span<const Option> positional, std::span<const Option> named) {
  std::string rows;
  for (const std::span<const Option> options : {positional, named}) {
    for (const Option& option : options) {
      const bool has_value = option.names.starts_with('-') && value_kind(option) != ValueKind::none;
      rows += fmt::format("| `{}{}` | {} |\n", fmt::join(names_of(option), ", "),
                          has_value ? ' ' + option.value_name : "", option.help);
    }
  }
  return rows.empty() ? "" : "\n| Argument | Meaning |\n|---|---|\n" + rows;
}

}  // namespace

std::string reference_page(std::span<const Usage> usages, std::span<const Option> shared) {
  std::string text = reference_opening + option_table({}, shared);
  for (const Usage& usage : usages.subspan(1)) {
    text += fmt::format("\n## `{}`\n\n{}.\n\n```sh\n{}\n```\n{}", synopsis_of(usage), usage.command->summary,
                        usage.command->example, option_table(usage.positional, usage.named));
  }
  return text;
}

}  // namespace faultline::cli
