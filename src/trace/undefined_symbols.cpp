#include "trace/undefined_symbols.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"
#include "trace/definitions.hpp"
#include "trace/mapped_file.hpp"
#include "trace/symbol_tables.hpp"

namespace faultline::trace {
namespace {

/// A symbol that an action's output needs. The steps below strike out those that have an explanation.
struct Suspect {
  UndefinedSymbol symbol;
  std::size_t compile = 0;        ///< the action that compiled the use, or else the link
  bool implicit = false;          ///< the compiler warned of it
  bool may_be_left_open = false;  ///< only the warning counts against it
};

using Suspects = std::map<std::string, Suspect, std::less<>>;

/// What becomes of an output; a later one goes before the earlier.
enum class Fate : std::uint8_t { nothing, program, shared_library };

bool is_made(const Action& action) { return action.is_real() && action.succeeded() && !action.output.empty(); }

bool has_option(const Action& action, const Pattern& option) {
  return std::ranges::any_of(action.arguments, [&](const std::string& word) { return option.matches_all_of(word); });
}

/// Objects, archives and partial links have the fate of what takes them in.
Fate own_fate(const Action& action) {
  static const Pattern shared("--?shared|-Bshareable|-Wl,--?shared(,.*)?");
  static const Pattern partial("-r|-Wl,-r|--relocatable");
  if (action.kind != Action::Kind::link || has_option(action, partial)) return Fate::nothing;
  return has_option(action, shared) ? Fate::shared_library : Fate::program;
}

/// A module is loaded by a program, which gives it symbols. A library is linked with, by a name that starts with "lib".
bool is_module(const Action& link) { return !base_name(link.output).starts_with("lib"); }

std::set<std::string, std::less<>> implicitly_declared(const Action& action) {
  // The warning has the same name in every language and compiler; only the quotes differ.
  static const Pattern quoted(R"((?:'|\xe2\x80\x98|\xc2\xbb|\xc2\xab[ \xc2\xa0]*)(\w+))");
  static const Pattern colour(R"(\x1b\[[0-9;]*[mK])");
  std::set<std::string, std::less<>> names;
  if (action.printed.find("implicit-function-declaration") == std::string::npos) return names;
  const std::string printed = colour.replace(action.printed, "");
  for (const std::string_view line : split_lines(printed)) {
    if (line.find("[-Wimplicit-function-declaration") != std::string_view::npos) names.emplace(quoted.capture(line));
  }
  return names;
}

/// "net::Socket::open(int)" gives net, Socket and open.
std::vector<std::string> name_parts(const std::string& symbol) {
  static const Pattern word(R"(\w+)");
  std::vector<std::string> parts;
  for (const Pattern::Match& match : word.find_all(std::string_view(symbol).substr(0, symbol.find_first_of("([")))) {
    parts.emplace_back(match[0]);
  }
  return parts;
}

bool mentions_all(std::string_view text, const std::vector<std::string>& words) {
  return std::ranges::all_of(words, [&](const std::string& word) {
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
      const std::size_t end = at + word.size();
      if ((at == 0 || !is_word_character(text[at - 1])) && (end == text.size() || !is_word_character(text[end])))
        return true;
    }
    return false;
  });
}

/// Gathers the symbols that shared libraries need, and those of the objects that go into none.
class SuspectFinder {
 public:
  explicit SuspectFinder(const BuildTrace& trace) : actions_(trace.actions) {
    for (std::size_t index = 0; index < actions_.size(); ++index) {
      if (is_made(actions_[index])) makers_.emplace(actions_[index].output, index);
    }
  }

  Suspects find() {
    std::vector<Fate> fates(actions_.size(), Fate::nothing);
    for (std::size_t index = 0; index < actions_.size(); ++index) {
      const Fate fate = is_made(actions_[index]) ? own_fate(actions_[index]) : Fate::nothing;
      if (fate == Fate::nothing) continue;
      const std::set<std::size_t> parts = parts_of(index);
      for (const std::size_t part : parts) fates[part] = std::max(fates[part], fate);
      if (fate == Fate::shared_library) add_library(index, parts);
    }
    for (std::size_t index = 0; index < actions_.size(); ++index) {
      const Action& action = actions_[index];
      if (!is_made(action) || action.kind != Action::Kind::compile || fates[index] == Fate::shared_library) continue;
      // A program's link has checked all that the program uses, and may have dropped the rest on purpose.
      if (fates[index] == Fate::nothing || !implicitly_declared(action).empty()) {
        add_object(index, fates[index] == Fate::program);
      }
    }
    return std::move(suspects_);
  }

