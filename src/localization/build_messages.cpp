#include "localization/build_messages.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "source/words.hpp"
#include "support/wording.hpp"

namespace faultline::localization {
namespace {

using MessageKind = BuildMessage::Kind;

struct SymbolPhrase {
  std::string_view words;
  MessageKind kind = MessageKind::missing_symbol;
  bool symbol_follows = true;
};

constexpr std::array<SymbolPhrase, 14> symbol_phrases{{
    {"undefined reference to "},
    {"undefined symbol: "},
    {"use of undeclared identifier "},
    {"call to undeclared function "},
    {"implicit declaration of function "},
    {"unknown type name "},
    {"no member named "},
    {"multiple definition of ", MessageKind::duplicate_symbol},
    {"duplicate symbol: ", MessageKind::duplicate_symbol},
    {"redefinition of ", MessageKind::duplicate_symbol},
    {" undeclared", MessageKind::missing_symbol, false},
    {" was not declared", MessageKind::missing_symbol, false},
    {" does not name a type", MessageKind::missing_symbol, false},
    {" is not a member of", MessageKind::missing_symbol, false},
}};

/// The last identifier of "'space::name(int)'", whatever the quotes.
std::string bare_symbol(std::string_view text) {
  text = text.substr(0, text.find_first_of("(<[;"));
  while (!text.empty() && !is_word_character(text.back())) text.remove_suffix(1);
  std::size_t start = text.size();
  while (start > 0 && is_word_character(text[start - 1])) --start;
  return std::string(text.substr(start));
}

/// Up to the quote that closes the name at its start.
std::string_view first_quoted(std::string_view text) {
  return text.substr(0, std::min(text.find('\'', 1), text.find("’")));
}

bool names_source_file(std::string_view word) {
  const std::string_view extension = word.substr(std::min(word.rfind('.'), word.size()));
  // Objects, libraries, and the linkers' own names, such as ld.lld.
  return extension.size() > 1 && extension.find('/') == std::string_view::npos &&
         !source::is_one_of(extension, {".o", ".a", ".so", ".lld", ".gold", ".bfd", ".mold", ".exe"});
}

/// The last file among the colon-separated fields before a message, with its line if one follows it.
FileLine place_before(std::string_view text) {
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

std::optional<BuildMessage> message_in(std::string_view line) {
  if (line.find("warning:") != std::string_view::npos) return std::nullopt;
  const std::size_t error = std::min(line.find("error:"), line.find("error["));
  for (const SymbolPhrase& phrase : symbol_phrases) {
    const std::size_t at = line.find(phrase.words);
    if (at == std::string_view::npos || line.find("note:") < at) continue;
    const std::string_view quoted =
        phrase.symbol_follows ? first_quoted(line.substr(at + phrase.words.size())) : line.substr(0, at);
    const std::size_t start = std::min(at, error);
    return BuildMessage{phrase.kind, place_before(line.substr(0, start)), bare_symbol(quoted),
                        std::string(line.substr(start))};
  }
  if (error != std::string_view::npos) {
    return BuildMessage{MessageKind::error, place_before(line.substr(0, error)), "", std::string(line.substr(error))};
  }
  const std::size_t expansion = std::min(line.find("in expansion of macro"), line.find("expanded from macro"));
  if (expansion == std::string_view::npos) return std::nullopt;
  return BuildMessage{MessageKind::context, place_before(line.substr(0, expansion)), "",
                      std::string(line.substr(expansion))};
}

}  // namespace

std::vector<BuildMessage> read_build_messages(std::span<const std::string> lines) {
  std::vector<BuildMessage> messages;
  bool after_error = false;
  for (const std::string& whole : lines) {
    const std::string_view line = trim(whole);
    // lld, mold and rustc give the place on a later line.
    for (const std::string_view lead : {">>> referenced by ", "--> "}) {
      if (!after_error || !line.starts_with(lead)) continue;
      BuildMessage message = messages.back();
      message.place = place_before(line.substr(lead.size(), line.find(" (") - lead.size()));
      if (messages.back().place.file.empty()) messages.pop_back();
      messages.push_back(std::move(message));
    }
    if (line.find("warning:") != std::string_view::npos) after_error = false;
    const std::optional<BuildMessage> message = message_in(line);
    if (!message || (message->kind == MessageKind::context && !after_error)) continue;
    messages.push_back(*message);
    after_error = true;
  }
  return messages;
}

}  // namespace faultline::localization
