// A link fails where one object needs a symbol and no other defines it. Each of the two is a claim about one unit, so
// no link has to be replayed: it is enough to compile those units and to read their symbols.

#include "scanning/link_faults.hpp"

#include <algorithm>

#include "scanning/blind_search.hpp"
#include "scanning/link_doubts.hpp"
#include "toolchain/compiler_messages.hpp"

namespace faultline::scanning {
namespace {

bool has_symbols(const Replay& replay) { return replay.has_object && replay.passed(); }

class LinkCheck {
 public:
  LinkCheck(const Inquiry& inquiry, std::span<const Condition> broken)
      : inquiry_(inquiry),
        sources_(inquiry.sources),
        replays_(inquiry.replays),
        broken_(broken),
        linking_(sources_.accepted) {
    for (std::size_t unit = 0; unit < broken.size(); ++unit) {
      if (!broken[unit].is_never()) linking_.push_back(~(broken[unit] & sources_.present(unit)));
    }
  }

  std::vector<Hypothesis> run(std::map<std::string, Configuration>& unexplained) {
    std::vector<LinkDoubt> doubts = doubts_in_scope();
    widen_by_builds(doubts);
    std::erase_if(doubts, [&](const LinkDoubt& doubt) {
      Demand all = linking_;
      all.push_back(doubt.where);
      // What the project does not define comes from outside, if one build has found it.
      return ((doubt.definers.empty() || doubt.is_duplicate || is_cpp(doubt)) && inquiry_.has_passed(doubt.where)) ||
             !inquiry_.solver.find(all, Configuration(inquiry_.solver.feature_count()));
    });
    // Most doubts are false, and the user's object alone shows that.
    for (const bool with_definers : {false, true}) {
      std::vector<Wish> wishes;
      for (const LinkDoubt& doubt : doubts) {
        add_wish(wishes, doubt.user.unit, part_to_try(doubt), Leaning::on);
        for (const Party& definer : with_definers ? doubt.definers : std::vector<Party>())
          add_wish(wishes, definer.unit, part_to_try(doubt), Leaning::on);
      }
      replays_.fulfil(std::move(wishes));
      std::erase_if(doubts, [&](const LinkDoubt& doubt) { return symbols_at_fault(doubt).empty(); });
    }
    std::erase_if(doubts, [this](const LinkDoubt& doubt) { return is_harmless(doubt); });
    std::vector<Hypothesis> hypotheses;
    std::vector<Wish> tests;
    for (const LinkDoubt& doubt : doubts) {
      hypotheses.push_back(hypothesis_from(doubt));
      add_tests(tests, doubt, hypotheses.back().terms);
    }
    replays_.fulfil(std::move(tests));
    for (std::size_t at = 0; at < doubts.size(); ++at) check(doubts[at], hypotheses[at], unexplained);
    std::erase_if(hypotheses, [](const Hypothesis& each) { return each.terms.empty() || each.errors.empty(); });
    return widened(hypotheses);
  }

 private:
  /// A doubt that the changes have no part in counts only if a build has come upon it.
  [[nodiscard]] std::vector<LinkDoubt> doubts_in_scope() const {
    if (inquiry_.scope == nullptr) return inquiry_.link_doubts();
    std::set<std::string> met;
    for (const RealBuild& build : inquiry_.builds) {
      for (const toolchain::Diagnostic& error : build.errors) met.insert(error.symbol);
    }
    std::vector<LinkDoubt> doubts = inquiry_.scope->link_doubts();
    std::erase_if(doubts, [&](const LinkDoubt& doubt) {
      return !met.contains(sources_.spellings.text(doubt.name)) &&
             !inquiry_.solver.is_possible(inquiry_.scope->part_to_check(doubt));
    });
    return doubts;
  }

  /// The check of a library's symbols also reports a member that no program takes. If a build has done so, the object's
  /// need alone is enough.
  void widen_by_builds(std::span<LinkDoubt> doubts) const {
    for (const RealBuild& build : inquiry_.builds) {
      std::set<Spelling> missing;
      for (const toolchain::Diagnostic& error : build.errors) {
        if (error.kind == toolchain::Diagnostic::Kind::undefined_symbol)
          missing.insert(sources_.spellings(error.symbol));
      }
      for (const LinkDoubt& doubt : doubts) {
        if (doubt.where.holds_in(build.product)) missing.erase(doubt.name);
      }
      for (LinkDoubt& doubt : doubts) {
        if (!doubt.is_duplicate && !is_cpp(doubt) && missing.contains(doubt.name)) widen_to(build.product, doubt);
      }
    }
  }

