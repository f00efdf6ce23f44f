// For each error that a replay shows, the guards offer a few conditions: that of a name which is used and not declared,
// that of the line itself, or that of another error which it may follow from. The first that agrees with all replays is
// tested at both ends of each of its terms and just outside them. If none holds, the replays isolate the error blindly.

#include "scanning/compile_faults.hpp"
#include "scanning/blind_search.hpp"
#include "scanning/coverage.hpp"
#include "scanning/reading/fatal_warnings.hpp"
#include "support/pattern.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace faultline::scanning {
namespace {

using toolchain::Diagnostic;

/// The later errors of a compile mostly follow from these. One that does not shows again once they are avoided.
constexpr std::size_t first_errors = 20;

struct Guess {
  Condition local;  ///< among the products that compile the unit
  Hypothesis hypothesis;
  std::map<std::size_t, Condition> elsewhere;  ///< the same for other units that have the line
};

/// An error in one unit.
struct Sighting {
  std::size_t unit = 0;
  Diagnostic error;
  Configuration product;
};

bool shows(const Replay& replay, const std::string& identity) {
  return std::ranges::count(replay.result.errors, identity, identity_of) > 0;
}

class CompileSearch {
 public:
  explicit CompileSearch(const Inquiry& inquiry)
      : inquiry_(inquiry), sources_(inquiry.sources), replays_(inquiry.replays) {
    result_.broken.resize(sources_.units.size());
  }

