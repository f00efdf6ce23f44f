#include "toolchain/compiler_messages.hpp"

#include <algorithm>
#include <charconv>

#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::toolchain {
namespace {

using Kind = Diagnostic::Kind;

/// Not an object, a library, or a linker's own name such as ld.lld.
bool names_source_file(std::string_view word) {
  static const Pattern source(R"(\.[^./]+$)");
  static const Pattern other(R"(\.(o|a|so|lld|gold|bfd|mold|exe)$)");
  return source.occurs_in(word) && !other.occurs_in(word);
}

/// The line of source that a compiler quotes below its message.
std::string_view quoted_source(Lines lines, std::size_t at) {
  static const Pattern margin(R"(^\s*\d+ \| (.*))");
  if (at + 1 == lines.size()) return {};
  const auto numbered = margin.find(lines[at + 1]);
  return trim(numbered ? (*numbered)[1] : lines[at + 1]);
}

/// gcc's words for what clang words otherwise, so that a fault has one signature under both.
std::string in_gcc_words(std::string_view message, std::string_view source) {
  static const Pattern directive(R"(^#\s*(error|warning)\b)");
  static const Pattern clang_name(R"(\[-Werror=#warnings\]$)");
  static const Pattern undeclared("^error: use of undeclared identifier ('[^']*').*");
  static const Pattern implicit(R"(^error: (?:call to undeclared|implicit declaration of) function ('[^']*').*)");
  static const Pattern not_found("^fatal error: '([^']*)' file not found$");
  constexpr std::string_view lead = "error: ";
  if (const std::string name(directive.capture(source));
      !name.empty() && message.starts_with(lead) && !message.starts_with("error: #"))
    return clang_name.replace("error: #" + name + ' ' + std::string(message.substr(lead.size())), "[-Werror=cpp]");
  std::string text = undeclared.replace(std::string(message), R"(error: \1 undeclared)");
  text = implicit.replace(std::move(text), R"(error: implicit declaration of function \1)");
  return not_found.replace(std::move(text), R"(fatal error: \1: No such file or directory)");
}

/// Sets the kind and the symbol from the message, whose quotes are plain.
void classify(Diagnostic& error, const std::string& message, std::string_view source) {
  static const Pattern undeclared(
      "(?:implicit declaration of function|unknown type name|no member named) '([^']*)'"
      "|'([^']*)' (?:undeclared|was not declared|does not name a type|is not a member of)");
  static const Pattern redefined("redefinition of '([^']*)'");
  static const Pattern header(R"(^fatal error: (\S+): No such file or directory)");
  static const Pattern package(R"(^error: package (\S+\.\S+) does not exist)");
  const auto take = [&](const Pattern& pattern, Kind kind) {
    const std::string_view name = pattern.capture(message);
    if (!name.empty()) error.kind = kind;
    return std::string(name);
  };
  // Under -Werror, a #warning is as deliberate as an #error.
  if (message.starts_with("error: #error") || message.starts_with("error: #warning")) {
    error.kind = Kind::rejection;
  } else if (const std::string name(header.capture(message)); !name.empty()) {
    // By custom, a header in quotes is the project's own.
    if (source.find('<' + name + '>') != std::string_view::npos) error.kind = Kind::missing_header;
    if (error.kind == Kind::missing_header) error.symbol = name;
  } else {
    error.symbol = take(package, Kind::missing_package);
    if (error.symbol.empty()) error.symbol = bare_symbol(take(undeclared, Kind::undeclared_name));
    if (error.symbol.empty()) error.symbol = bare_symbol(take(redefined, Kind::redefinition));
  }
}

/// lld and mold give the place on a later line.
FileLine place_of_reference(Lines lines, std::size_t at) {
  static const Pattern reference(R"(^\s*>>> referenced by (.*?)(?: \(.*)?$)");
  return at + 1 < lines.size() ? place_in(reference.capture(lines[at + 1])) : FileLine();
}

}  // namespace