  void widen_to(const Configuration& product, LinkDoubt& doubt) const {
    Condition exposed = sources_.present(doubt.user.unit);
    for (const Party& definer : doubt.definers) exposed -= definer.where & sources_.present(definer.unit);
    const Condition where = exposed & doubt.user.where;
    if (!where.holds_in(product) || inquiry_.has_passed(where)) return;
    doubt.where |= where;
    doubt.exposed |= exposed;
  }

  /// Where a replay has to bear the doubt out.
  [[nodiscard]] Condition part_to_try(const LinkDoubt& doubt) const {
    const Condition fresh = inquiry_.scope == nullptr ? Condition() : inquiry_.scope->new_part(doubt);
    return inquiry_.solver.is_possible(fresh) ? fresh : doubt.where;
  }

  [[nodiscard]] bool is_cpp(const LinkDoubt& doubt) const { return sources_.rules.units[doubt.user.unit].call.is_cpp; }

  /// A build that has passed within the doubt settles it, unless the compiler had dropped the call there.
  [[nodiscard]] bool is_harmless(const LinkDoubt& doubt) const {
    const std::set<std::string> symbols = symbols_at_fault(doubt);
    return std::ranges::any_of(inquiry_.builds, [&](const RealBuild& build) {
      if (!build.passed || !doubt.where.holds_in(build.product)) return false;
      const Replay* replay = replays_.at(doubt.user.unit, build.product, true);
      return replay == nullptr || std::ranges::find_first_of(symbols, replay->result.needed) != symbols.end();
    });
  }

  /// A symbol is missing wherever any of its users needs it, which may take fewer options to say.
  [[nodiscard]] std::vector<Hypothesis> widened(std::span<const Hypothesis> parts) const {
    std::vector<Hypothesis> joined;
    for (const Hypothesis& part : parts) {
      Hypothesis whole = part;
      whole.where = {};
      for (const Hypothesis& other : parts) whole.where |= other.errors == part.errors ? other.where : Condition();
      for (Interaction& term : whole.terms) term = inquiry_.solver.shortened(std::move(term), whole.where);
      joined.push_back(std::move(whole));
    }
    return joined;
  }

  void add_wish(std::vector<Wish>& wishes, std::size_t unit, Condition where, Leaning leaning) const {
    wishes.push_back({unit, where - broken_[unit], leaning, true});
  }

  void add_tests(std::vector<Wish>& tests, const LinkDoubt& doubt, std::span<const Interaction> terms) const {
    for (const Interaction& term : terms) {
      for (const Leaning leaning : {Leaning::off, Leaning::on}) {
        add_wish(tests, doubt.user.unit, Condition::of(term), leaning);
        for (const Party& definer : doubt.definers) add_wish(tests, definer.unit, Condition::of(term), leaning);
      }
      for (const Condition beside : Inquiry::neighbours(term, doubt.where)) {
        add_wish(tests, doubt.user.unit, beside - doubt.user.where, Leaning::any);
        for (const Party& definer : doubt.definers) add_wish(tests, definer.unit, beside & definer.where, Leaning::any);
      }
    }
  }

  static const std::set<std::string>& symbols_of_user(const LinkDoubt& doubt, const Replay& replay) {
    return doubt.is_duplicate ? replay.result.defined : replay.result.needed;
  }

  /// Those with the doubt's name that the replays within it show to be missing, or defined twice. C++ may have several.
  [[nodiscard]] std::set<std::string> symbols_at_fault(const LinkDoubt& doubt) const {
    const std::string& name = sources_.spellings.text(doubt.name);
    const auto is_within = [&](const Replay& replay) {
      return has_symbols(replay) && doubt.where.holds_in(replay.product);
    };
    std::set<std::string> symbols;
    for (const Replay& replay : replays_.of(doubt.user.unit)) {
      if (!is_within(replay)) continue;
      for (const std::string& symbol : symbols_of_user(doubt, replay)) {
        if (symbol.find(name) != std::string::npos && toolchain::bare_symbol(symbol) == name) symbols.insert(symbol);
      }
    }
    for (const Party& definer : doubt.definers) {
      for (const Replay& replay : replays_.of(definer.unit)) {
        if (!is_within(replay) || (doubt.is_duplicate && !definer.where.holds_in(replay.product))) continue;
        std::erase_if(symbols, [&](const std::string& symbol) {
          return replay.result.defined.contains(symbol) != doubt.is_duplicate;
        });
      }
    }
    return symbols;
  }