 private:
  /// The compiles, archives and partial links that go into a link.
  [[nodiscard]] std::set<std::size_t> parts_of(std::size_t link) const {
    std::set<std::size_t> parts;
    for (std::vector<std::size_t> open{link}; !open.empty();) {
      const Action& action = actions_[open.back()];
      open.pop_back();
      if (action.kind == Action::Kind::compile) continue;
      for (const std::string& input : action.inputs) {
        const auto maker = makers_.find(input);
        if (maker == makers_.end() || own_fate(actions_[maker->second]) != Fate::nothing) continue;
        if (parts.insert(maker->second).second) open.push_back(maker->second);
      }
    }
    return parts;
  }

  void add(std::string_view name, Suspect suspect) {
    const Action& compile = actions_[suspect.compile];
    if (compile.sources.size() == 1) suspect.symbol.source = compile.sources.front();
    // Names with two underscores belong to compilers and their run-time libraries.
    if (name.starts_with("__") || (suspect.may_be_left_open && !suspect.implicit)) return;
    const auto [known, is_new] = suspects_.try_emplace(std::string(name), suspect);
    if (!is_new && suspect.implicit && !known->second.implicit) known->second = std::move(suspect);
  }

  void add_object(std::size_t index, bool in_program) {
    const auto implicit = implicitly_declared(actions_[index]);
    const MappedFile object(actions_[index].output);
    for (const std::string_view name : symbols_of(object.bytes()).needed) {
      add(name, {{.action = index}, index, implicit.contains(name), in_program});
    }
  }

  void add_library(std::size_t link, const std::set<std::size_t>& parts) {
    const MappedFile library(actions_[link].output);
    const std::vector<std::string_view> needed = symbols_of(library.bytes()).needed;
    std::set<std::string_view> open(needed.begin(), needed.end());
    const bool module = is_module(actions_[link]);
    for (const std::size_t part : parts) {
      if (actions_[part].kind != Action::Kind::compile) continue;
      const auto implicit = implicitly_declared(actions_[part]);
      const MappedFile object(actions_[part].output);
      for (const std::string_view name : symbols_of(object.bytes()).needed) {
        if (open.erase(name) > 0 || (implicit.contains(name) && std::ranges::count(needed, name) > 0)) {
          add(name, {{.action = link}, part, implicit.contains(name), module});
        }
      }
    }
    const auto implicit = implicitly_declared(actions_[link]);
    for (const std::string_view name : open) add(name, {{.action = link}, link, implicit.contains(name), module});
  }