  CompileFaults run() && {
    // An error can hide another, so what it covered is compiled once more outside it.
    constexpr int most_rounds = 5;
    replay_real_errors();
    explain_errors();
    for (int round = 0; round < most_rounds && replays_.fulfil(wishes()); ++round) explain_errors();
    static_cast<void>(wishes());
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_in(Site site, const FileLine& place) const {
    const std::string& path = sources_.spellings.text(site.file);
    const std::size_t up = place.file.rfind("./");
    return path == place.file || path.ends_with('/' + place.file.substr(up == std::string::npos ? 0 : up + 2));
  }

  /// The unit in which a real build met the error.
  [[nodiscard]] std::optional<std::size_t> unit_of(const RealBuild& build, const Diagnostic& error) const {
    for (const bool by_action : {true, false}) {
      for (const std::size_t unit : sources_.smallest_first) {
        const UnitCall& call = sources_.rules.units[unit].call;
        const auto action = build.actions.find("compile " + call.name);
        const auto is_there = [&](const Stretch& stretch) { return is_in(stretch.site, error.place); };
        const bool fits = by_action
                              ? action != build.actions.end() && std::ranges::count(action->second, error.signature) > 0
                              : is_in({sources_.spellings(call.source)}, error.place) ||
                                    std::ranges::any_of(sources_.units[unit].stretches, is_there);
        if (fits && sources_.present(unit).holds_in(build.product)) return unit;
      }
    }
    return std::nullopt;
  }

  void replay_real_errors() {
    for (const RealBuild& build : inquiry_.builds) {
      std::map<std::size_t, std::size_t> counts;
      for (const Diagnostic& error : build.errors) {
        const auto unit = error.is_from_linker() || error.place.line == 0 ? std::nullopt : unit_of(build, error);
        const Replay* replay =
            unit && ++counts[*unit] <= first_errors ? replays_.at(*unit, build.product, false) : nullptr;
        if (replay != nullptr && replay->passed()) replay = replays_.at(*unit, build.product, true);
        if (replay != nullptr && shows(*replay, identity_of(error))) real_.push_back({*unit, error, build.product});
      }
    }
  }

  std::vector<Wish> wishes() {
    Coverage coverage = plan_coverage(inquiry_, result_.broken);
    result_.stretches = coverage.stretches;
    result_.stretches_left = coverage.stretches_left;
    return std::move(coverage.wishes);
  }

  /// Two units may come to one error for different reasons.
  [[nodiscard]] bool is_explained(const std::string& identity, std::size_t unit, const Configuration& product) const {
    const auto known = explained_.find({identity, unit});
    return known != explained_.end() && known->second.holds_in(product);
  }

  /// One for each error that is not explained, unless that has been given up.
  [[nodiscard]] std::vector<Sighting> open_sightings() const {
    std::vector<Sighting> open;
    std::set<std::string> taken;
    const auto add = [&](std::size_t unit, const Diagnostic& error, const Configuration& product) {
      const std::string identity = identity_of(error);
      if (!result_.unexplained.contains(identity) && !is_explained(identity, unit, product) &&
          taken.insert(identity).second)
        open.push_back({unit, error, product});
    };
    for (const Sighting& seen : real_) add(seen.unit, seen.error, seen.product);
    for (const std::size_t unit : sources_.smallest_first) {
      for (const Replay& replay : replays_.of(unit)) {
        for (const Diagnostic& error : replay.result.errors | std::views::take(first_errors)) {
          if (sources_.present(unit).holds_in(replay.product)) add(unit, error, replay.product);
        }
      }
    }
    return open;
  }

  /// The doubts about the same mistake, in all units.
  [[nodiscard]] Guess guess_from(const Sighting& seen, const Doubt& doubt) const {
    Guess guess{.hypothesis = {.name = sources_.spellings.text(doubt.name), .guard = {doubt.site, {}}}};
    std::vector<Clue>& clues = guess.hypothesis.clues;
    for (const std::size_t unit : sources_.smallest_first) {
      for (const Doubt& other : sources_.units[unit].doubts) {
        const bool is_named = seen.error.kind == Diagnostic::Kind::undeclared_name;
        if (other.kind != doubt.kind || other.name != doubt.name || other.declaration != doubt.declaration ||
            (is_named ? unit != seen.unit && other.site.file != doubt.site.file : other.site != doubt.site))
          continue;
        if (unit != seen.unit && sources_.rules.units[unit].is_guessed) continue;
        guess.hypothesis.where |= other.where & sources_.present(unit);
        (unit == seen.unit ? guess.local : guess.elsewhere[unit]) |= other.where;
        if (doubt.kind == Doubt::Kind::undeclared)
          clues.push_back({Clue::Kind::used, other.site, other.used & sources_.present(unit)});
      }
    }
    if (doubt.kind == Doubt::Kind::undeclared) {
      std::ranges::stable_sort(clues, {}, &Clue::site);
      guess.hypothesis.guard = {{doubt.name}, {}};
      if (doubt.declared.is_never()) return guess;
      clues.push_back({Clue::Kind::declared, doubt.declaration, doubt.declared});
      guess.hypothesis.guard = {{doubt.declaration.file}, doubt.declared};
    } else if (doubt.kind == Doubt::Kind::redefined) {
      clues = {{Clue::Kind::defined, doubt.site, doubt.used},
               {Clue::Kind::also_defined, doubt.declaration, doubt.declared}};
    } else {
      clues = {{Clue::Kind::compiled, doubt.site, doubt.is_warning() ? doubt.declared : doubt.where}};
    }
    return guess;
  }

  /// The line is wrong wherever it is compiled.
  [[nodiscard]] Guess guess_from(const Sighting& seen, const Stretch& stretch) const {
    const Site site{stretch.site.file, static_cast<std::uint32_t>(seen.error.place.line)};
    Guess guess{.hypothesis = {.guard = {stretch.site, {}}}};
    for (const std::size_t unit : sources_.smallest_first) {
      for (const Stretch& other : sources_.units[unit].stretches) {
        if (other.origin != stretch.origin || other.site != stretch.site) continue;
        if (unit != seen.unit && sources_.rules.units[unit].is_guessed) continue;
        guess.hypothesis.where |= other.where & sources_.present(unit);
        (unit == seen.unit ? guess.local : guess.elsewhere[unit]) |= other.where;
      }
    }
    guess.hypothesis.clues = {{Clue::Kind::compiled, site, guess.hypothesis.where}};
    return guess;
  }

  [[nodiscard]] std::vector<Guess> guesses_for(const Sighting& seen) const {
    std::vector<Guess> guesses;
    const FileLine& place = seen.error.place;
    for (const Doubt& doubt : sources_.units[seen.unit].doubts) {
      const bool is_about_it =
          ((doubt.site.line == place.line || doubt.kind == Doubt::Kind::unbalanced) && is_in(doubt.site, place)) ||
          (doubt.name != 0 && sources_.spellings.text(doubt.name) == seen.error.symbol);
      if (is_about_it && doubt.where.holds_in(seen.product)) guesses.push_back(guess_from(seen, doubt));
    }
    std::ranges::stable_partition(guesses,
                                  [&](const Guess& guess) { return guess.hypothesis.name == seen.error.symbol; });
    const std::vector<Guess> lines = guesses_from_line(seen);
    add_guesses_for_alternatives(seen, lines.front(), guesses);
    for (const Guess& known : accepted_) {
      const auto here = known.elsewhere.find(seen.unit);
      if (here == known.elsewhere.end() || !here->second.holds_in(seen.product)) continue;
      for (const Guess& line : {lines.back(), lines.front()}) {
        guesses.push_back({here->second & line.local, known.hypothesis});
        guesses.back().hypothesis.where &= line.hypothesis.where;
      }
    }
    guesses.insert(guesses.end(), lines.begin(), lines.end());
    // A line of a header may be wrong in this unit alone.
    for (Guess guess : std::vector(guesses)) {
      if (std::exchange(guess.elsewhere, {}).empty()) continue;
      guess.hypothesis.where = guess.local & sources_.present(seen.unit);
      guesses.push_back(std::move(guess));
    }
    confine_to_fatal_warning(seen, guesses);
    return guesses;
  }

  /// Of the alternative definitions of a name that is left unused, the warning is about the one that is compiled.
  void add_guesses_for_alternatives(const Sighting& seen, const Guess& line, std::vector<Guess>& guesses) const {
    for (const Doubt& doubt : sources_.units[seen.unit].doubts) {
      if (!doubt.is_warning() || !doubt.where.holds_in(seen.product) ||
          seen.error.signature.find('\'' + sources_.spellings.text(doubt.name) + '\'') == std::string::npos)
        continue;
      Guess& guess = guesses.emplace_back(guess_from(seen, doubt));
      guess.local &= line.local;
      guess.hypothesis.where &= line.hypothesis.where;
      for (auto& [unit, where] : guess.elsewhere)
        where &= line.elsewhere.contains(unit) ? line.elsewhere.at(unit) : Condition();
    }
  }

  /// A warning is an error only under the flags that say so.
  void confine_to_fatal_warning(const Sighting& seen, std::span<Guess> guesses) const {
    static const Pattern promoted(R"(\[-Werror(?:=|,-W)?([^\]]*)\])");
    const std::string_view warning = promoted.capture(seen.error.message);
    const auto fatal_in = [&](std::size_t unit) {
      return where_warning_is_fatal(sources_.rules.units[unit].flags.parts, warning);
    };
    // A pragma, or a flag for a group of warnings, may have done it too.
    if (!promoted.occurs_in(seen.error.message) || !fatal_in(seen.unit).holds_in(seen.product)) return;
    for (Guess& guess : guesses) {
      guess.local &= fatal_in(seen.unit);
      Condition somewhere = guess.local & sources_.present(seen.unit);
      for (auto& [unit, where] : guess.elsewhere) somewhere |= (where &= fatal_in(unit)) & sources_.present(unit);
      guess.hypothesis.where &= somewhere;
    }
  }

  /// The last is that the unit is wrong wherever it is compiled.
  [[nodiscard]] std::vector<Guess> guesses_from_line(const Sighting& seen) const {
    const FileLine& place = seen.error.place;
    std::vector<Guess> lines;
    // A missing semicolon is reported on the next line, which may be under another guard.
    for (const std::size_t slack : {0, 3}) {
      for (const Stretch& stretch : sources_.units[seen.unit].stretches) {
        if (stretch.site.line <= place.line && place.line <= stretch.last_line + slack && is_in(stretch.site, place) &&
            (slack == 0 || place.line > stretch.last_line) && stretch.where.holds_in(seen.product))
          lines.push_back(guess_from(seen, stretch));
      }
    }
    const Site site{sources_.spellings(place.file), static_cast<std::uint32_t>(place.line)};
    const Condition present = sources_.present(seen.unit);
    lines.push_back({Condition::always(),
                     {.where = present, .clues = {{Clue::Kind::compiled, site, present}}, .guard = {{site.file}, {}}}});
    return lines;
  }

  /// After a missing header the compiler stops, so such a replay says nothing of other errors.
  [[nodiscard]] bool agrees(const Sighting& seen, const Guess& guess) const {
    const std::string identity = identity_of(seen.error);
    const auto is_fatal = [](const Diagnostic& error) { return error.message.starts_with("fatal"); };
    const auto holds_for = [&](const std::pair<std::size_t, Condition>& unit) {
      return std::ranges::all_of(replays_.of(unit.first), [&](const Replay& replay) {
        if (shows(replay, identity)) return unit.first != seen.unit || unit.second.holds_in(replay.product);
        return !unit.second.holds_in(replay.product) || std::ranges::any_of(replay.result.errors, is_fatal);
      });
    };
    return !inquiry_.has_passed(guess.hypothesis.where) && holds_for({seen.unit, guess.local}) &&
           std::ranges::all_of(guess.elsewhere, holds_for);
  }

  void complete(const Sighting& seen, Guess& guess) const {
    Hypothesis& hypothesis = guess.hypothesis;
    const bool stops = seen.error.is_refusal() || seen.error.kind == Diagnostic::Kind::missing_dependency ||
                       seen.error.message.starts_with("fatal");
    hypothesis.stage = stops ? Hypothesis::Stage::rejection : Hypothesis::Stage::compile;
    hypothesis.errors = {identity_of(seen.error)};
    hypothesis.terms = inquiry_.terms_of(hypothesis.where, stops ? sources_.configured : sources_.accepted);
  }

  [[nodiscard]] std::vector<Wish> tests_of(const Sighting& seen, const Guess& guess) const {
    const bool may_be_rejected = guess.hypothesis.stage == Hypothesis::Stage::rejection;
    std::vector<Wish> tests;
    for (const Interaction& term : guess.hypothesis.terms) {
      for (const Leaning leaning : {Leaning::off, Leaning::on})
        tests.push_back({seen.unit, Condition::of(term) & guess.local, leaning, false, may_be_rejected});
      // Where the term holds without this unit, another must have the error.
      const Condition rest = Condition::of(term) - (guess.local & sources_.present(seen.unit));
      const auto other = std::ranges::find_if(guess.elsewhere, [&](const auto& unit) {
        return inquiry_.solver.is_possible(rest & unit.second & sources_.present(unit.first));
      });
      if (other != guess.elsewhere.end())
        tests.push_back({other->first, rest & other->second, Leaning::off, false, may_be_rejected});
      for (const Condition beside : Inquiry::neighbours(term, guess.local))
        tests.push_back({seen.unit, beside, Leaning::any, false, may_be_rejected});
    }
    return tests;
  }

  void accept(const Sighting& seen, Guess guess) {
    guess.elsewhere[seen.unit] = guess.local;
    for (const auto& [unit, where] : guess.elsewhere) {
      result_.broken[unit] |= where;
      explained_[{identity_of(seen.error), unit}] |= where;
      if (inquiry_.scope == nullptr) continue;
      const std::vector<Clue>& clues = guess.hypothesis.clues;
      guess.hypothesis.fresh |= where & inquiry_.scope->new_part(unit, clues.empty() ? Site() : clues.front().site,
                                                                 sources_.spellings(guess.hypothesis.name));
    }
    const auto same = std::ranges::find_if(result_.hypotheses, [&](const Hypothesis& known) {
      return known.where == guess.hypothesis.where && known.guard == guess.hypothesis.guard &&
             known.stage == guess.hypothesis.stage;
    });
    same == result_.hypotheses.end() ? result_.hypotheses.push_back(guess.hypothesis)
                                     : same->errors.merge(guess.hypothesis.errors);
    const auto is_known = [&](const Guess& known) { return known.elsewhere == guess.elsewhere; };
    if (std::ranges::none_of(accepted_, is_known)) accepted_.push_back(std::move(guess));
  }

  /// An error that only ever comes with others is taken to follow from them. Any other is isolated by replays.
  void explain_blindly(const Sighting& seen) {
    const std::string identity = identity_of(seen.error);
    const bool stands_alone = std::ranges::any_of(replays_.of(seen.unit), [&](const Replay& replay) {
      return shows(replay, identity) && !result_.broken[seen.unit].holds_in(replay.product);
    });
    for (Hypothesis& known : stands_alone ? std::span<Hypothesis>() : result_.hypotheses) {
      const auto is_its = [&](const auto& entry) {
        return entry.elsewhere.contains(seen.unit) && entry.hypothesis.where == known.where;
      };
      if (!known.where.holds_in(seen.product) || std::ranges::none_of(accepted_, is_its)) continue;
      known.errors.insert(identity);
      explained_[{identity, seen.unit}] |= known.where;
      return;
    }
    const Site site{sources_.spellings(seen.error.place.file), static_cast<std::uint32_t>(seen.error.place.line)};
    Guess guess{.hypothesis = {.clues = guesses_from_line(seen).front().hypothesis.clues, .guard = {site, {}}}};
    const auto shows_it = [&](const Replay& replay) { return shows(replay, identity); };
    constexpr int most_searches = 2;
    auto& [terms, searches] = inquiry_.isolated[{identity, seen.unit}];
    const auto covers = [&](const Interaction& term) { return seen.product.contains(term); };
    const auto is_refuted = [&](const Interaction& term) {
      return inquiry_.has_passed(Condition::of(term)) ||
             std::ranges::any_of(replays_.of(seen.unit), [&](const Replay& replay) {
               return replay.passed() && replay.product.contains(term);
             });
    };
    std::erase_if(terms, is_refuted);
    if (std::ranges::none_of(terms, covers) && ++searches <= most_searches)
      terms = isolate_by_replays(inquiry_, {seen.unit, sources_.present(seen.unit), false, shows_it});
    guess.hypothesis.terms = terms;
    for (const Interaction& term : guess.hypothesis.terms) guess.local = guess.hypothesis.where |= Condition::of(term);
    if (!guess.local.holds_in(seen.product) || inquiry_.has_passed(guess.local) ||
        sources_.rules.units[seen.unit].is_guessed)
      return void(result_.unexplained.emplace(identity, seen.product));
    complete(seen, guess);
    accept(seen, std::move(guess));
  }

  /// All guesses of a round are tested together, since one replay can serve many.
  void explain_errors() {
    for (std::vector<Sighting> open; !(open = open_sightings()).empty();) {
      std::vector<Wish> tests;
      std::vector<std::pair<const Sighting*, Guess>> standing;
      std::set<std::size_t> waiting;
      for (const Sighting& seen : open) {
        std::vector<Guess> guesses = guesses_for(seen);
        const auto guess = std::ranges::find_if(guesses, [&](const Guess& each) { return agrees(seen, each); });
        // A unit's first errors are settled before the later ones, which may only follow from them.
        if (guess == guesses.end() || (waiting.contains(seen.unit) && guess->hypothesis.name.empty())) continue;
        waiting.insert(seen.unit);
        complete(seen, *guess);
        std::ranges::copy(tests_of(seen, *guess), std::back_inserter(tests));
        standing.emplace_back(&seen, std::move(*guess));
      }
      if (standing.empty()) explain_blindly(open.front());
      replays_.fulfil(std::move(tests));
      for (auto& [seen, guess] : standing) {
        if (!agrees(*seen, guess)) continue;
        if (sources_.rules.units[seen->unit].is_guessed || replays_.has_refused_any(tests_of(*seen, guess))) {
          result_.unexplained.emplace(identity_of(seen->error), seen->product);
        } else {
          accept(*seen, std::move(guess));
        }
      }
    }
  }

  const Inquiry& inquiry_;
  const SourceMap& sources_;
  Replays& replays_;

  std::vector<Sighting> real_;
  std::vector<Guess> accepted_;                                         ///< each has its own unit among the others
  std::map<std::pair<std::string, std::size_t>, Condition> explained_;  ///< by error and unit
  CompileFaults result_;
};

}  // namespace

CompileFaults find_compile_faults(const Inquiry& inquiry) { return CompileSearch(inquiry).run(); }

}  // namespace faultline::scanning
