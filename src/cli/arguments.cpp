#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>
#include <type_traits>

#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

/// CLI11 would read "-1" as a huge unsigned number and "010" as octal.
template <typename Number>
Number to_number(const Option& option, const std::string& text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool read = error == std::errc() && end == text.data() + text.size();
  if constexpr (std::is_integral_v<Number>) {
    if (read && number >= option.least) return number;
    throw InputError(fmt::format("{} takes a whole number from {} up, not '{}'", option.names, option.least, text));
  } else {
    if (read && std::isfinite(number)) return number;
    throw InputError(fmt::format("{} takes a number such as 2.5, not '{}'", option.names, text));
  }
}

struct Binder {
  CLI::App& app;
  const Option& option;

  CLI::Option* operator()(bool* flag) const { return app.add_flag(option.names, *flag, option.help); }
  CLI::Option* operator()(std::string* text) const {
    return app.add_option(option.names, *text, option.help)->default_str(*text);
  }
  CLI::Option* operator()(std::vector<std::string>* list) const {
    return app.add_option(option.names, *list, option.help)->allow_extra_args(!option.names.starts_with('-'));
  }
  template <typename Number>
  CLI::Option* operator()(Number* number) const {
    return bind<Number>(number)->default_str(option.required ? "" : fmt::format("{}", *number));
  }
  template <typename Number>
  CLI::Option* operator()(std::optional<Number>* number) const {
    return bind<Number>(number);
  }

  template <typename Number, typename Target>
  CLI::Option* bind(Target* target) const {
    const auto store = [target, option = option](const std::string& text) {
      *target = to_number<Number>(option, text);
    };
    return app.add_option_function<std::string>(option.names, store, option.help);
  }
};

void add_command(CLI::App& parent, const Command& command, Context& context, const Command*& chosen) {
  CLI::App& app = *parent.add_subcommand(command.name, command.summary);
  app.footer(command.example.empty() ? "" : "Example:\n  " + command.example);
  std::vector<Option> options = command.options;
  std::ranges::move(shared_options(context), std::back_inserter(options));
  for (const Option& option : options) {
    std::visit(Binder{app, option}, option.target)->type_name(option.value_name)->required(option.required);
  }
  for (const Command& subcommand : command.subcommands) add_command(app, subcommand, context, chosen);
  app.require_subcommand(command.run ? 0 : 1, 1);
  if (command.run) {
    app.callback([&command, &chosen] { chosen = chosen == nullptr ? &command : chosen; });
  }
}

}  // namespace

std::vector<Option> shared_options(Context& context) {
  return {{"--json", &context.json, "Print the result as JSON"},
          {"--seed", &context.seed, "Seed of every random choice", "N"}};
}

const Command* parse_arguments(std::span<const Command> commands, std::span<char*> arguments, Context& context) {
  CLI::App app("Finds which combination of options breaks a program, and which line is to blame.", "faultline");
  app.set_version_flag("--version", "faultline " FAULTLINE_VERSION);
  app.require_subcommand(1);
  app.footer("Example:\n  faultline init && faultline hunt");
  const Command* chosen = nullptr;
  std::vector<std::string> names;
  for (const Command& command : commands) {
    add_command(app, command, context, chosen);
    names.push_back(command.name);
  }

  const std::string first = arguments.size() > 1 ? arguments[1] : "";
  const bool known = std::ranges::count(names, first) > 0;
  const std::string help = fmt::format("see 'faultline {}--help'", known ? first + " " : "");
  if (!known && !first.empty() && !first.starts_with('-')) {
    throw InputError(fmt::format("unknown command '{}'", first), did_you_mean(first, names, help));
  }
  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::Success& request) {
    app.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what(), help);
  }
  return chosen;
}

}  // namespace faultline::cli
