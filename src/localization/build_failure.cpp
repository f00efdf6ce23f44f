// Finds the lines behind a failed build. In configurable code, a missing symbol mostly means that its use and its
// definition stand under different `#if` conditions. So besides the line of the error we list the conditions around the
// use, and those around the definition that the use lacks. Conditions that name one of the fault's options rank higher.
#include "localization/build_failure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "localization/feature_macros.hpp"
#include "source/preprocessor/guards.hpp"
#include "source/slicing/seeds.hpp"
#include "spectra/file_index.hpp"
#include "support/wording.hpp"

namespace faultline::localization {
namespace {

/// The scores only state an order. The cure is nearly always to change a condition, so that the use goes when the
/// definition does; the use comes first all the same, since it is the one line that is certainly involved.
namespace build_score {
constexpr double error = 1;
constexpr double definition_guard = 0.9;
constexpr double use_guard = 0.8;
constexpr double macro_use = 0.7;
constexpr double definition = 0.3;
constexpr double without_feature = 0.6;  ///< a factor, for a condition that mentions none of the fault's features
constexpr double per_level = 0.8;        ///< a factor, for each further such condition from the inside out
constexpr double per_repeat = 0.4;       ///< a factor, for each earlier error or use
}  // namespace build_score

constexpr std::size_t most_build_errors = 10;

struct SymbolLines {
  std::vector<FileLine> uses;
  std::vector<FileLine> definitions;
};

class BuildFailureSearch {
 public:
  BuildFailureSearch(std::span<const SourceText> sources, std::span<const std::string> interaction)
      : interaction_(interaction) {
    for (const SourceText& source : sources) {
      files_.add(source.name);
      sources_[source.name] = &source;
    }
  }

  void add(const toolchain::Diagnostic& message) {
    using Kind = toolchain::Diagnostic::Kind;
    const std::optional<std::string> file = files_.find(message.place.file);
    const FileLine place{file.value_or(""), message.place.line};
    if (message.kind == Kind::macro_expansion) {
      if (file) add_guarded({place, build_score::macro_use, message.message});
      return;
    }
    const bool is_about_a_name = message.is_error() && message.kind < Kind::missing_header;
    const SymbolLines& symbol = lines_of(is_about_a_name ? message.symbol : "");
    std::vector<FileLine> places{place};
    if (!file || place.line == 0) {
      const bool is_missing = message.kind == Kind::undefined_symbol || message.kind == Kind::undeclared_name;
      places = is_missing ? exposed_uses(symbol, place.file) : symbol.definitions;
    }
    for (const FileLine& at : places) {
      if (errors_.size() == most_build_errors || !errors_.insert(at).second) continue;
      add_guarded({at, weight_ * build_score::error, message.message});
      for (const FileLine& definition : symbol.definitions) add_definition(definition, message.symbol, guards_at(at));
      weight_ *= build_score::per_repeat;
    }
  }

  /// Spares the search of all sources for a symbol's lines.
  void know(const std::string& symbol, SymbolLines lines) { symbols_[symbol] = std::move(lines); }

  std::vector<Location> best_first() && {
    std::vector<Location> locations;
    locations.reserve(found_.size());
    for (auto& [place, location] : found_) locations.push_back(std::move(location));
    std::ranges::stable_sort(locations, std::greater(), &Location::score);
    return locations;
  }

 private:
  const SymbolLines& lines_of(const std::string& symbol) {
    const auto [entry, is_new] = symbols_.try_emplace(symbol);
    if (!is_new || symbol.empty() || symbols_.size() > most_build_errors) return entry->second;
    std::vector<source::ParsedSource> parsed;
    for (const auto& [name, source] : sources_) {
      if (source->text.find(symbol) != std::string::npos) parsed.push_back(parser_.parse(*source));
    }
    const source::Program program(parsed);
    const auto places = [&](const std::vector<source::LineId>& lines) {
      std::vector<FileLine> all;
      all.reserve(lines.size());
      for (const source::LineId id : lines)
        all.push_back({program.files()[program.lines()[id].file], program.lines()[id].line});
      return all;
    };
    std::vector<source::LineId> definitions = source::definitions_of(program, symbol);
    // Beside a real definition, a macro of the same name is an alias.
    const auto is_macro = [&](source::LineId id) {
      const auto [file, line] = program.lines()[id];
      return trim(split_lines(sources_.at(program.files()[file])->text).at(line - 1)).starts_with('#');
    };
    if (!std::ranges::all_of(definitions, is_macro)) std::erase_if(definitions, is_macro);
    return entry->second = {places(source::uses_of(program, symbol)), places(definitions)};
  }