  [[nodiscard]] Hypothesis hypothesis_from(const LinkDoubt& doubt) const {
    Hypothesis hypothesis{
        .stage = Hypothesis::Stage::link, .where = doubt.where, .name = sources_.spellings.text(doubt.name)};
    hypothesis.terms = inquiry_.terms_of(doubt.where, linking_);
    if (inquiry_.scope != nullptr) hypothesis.fresh = inquiry_.scope->new_part(doubt);
    hypothesis.clues.push_back({doubt.is_duplicate ? Clue::Kind::defined : Clue::Kind::used, doubt.user.site,
                                doubt.user.where & sources_.present(doubt.user.unit)});
    hypothesis.guard = {doubt.user.site, {}};
    for (const Party& definer : doubt.definers) {
      const Condition where = definer.where & sources_.present(definer.unit);
      hypothesis.clues.push_back(
          {doubt.is_duplicate ? Clue::Kind::also_defined : Clue::Kind::defined, definer.site, where});
      hypothesis.guard = {{definer.site.file}, hypothesis.guard.second | where};
    }
    return hypothesis;
  }

  /// Where the user's objects disagree with its guards, they are asked blindly.
  void check(const LinkDoubt& doubt, Hypothesis& hypothesis, std::map<std::string, Configuration>& unexplained) const {
    const std::set<std::string> symbols = symbols_at_fault(doubt);
    for (const std::string& symbol : symbols) hypothesis.errors.insert(link_identity(doubt.is_duplicate, symbol));
    const auto fails = [&](const Replay& replay) {
      return std::ranges::any_of(
          symbols, [&](const std::string& each) { return symbols_of_user(doubt, replay).contains(each); });
    };
    const auto agrees = [&](const Replay& replay) {
      return !has_symbols(replay) || !doubt.exposed.holds_in(replay.product) ||
             fails(replay) == doubt.where.holds_in(replay.product);
    };
    std::vector<Wish> tests;
    add_tests(tests, doubt, hypothesis.terms);
    const auto is_guessed = [&](const Party& party) { return sources_.rules.units[party.unit].is_guessed; };
    const bool can_be_judged = !replays_.has_refused_any(tests) && !is_guessed(doubt.user) &&
                               (!doubt.is_duplicate || std::ranges::none_of(doubt.definers, is_guessed));
    if (symbols.empty() || (can_be_judged && std::ranges::all_of(replays_.of(doubt.user.unit), agrees))) return;
    hypothesis.terms.clear();
    const auto shows_it = [&](const RealBuild& build) {
      return std::ranges::count(build.errors, *hypothesis.errors.begin(), identity_of) > 0;
    };
    if (!can_be_judged || std::ranges::none_of(inquiry_.builds, shows_it)) {
      for (const Replay& replay : replays_.of(doubt.user.unit)) {
        const auto holds = [&](Condition condition) { return condition.holds_in(replay.product); };
        if (!fails(replay) || !holds(doubt.where) || !std::ranges::all_of(linking_, holds)) continue;
        Configuration& smallest = unexplained.try_emplace(*hypothesis.errors.begin(), replay.product).first->second;
        if (replay.product.bits().count() < smallest.bits().count()) smallest = replay.product;
      }
      return;
    }
    hypothesis.terms = isolate_by_replays(inquiry_, {doubt.user.unit, doubt.exposed, true, fails});
    hypothesis.where = {};
    for (const Interaction& term : hypothesis.terms) hypothesis.where |= Condition::of(term);
    hypothesis.clues.front().where = hypothesis.where;
  }

  const Inquiry& inquiry_;
  const SourceMap& sources_;
  Replays& replays_;
  std::span<const Condition> broken_;
  Demand linking_;  ///< keeps out the products whose build does not get as far as the links
};

}  // namespace

std::vector<Hypothesis> find_link_faults(const Inquiry& inquiry, std::span<const Condition> broken,
                                         std::map<std::string, Configuration>& unexplained) {
  return LinkCheck(inquiry, broken).run(unexplained);
}

}  // namespace faultline::scanning