FileLine place_in(std::string_view text) {
  FileLine place;
  while (!text.empty()) {
    const std::string_view field = trim(text.substr(0, text.find(':')));
    text.remove_prefix(std::min(text.find(':'), text.size() - 1) + 1);
    if (field.starts_with('(') || !names_source_file(field)) continue;
    place = {std::string(field)};
    std::from_chars(text.begin(), text.end(), place.line);
    if (place.line > 0) break;
  }
  return place;
}

std::string bare_symbol(std::string_view quoted) {
  static const Pattern last_word(R"((\w+)\W*$)");
  return std::string(last_word.capture(quoted.substr(0, quoted.find_first_of("(<[;"))));
}

std::optional<Diagnostic> read_compiler_message(Lines lines, std::size_t at) {
  static const Pattern located(R"(^([^\s:][^:]*):(\d+)(?::\d+)?: ((?:fatal )?[Ee]rror: .*))");
  static const Pattern expansion(R"(^(.*?): note: ((?:in expansion of|expanded from) macro.*))");
  static const Pattern driver(
      R"(^(\S*[/-])?(cc|cc1|cc1plus|c\+\+|gcc|g\+\+|clang|clang\+\+)(-\d+)?: (fatal )?error: )");
  static const Pattern summary(R"(compilation terminated|^\d+ (errors?|warnings?)\b)");
  const std::string_view line = lines[at];
  if (const auto found = located.find(line)) {
    Diagnostic error{.place = {std::string((*found)[1])}, .message = std::string((*found)[3])};
    std::from_chars((*found)[2].begin(), (*found)[2].end(), error.place.line);
    const std::string_view source = quoted_source(lines, at);
    const std::string message = in_gcc_words(normalised(error.message), source);
    error.signature = normalised(error.place.file + ':' + std::string((*found)[2]) + ": " + message);
    classify(error, message, source);
    return error;
  }
  if (const auto found = expansion.find(line))
    return Diagnostic{
        .kind = Kind::macro_expansion, .place = place_in((*found)[1]), .message = std::string((*found)[2])};
  if (summary.occurs_in(line)) return Diagnostic{.kind = Kind::summary};
  if (driver.occurs_in(line)) return Diagnostic{.kind = Kind::driver_error, .signature = normalised(line)};
  return std::nullopt;
}

std::optional<Diagnostic> read_linker_message(Lines lines, std::size_t at) {
  static const Pattern gnu(R"(^(.*?)((?:error: )?(undefined reference to|multiple definition of) )"
                           R"(\S*?(?:`|'|‘)(.*?)(?:'|’)(?:;.*|$| follow.*)))");
  static const Pattern llvm("^(.*?)((?:error: )?((?:undefined|duplicate) symbol): (.*))");
  static const Pattern library(R"((?:cannot find|unable to find library) -l([\w+.-]+)|library not found: (\S+))");
  static const Pattern summary(R"(ld returned \d+ exit|linker command failed)");
  const std::string_view line = lines[at];
  std::optional<Pattern::Match> found = gnu.find(line);
  if (!found) found = llvm.find(line);
  if (found && (*found)[1].find("warning:") == std::string_view::npos) {
    const std::string words((*found)[3]);
    const FileLine place = place_in((*found)[1]);
    return Diagnostic{.kind = words.starts_with("undefined") ? Kind::undefined_symbol : Kind::duplicate_symbol,
                      .place = place.file.empty() ? place_of_reference(lines, at) : place,
                      .symbol = bare_symbol((*found)[4]),
                      .message = std::string((*found)[2]),
                      .signature = words + " '" + std::string((*found)[4]) + "'"};
  }
  if (const std::string name(library.capture(line)); !name.empty())
    return Diagnostic{.kind = Kind::missing_library, .symbol = name, .signature = "cannot find -l" + name};
  if (summary.occurs_in(line)) return Diagnostic{.kind = Kind::summary};
  return std::nullopt;
}

}  // namespace faultline::toolchain
