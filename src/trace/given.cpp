#include "trace/given.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "support/pattern.hpp"
#include "support/wording.hpp"
#include "trace/tokens.hpp"

namespace faultline::trace {
namespace {

bool compiles_for_real(const Action& action) { return action.is_real() && !action.sources.empty(); }

/// Nothing for an object, a library or a precompiled header.
std::optional<std::string> text_of(const std::string& file) {
  static const Pattern binary(R"(\.(o|a|so[.0-9]*|[gp]ch)$)");
  if (binary.occurs_in(file)) return std::nullopt;
  std::optional<std::string> content = content_of(file);
  return content && content->find('\0') == std::string::npos ? std::move(content) : std::nullopt;
}

/// Each once, in the order in which they were first read.
std::vector<std::string> files_compiled(const BuildTrace& trace, const Folders& folders) {
  std::vector<std::string> files;
  std::unordered_set<std::string_view> seen;
  for (const Action& action : trace.actions) {
    if (!compiles_for_real(action)) continue;
    for (const std::string& file : action.inputs) {
      if (folders.contain(file) && seen.insert(file).second) files.push_back(file);
    }
  }
  return files;
}

using Macros = std::map<std::string, std::set<std::string>>;

void add_macro_options(const std::vector<std::string>& words, const Folders& folders, Macros& macros) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::size_t start = words[i].starts_with("-Wp,-D") ? 6 : 2;
    if (start == 2 && !words[i].starts_with("-D")) continue;
    const std::string setting = words[i] == "-D" && i + 1 < words.size() ? words[++i] : words[i].substr(start);
    const std::size_t sign = setting.find('=');
    macros[setting.substr(0, setting.find_first_of("=("))].insert(
        sign == std::string::npos ? "1" : folders.without_paths(setting.substr(sign + 1)));
  }
}

void add_defines(std::string_view text, Macros& macros) {
  const std::vector<Token> tokens = tokens_of(text);
  for (std::size_t i = 2; i < tokens.size(); ++i) {
    if (tokens[i - 2].text != "#" || tokens[i - 1].text != "define") continue;
    const std::string_view rest = text.substr(tokens[i].text.end() - text.begin());
    macros[std::string(tokens[i].text)].emplace(trim(rest.substr(0, rest.find('\n'))));
  }
}

MacroUse use_at(std::span<const Token> tokens, std::size_t index) {
  const auto before = [&](std::size_t steps) {
    return index >= steps ? tokens[index - steps].text : std::string_view();
  };
  if (!tokens[index].in_directive) return MacroUse::value;
  if (before(1) == "defined" || (before(1) == "(" && before(2) == "defined")) return MacroUse::presence;
  if (before(2) != "#") return MacroUse::value;
  if (before(1) == "define" || before(1) == "undef") return MacroUse::none;
  return before(1).ends_with("ifdef") || before(1).ends_with("ifndef") ? MacroUse::presence : MacroUse::value;
}

}  // namespace

std::map<std::string, std::set<std::string>> given_macros(const BuildTrace& trace, const Folders& folders) {
  Macros macros;
  for (const Action& action : trace.actions) {
    if (!compiles_for_real(action)) continue;
    add_macro_options(action.arguments, folders, macros);
    add_macro_options(action.delivered, folders, macros);
  }
  for (const std::string& file : files_compiled(trace, folders)) {
    if (folders.is_generated(file)) add_defines(folders.without_paths(text_of(file).value_or("")), macros);
  }
  return macros;
}

std::map<std::string, MacroUse> macro_uses(const std::vector<std::string>& texts, const std::set<std::string>& macros) {
  std::map<std::string, MacroUse> uses;
  std::unordered_map<std::string_view, MacroUse*> by_name;
  for (const std::string& macro : macros) by_name.emplace(macro, &uses[macro]);
  for (const std::string& text : texts) {
    const std::vector<Token> tokens = tokens_of(text);
    for (std::size_t index = 0; index < tokens.size(); ++index) {
      const auto found = by_name.find(tokens[index].text);
      if (found != by_name.end()) *found->second = std::max(*found->second, use_at(tokens, index));
    }
  }
  return uses;
}

}  // namespace faultline::trace
