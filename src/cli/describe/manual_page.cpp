#include <fmt/format.h>

#include "cli/describe/descriptions.hpp"

namespace faultline::cli {
namespace {

constexpr const char* manual_opening = R"(.TH FAULTLINE 1 "" "faultline {}" "User Commands"
.nh
.ad l
.SH NAME
faultline \- find which combination of options breaks a program, and which line is to blame
.SH SYNOPSIS
.B faultline
.IR COMMAND " [" ARGUMENT ...]
.SH DESCRIPTION
.B faultline hunt
builds and tests a small sample of a project\(aqs configurations, narrows each failure down to the options that cause
it, and ranks the lines that may be at fault. Each stage is also a command that works on files.
Results go to standard output, and progress to standard error.
.SH OPTIONS
Every command takes these.
)";

constexpr const char* manual_closing = R"(.SH EXIT STATUS
.TP
.B 0
The question was answered.
.TP
.B 1
A hunt or a run met a fault, or a check failed.
.TP
.B 2
Bad usage or input.
.TP
.B 3
The work could not be finished or decided.
.TP
.B 130
Interrupted. A hunt resumes where it stopped.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If it is not empty, nothing is printed in colour.
.SH FILES
.TP
.I faultline.toml
In a project: its feature model, and the commands that build and test one configuration.
.TP
.I .faultline/
In a project: the verdicts, logs and reports of its hunts.
.SH SEE ALSO
The full manual is in
.I share/doc/faultline
under the prefix of the installation.
)";

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char byte : text) {
    if (byte == '\\') {
      escaped += "\\e";
    } else {
      escaped += byte == '-' ? "\\-" : byte == '\'' ? "\\(aq" : byte == '\n' ? "\n\\&" : std::string{byte};
    }
  }
  return escaped;
}

std::string option_entries(std::span<const Option> options) {
  std::string text;
  for (const Option& option : options) {
    const bool has_value = option.names.starts_with('-') && value_kind(option) != ValueKind::none;
    text += fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(fmt::to_string(fmt::join(names_of(option), ", "))),
                        has_value ? " \\fI" + roff(option.value_name) + "\\fR" : "", roff(option.help));
  }
  return text;
}

std::string command_entry(const Usage& usage) {
  return fmt::format(".SS {}\n{}.\n{}{}.PP\nExample:\n.RS\n.B {}\n.RE\n", roff(synopsis_of(usage)),
                     roff(usage.command->summary), option_entries(usage.positional), option_entries(usage.named),
                     roff(usage.command->example));
}

}  // namespace

std::string manual_page(std::span<const Usage> usages, std::span<const Option> shared) {
  std::string text = fmt::format(manual_opening, FAULTLINE_VERSION) + option_entries(shared) + ".SH COMMANDS\n";
  for (const Usage& usage : usages.subspan(1)) text += command_entry(usage);
  return text + manual_closing;
}

}  // namespace faultline::cli