  /// The uses in the file that the linker names, or in any, except those that go when the definition does. Those
  /// under a condition that mentions one of the fault's features come first.
  std::vector<FileLine> exposed_uses(const SymbolLines& symbol, const std::string& file) {
    std::vector<FileLine> uses = symbol.uses;
    std::erase_if(uses, [&](const FileLine& use) { return !file.empty() && use.file != file; });
    uses.resize(std::min(uses.size(), 10 * most_build_errors));
    const auto is_safe = [&](const FileLine& use) {
      if (std::ranges::any_of(guards_at(use), [&](const source::Guard& guard) { return is_off(guard); })) return true;
      return std::ranges::any_of(symbol.definitions,
                                 [&](const FileLine& definition) { return go_together(use, definition); });
    };
    if (!std::ranges::all_of(uses, is_safe)) std::erase_if(uses, is_safe);
    std::ranges::stable_partition(uses, [&](const FileLine& use) {
      return std::ranges::any_of(guards_at(use), [&](const source::Guard& guard) { return mentions_feature(guard); });
    });
    return uses;
  }

  /// Whether the use has the definition's conditions: those that mention a feature of the fault, or else all.
  bool go_together(const FileLine& use, const FileLine& definition) {
    std::vector<source::Guard> deciding = guards_at(definition);
    const auto is_related = [this](const source::Guard& guard) { return mentions_feature(guard); };
    if (std::ranges::any_of(deciding, is_related)) std::erase_if(deciding, std::not_fn(is_related));
    return std::ranges::all_of(deciding, [&](const source::Guard& guard) { return is_among(guard, guards_at(use)); });
  }

  const std::vector<source::Guard>& guards_at(const FileLine& place) {
    const auto [entry, is_new] = guards_.try_emplace(place);
    const auto source = sources_.find(place.file);
    if (is_new && source != sources_.end()) entry->second = source::guards_of(source->second->text, place.line);
    return entry->second;
  }

  static bool is_among(const source::Guard& guard, const std::vector<source::Guard>& guards) {
    return std::ranges::find(guards, guard.condition, &source::Guard::condition) != guards.end();
  }

  [[nodiscard]] bool mentions_feature(const source::Guard& guard) const {
    return std::ranges::any_of(guard.macros, [&](const std::string& macro) {
      return std::ranges::any_of(interaction_, [&](std::string_view literal) {
        return macro_stands_for(macro, literal.substr(literal.starts_with('!') ? 1 : 0));
      });
    });
  }

  /// Whether the condition only asks for a feature that is off.
  [[nodiscard]] bool is_off(const source::Guard& guard) const {
    return guard.macros.size() == 1 && guard.condition.find_first_of("!=<>|") == std::string::npos &&
           std::ranges::any_of(interaction_, [&](std::string_view literal) {
             return literal.starts_with('!') && macro_stands_for(guard.macros.front(), literal.substr(1));
           });
  }

  void keep(Location location) {
    Location& kept = found_[location.place];
    if (location.score > kept.score) kept = std::move(location);
  }

  /// Conditions among `holding` are known to be true, and cannot be what is wrong.
  void add_guards(const FileLine& place, double score, std::string_view subject,
                  const std::vector<source::Guard>& holding) {
    std::vector<source::Guard> inside_out = guards_at(place);
    std::ranges::reverse(inside_out);
    double unrelated = build_score::without_feature;
    for (const source::Guard& guard : inside_out) {
      if (is_among(guard, holding)) continue;
      const bool related = mentions_feature(guard);
      keep({{place.file, guard.line},
            weight_ * score * (related ? 1 : unrelated),
            fmt::format("{} at line {} is compiled only if {}", subject, place.line, guard.condition)});
      if (!related) unrelated *= build_score::per_level;
    }
  }

  void add_guarded(Location location) {
    add_guards(location.place, build_score::use_guard, "the code", {});
    keep(std::move(location));
  }

  void add_definition(const FileLine& place, const std::string& symbol, const std::vector<source::Guard>& holding) {
    const std::string subject = fmt::format("the definition of '{}'", symbol);
    add_guards(place, build_score::definition_guard, subject, holding);
    keep({place, weight_ * build_score::definition, subject});
  }

  std::span<const std::string> interaction_;
  FileIndex files_;
  std::map<std::string, const SourceText*> sources_;
  // Text with all its conditional branches rarely parses cleanly, and the names are found all the same.
  source::SourceParser parser_{[](const Notice& /*syntax_error*/) {}};
  std::map<std::string, SymbolLines> symbols_;
  std::map<FileLine, std::vector<source::Guard>> guards_;
  std::set<FileLine> errors_;
  double weight_ = 1;
  std::map<FileLine, Location> found_;
};

}  // namespace

std::vector<Location> locate_build_failure(std::span<const toolchain::Diagnostic> diagnostics,
                                           std::span<const SourceText> sources,
                                           std::span<const std::string> interaction) {
  BuildFailureSearch search(sources, interaction);
  for (const toolchain::Diagnostic& message : diagnostics) search.add(message);
  return std::move(search).best_first();
}

std::vector<Location> locate_explained_failure(const toolchain::Diagnostic& error, std::span<const FileLine> places,
                                               std::span<const SourceText> sources,
                                               std::span<const std::string> interaction) {
  BuildFailureSearch search(sources, interaction);
  toolchain::Diagnostic placed = error;
  if (error.is_from_linker()) placed.place = places.front();
  search.know(error.symbol, {{places.front()}, {places.begin() + 1, places.end()}});
  search.add(placed);
  return std::move(search).best_first();
}

}  // namespace faultline::localization