  const std::vector<Action>& actions_;
  std::unordered_map<std::string_view, std::size_t> makers_;
  Suspects suspects_;
};

void strike_defined_in(const std::string& file, Suspects& suspects) {
  if (suspects.empty()) return;
  const MappedFile mapped(file);
  const SymbolTable symbols = symbols_of(mapped.bytes());
  for (const std::string_view name : symbols.defined) {
    if (const auto found = suspects.find(name); found != suspects.end()) suspects.erase(found);
  }
  for (const std::string_view bytes : symbols.unread) {
    std::erase_if(suspects, [&](const auto& entry) { return bytes.find(entry.first) != std::string_view::npos; });
  }
}

/// Looks at all that the build made or linked. What a shared library took in is judged by the library, though: an
/// object that cannot be read here mentions the very names that the library lacks.
void strike_built_or_linked(const BuildTrace& trace, Suspects& suspects) {
  std::set<std::string> files;
  std::unordered_set<std::string> in_libraries;
  for (const Action& action : trace.actions) {
    if (is_made(action)) files.insert(action.output);
    if (action.kind == Action::Kind::compile) continue;
    for (const std::string& input : action.inputs) {
      if (input.ends_with(".o") && is_made(action) && own_fate(action) == Fate::shared_library)
        in_libraries.insert(input);
      const bool is_binary = input.ends_with(".o") || input.ends_with(".a") || input.ends_with(".rlib") ||
                             input.ends_with(".ld") || input.ends_with(".lds") ||
                             base_name(input).find(".so") != std::string_view::npos;
      if (is_binary && (!action.probe || !lies_in(input, action.folder))) files.insert(input);
    }
  }
  for (const std::string& file : files) {
    if (!in_libraries.contains(file) || MappedFile(file).bytes().starts_with("\177ELF"))
      strike_defined_in(file, suspects);
  }
}

/// For a build that links nothing, and for the parts of the C library that must be asked for.
void strike_c_library(const BuildTrace& trace, Suspects& suspects) {
  if (suspects.empty()) return;
  const Action& compile = trace.actions[suspects.begin()->second.compile];
  if (compile.sources.empty()) return;
  for (const std::string name : {"libc.so.6", "libm.so.6", "libc_nonshared.a", "libresolv.so.2", "libc.a"}) {
    if (suspects.empty()) return;
    try {
      const process::ProcessOutcome outcome =
          process::run_process({.arguments = {compile.program, "-print-file-name=" + name}, .capture_result = true});
      strike_defined_in(std::string(trim(outcome.result)), suspects);
    } catch (const InputError&) {
      suspects.clear();  // the compiler is gone, so nothing can be claimed
    }
  }
}

/// Tests, examples and ports define the callbacks that a library leaves to its users.
bool shows_use_of_library(const std::string& relative) {
  static const Pattern place(
      R"((?i)(^|[/_.-])(tests?|testing|testsuite|examples?|samples?|demos?|docs?|contrib|fuzz\w*|bench\w*|ports?|templates?|stubs?|mocks?)[/_.-])");
  return place.occurs_in(relative);
}

void find_definitions(const std::string& file, const std::multimap<std::string, Suspect*, std::less<>>& wanted) {
  const std::string text = content_of(file).value_or("");
  const std::vector<std::string_view> names = defined_names(tokens_of(text));
  // What a program's main file defines is for that program alone.
  if (std::ranges::find(names, "main") != names.end()) return;
  for (const std::string_view name : names) {
    for (auto [entry, end] = wanted.equal_range(name); entry != end; ++entry) {
      UndefinedSymbol& symbol = entry->second->symbol;
      if (!symbol.defined_in.empty() || !mentions_all(text, name_parts(symbol.symbol))) continue;
      symbol.defined_in = file;
      symbol.defined_at_line = 1 + std::count(text.begin(), text.begin() + (name.begin() - text.data()), '\n');
    }
  }
}

void add_definitions(const Folders& folders, const std::vector<std::filesystem::path>& files, Suspects& suspects) {
  static const Pattern unit(R"(.*\.(c|cc|cpp|cxx|c\+\+|C))");
  std::multimap<std::string, Suspect*, std::less<>> wanted;
  for (auto& [name, suspect] : suspects) {
    const std::vector<std::string> parts = name_parts(suspect.symbol.symbol);
    if (!parts.empty()) wanted.emplace(parts.back(), &suspect);
  }
  for (const std::filesystem::path& path : files) {
    if (wanted.empty() || !unit.matches_all_of(path.native())) continue;
    const std::string file = std::filesystem::absolute(path).string();
    if (!shows_use_of_library(folders.relative(file))) find_definitions(file, wanted);
  }
}

using Words = std::set<std::string, std::less<>>;

/// Without those in comments. A library or an object has none.
Words words_in(const std::string& file) {
  Words words;
  const MappedFile mapped(file);
  if (mapped.bytes().find('\0') != std::string_view::npos) return words;
  for (const Token& token : tokens_of(mapped.bytes())) words.emplace(token.text);
  return words;
}

/// What a header from outside declares comes from outside, even if the project carries a copy of that library.
void strike_declared_outside(const BuildTrace& trace, const Folders& folders, Suspects& suspects) {
  std::unordered_map<std::string, Words> headers;
  std::erase_if(suspects, [&](const auto& entry) {
    const Suspect& suspect = entry.second;
    const Action& compile = trace.actions[suspect.compile];
    if (suspect.implicit || compile.sources.empty()) return false;
    const std::vector<std::string> parts = name_parts(suspect.symbol.symbol);
    return std::ranges::any_of(compile.inputs, [&](const std::string& file) {
      if (folders.contain(file)) return false;
      const auto [header, is_new] = headers.try_emplace(file);
      Words& words = header->second;
      if (is_new) words = words_in(file);
      return std::ranges::all_of(parts, [&](const std::string& part) { return words.contains(part); });
    });
  });
}

}  // namespace

std::vector<UndefinedSymbol> undefined_symbols(const BuildTrace& trace, const Folders& folders,
                                               const std::vector<std::filesystem::path>& project_files) {
  Suspects suspects = SuspectFinder(trace).find();
  if (suspects.empty()) return {};
  strike_built_or_linked(trace, suspects);
  for (auto& [name, suspect] : suspects) suspect.symbol.symbol = demangled(name);
  add_definitions(folders, project_files, suspects);
  std::erase_if(suspects,
                [](const auto& entry) { return !entry.second.implicit && entry.second.symbol.defined_in.empty(); });
  strike_declared_outside(trace, folders, suspects);
  strike_c_library(trace, suspects);

  std::vector<UndefinedSymbol> symbols;
  for (auto& [name, suspect] : suspects) {
    if (suspect.symbol.defined_in.empty()) suspect.symbol.evidence = UndefinedSymbol::Evidence::implicitly_declared;
    symbols.push_back(std::move(suspect.symbol));
  }
  return symbols;
}

}  // namespace faultline::trace
