#include "runner/local/surveyed_calls.hpp"

#include <algorithm>
#include <sstream>

#include "project/project_files.hpp"
#include "support/pattern.hpp"
#include "trace/dry_run.hpp"

namespace faultline::runner {
namespace {

/// The flags that bear on one source, without those that name files to write or to link.
Strings flags_of(const trace::Action& action) {
  static const Pattern with_value(
      "-([oxDUILlTuzeABFG]|M[FTQJ]|include(-pch)?|imacros|i(system|quote|dirafter|prefix|withprefix(before)?|sysroot|"
      "multilib)|X(linker|assembler|preprocessor|clang)|mllvm|target|arch|aux-info|dump(base(-ext)?|dir)|specs|wrapper|"
      "-(param|sysroot|output|serialize-diagnostics))");
  static const Pattern needless(
      "(?s)-([cS]|[oMlLT].*|[uze]\x1f.*|Wl,.*|Wp,-M.*|Xlinker.*|shared|static.*|rdynamic|s|(no-)?pie|-output.*|"
      "-serialize-diagnostics.*|aux-info.*|-?save-temps.*|include-pch.*|Xclang\x1f(-include-pch|.*[.]pch)|Winvalid-"
      "pch)");
  Strings words = action.arguments;
  words.insert(words.end(), action.delivered.begin(), action.delivered.end());
  Strings flags;
  for (std::size_t at = 0; at < words.size(); ++at) {
    std::string flag = words[at];
    if (!flag.starts_with('-')) continue;
    if (at + 1 < words.size() && with_value.matches_all_of(flag)) flag += scanning::word_break + words[++at];
    if (!needless.matches_all_of(flag)) flags.push_back(std::move(flag));
  }
  return flags;
}

/// As the command spelled it, since messages and __FILE__ repeat that.
std::string spelling_of(const std::string& source, const trace::Action& action) {
  const auto word = std::ranges::find_if(action.arguments, [&](const std::string& each) {
    std::error_code absent;
    return trace::base_name(each) == trace::base_name(source) &&
           std::filesystem::equivalent(std::filesystem::path(action.folder) / each, source, absent);
  });
  return word == action.arguments.end() ? source : *word;
}

scanning::LinkCall link_call(const trace::Action& action) {
  using Kind = scanning::LinkCall::Kind;
  static const Pattern shared("(^|,)(--?shared|-Bshareable)($|,)");
  static const Pattern partial("(^|,)(-r|--relocatable)($|,)");
  static const Pattern collects("(^|,)--?gc-sections");
  static const Pattern whole("(^|,)--?whole-archive");
  static const Pattern refuses("(^|,)(--no-undefined|(-z)?defs)($|,)");
  const auto has = [&](const Pattern& option) {
    return std::ranges::any_of(action.arguments, [&](const std::string& word) { return option.occurs_in(word); });
  };
  const Kind kind = action.kind == trace::Action::Kind::archive ? Kind::archive
                    : has(partial)                              ? Kind::bundle
                    : has(shared)                               ? Kind::shared_library
                                                                : Kind::program;
  return {action.output, kind, has(collects), has(whole), has(refuses)};
}

}  // namespace

void add_calls(const trace::BuildTrace& trace, const trace::Folders& folders, scanning::Survey& survey) {
  std::set<std::string> outputs;
  for (const trace::Action& action : trace.actions) {
    if (action.is_real()) outputs.insert(action.output);
  }
  for (const trace::Action& action : trace.actions) {
    if (!action.is_real()) continue;
    Strings inputs = trace::own_inputs(action, outputs);
    const Strings flags = action.sources.empty() ? Strings() : flags_of(action);
    for (const std::string& source : action.sources) {
      if (!project::is_c_or_cpp_unit(source)) continue;
      const bool is_alone = action.kind == trace::Action::Kind::compile && !action.output.empty();
      const bool is_cpp =
          !source.ends_with(".c") || trace::base_name(action.program).find("++") != std::string_view::npos;
      survey.units.push_back(
          {{is_alone ? action.output : action.output + ' ' + source, source, spelling_of(source, action),
            folders.relative(source), action.folder, action.program, action.variables, is_cpp},
           flags});
      inputs.push_back(survey.units.back().first.output);
    }
    if (action.kind != trace::Action::Kind::compile) survey.links.emplace_back(link_call(action), std::move(inputs));
  }
}

Strings words_of_flags(const Strings& flags) {
  Strings words;
  for (const std::string& flag : flags) {
    std::istringstream parts(flag);
    for (std::string word; std::getline(parts, word, scanning::word_break);) words.push_back(word);
  }
  return words;
}

}  // namespace faultline::runner
