#include "build_systems/options/outline.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "build_systems/left_overs.hpp"
#include "project/hash.hpp"
#include "project/project_files.hpp"
#include "source/preprocessor/logical_lines.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {

Strings words_of_command(std::string_view line) {
  static const Pattern word(R"((?:"[^"]*"|'[^']*'|[^\s;])+)");
  Strings words;
  for (const Pattern::Match& match : word.find_all(line))
    std::erase_if(words.emplace_back(match[0]), [](char letter) { return letter == '"' || letter == '\''; });
  return words;
}

void Outline::add_command(const Strings& words) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (word.starts_with("-D")) {
      const std::string macro = word == "-D" && at + 1 < words.size() ? words[++at] : word.substr(2);
      const std::size_t sign = macro.find('=');
      macros[macro.substr(0, sign)] = sign == std::string::npos ? "1" : macro.substr(sign + 1);
    } else if (word.starts_with('-')) {
      flags.insert(word);
    } else if (project::is_c_or_cpp_unit(word)) {
      units.insert(word);
    }
  }
}

void Outline::add_header(std::string_view text) {
  static const Pattern definition(R"((\w+)(?: (.*))?)");
  std::vector<bool> open;  // for each #if, whether it is `#if 0`
  for (const source::LogicalLine& line : source::logical_lines(text)) {
    if (line.directive == "if") open.push_back(line.text == "0");
    if (line.directive == "else" && !open.empty()) open.back() = false;
    if (line.directive == "endif" && !open.empty()) open.pop_back();
    if (line.directive != "define" || std::find(open.begin(), open.end(), true) != open.end()) continue;
    if (const auto match = definition.match(line.text)) macros[std::string((*match)[1])] = (*match)[2];
  }
}

Outline outline_of_tree(const std::filesystem::path& tree, const std::function<bool(const std::string&)>& is_note) {
  static const Pattern library(R"( (-l[A-Za-z][\w.+-]*|-L/\S+))");
  Outline outline;
  for (const std::filesystem::directory_entry& entry : entries_besides(tree, is_note)) {
    const std::optional<std::string> text = trace::content_of(entry.path());
    if (!text) continue;
    outline.rest.insert(project::Hash().add(entry.path().string()).add(*text).text());
    if (entry.path().extension().string().starts_with(".h")) outline.add_header(*text);
    if (entry.path().filename() != "build.ninja" && entry.path().filename() != "link.txt") continue;
    for (const Pattern::Match& match : library.find_all(*text)) outline.flags.emplace(match[1]);
  }
  const nlohmann::json commands =
      nlohmann::json::parse(trace::content_of(tree / "compile_commands.json").value_or(""), nullptr, false);
  for (const nlohmann::json& command : commands.is_array() ? commands : nlohmann::json::array())
    outline.add_command(words_of_command(command.value("command", "")));
  return outline;
}

Outline outline_of_commands(std::string_view text) {
  Outline outline;
  for (const std::string_view line : split_lines(text)) {
    const Strings words = words_of_command(line);
    if (words.empty() || words[0] == "echo" || words[0] == "printf" || words[0].ends_with("make")) continue;
    outline.add_command(words);
    outline.rest.insert(project::Hash().add_all(words).text());
  }
  return outline;
}

Strings added_flags(const Outline& usual, const Outline& changed) {
  Strings added;
  std::ranges::set_difference(changed.flags, usual.flags, std::back_inserter(added));
  return added;
}

}  // namespace faultline::build_systems
