#include "trace/given.hpp"

#include <xxhash.h>

#include <algorithm>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "support/pattern.hpp"
#include "support/wording.hpp"
#include "trace/tokens.hpp"

namespace faultline::trace {
namespace {

std::uint64_t hash_of_text(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

bool compiles_for_real(const Action& action) { return action.is_real() && !action.sources.empty(); }

/// Objects and libraries hold their tree's path, and their own actions have fingerprints, so they count as no text.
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

std::map<std::string, std::uint64_t> fingerprints(const BuildTrace& trace, const Folders& folders) {
  std::unordered_map<std::string_view, std::uint64_t> contents;  // 0 for a file that is not generated text
  const auto hash_of_file = [&](const std::string& file) {
    const auto [known, is_new] = contents.try_emplace(file);
    const std::optional<std::string> text = is_new ? text_of(file) : std::nullopt;
    if (text && folders.is_generated(file)) known->second = hash_of_text(folders.without_paths(*text));
    return known->second;
  };

  std::map<std::string, std::uint64_t> prints;
  for (const Action& action : trace.actions) {
    if (!action.is_real()) continue;
    std::string given = action.tool;
    for (const auto* words : {&action.arguments, &action.delivered}) {
      for (const std::string& word : *words) given.append(1, '\0').append(word);
    }
    for (const auto& [name, value] : action.variables) given.append(1, '\0').append(name).append("=").append(value);
    for (const std::string& file : action.inputs) {
      const std::uint64_t hash = folders.contain(file) ? hash_of_file(file) : 0;
      if (hash != 0) given.append(1, '\0').append(std::to_string(hash));
    }
    std::string name = name_of(action, folders);
    if (action.kind == Action::Kind::compile) name += " -> " + folders.relative(action.output);
    prints[name] = hash_of_text(folders.without_paths(std::move(given)));
  }
  return prints;
}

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

std::vector<std::string> project_texts(const BuildTrace& trace, const Folders& folders) {
  std::vector<std::string> texts;
  for (const std::string& file : files_compiled(trace, folders)) {
    if (std::optional<std::string> text = text_of(file)) texts.push_back(std::move(*text));
  }
  return texts;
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
