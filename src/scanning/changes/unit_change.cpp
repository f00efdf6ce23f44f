// The two versions are compared line by line. Then the change is followed through the names: the unit is cut into its
// outermost declarations, and one is affected if it has a difference or mentions a name that an affected one declares.

#include "scanning/changes/unit_change.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "model/distinct.hpp"

namespace faultline::scanning {
namespace {

using TokenSpan = std::span<const Token>;
/// The conditions under which something differs, each of which is worth a compile of its own.
using Causes = std::set<Condition>;

void add_causes(Causes& causes, const Causes& more) {
  constexpr std::size_t most_causes = 8;
  for (const Condition cause : more) {
    if (causes.size() < most_causes || causes.contains(cause)) {
      causes.insert(cause);
    } else {
      causes.insert(causes.extract(causes.begin()).value() | cause);
    }
  }
}

/// Where each line has each sequence of tokens, which goes by its hash.
using LineTexts = std::map<std::pair<Site, std::size_t>, Condition>;

LineTexts line_texts(TokenSpan tokens, const std::function<LaterLine(Site)>& move) {
  constexpr std::size_t prime = 0x100000001b3;
  LineTexts texts;
  for (auto first = tokens.begin(); first != tokens.end();) {
    const LaterLine line = move(first->site);
    std::size_t hash = line.is_gone ? 1 : 2;
    auto next = first;
    for (; next != tokens.end() && next->site == first->site && next->presence == first->presence; ++next)
      hash = (hash ^ next->text) * prime;
    texts[{line.site, hash}] |= first->presence;
    first = next;
  }
  return texts;
}

std::vector<CodePart> only_in(const LineTexts& one, const LineTexts& other) {
  std::vector<CodePart> parts;
  for (const auto& [text, where] : one) {
    const auto same = other.find(text);
    const Condition alone = same == other.end() ? where : where - same->second;
    if (!alone.is_never()) parts.push_back({text.first, alone});
  }
  return parts;
}

/// A declaration or a definition that no other holds.
struct Outermost {
  TokenSpan tokens;
  bool is_function = false;
};

/// The branches of an #if may each open a brace that one later token closes, so an open brace has its condition.
void close_brace(std::vector<Condition>& open, Condition where) {
  for (auto brace = open.rbegin(); brace != open.rend() && !where.is_never(); ++brace)
    where -= std::exchange(*brace, *brace - where);
  std::erase(open, Condition());
}

std::vector<Outermost> outermost_declarations(TokenSpan tokens, Spellings& spellings) {
  const Spelling name_space = spellings("namespace");
  std::vector<Outermost> all;
  std::vector<Condition> open;
  bool is_function = false;
  for (auto first = tokens.begin(), at = first; at != tokens.end(); ++at) {
    bool ends = open.empty() && (at->text == ';' || at->text == '}');
    if (at->text == '{' && open.empty() && at != first) {
      is_function = at[-1].text == ')';
      // What a namespace or `extern "C"` holds is outermost too.
      ends = first->text == name_space || at[-1].kind == Token::Kind::literal;
    }
    if (at->text == '{' && !ends) open.push_back(at->presence);
    if (at->text == '}') close_brace(open, at->presence);
    if (!ends && !(is_function && open.empty()) && at + 1 != tokens.end()) continue;
    all.push_back({{first, at + 1}, std::exchange(is_function, false)});
    first = at + 1;
  }
  return all;
}

class Propagation {
 public:
  Propagation(const UnitChange& change, Spellings& spellings) : spellings_(spellings) {
    for (const std::vector<CodePart>* parts : {&change.added, &change.removed}) {
      for (const CodePart& part : *parts) add_causes(lines_[part.site], {part.where});
    }
  }

  /// What is known of the names carries over to the next call.
  std::vector<CodePart> through(const UnitText& text, const std::function<LaterLine(Site)>& move) {
    std::set<std::pair<Spelling, Site>> declaring;
    for (const Mention& name : text.declarations) declaring.emplace(name.name, name.site);
    std::vector<CodePart> affected;
    for (const Outermost& each : outermost_declarations(text.tokens, spellings_)) {
      const Causes own = differences_in(each.tokens, move);
      Causes all = own;
      for (const Token& token : each.tokens) {
        if (const auto name = names_.find(token.text); name != names_.end()) add_causes(all, name->second);
      }
      if (all.empty()) continue;
      // A function whose body uses what has changed is called as before.
      const Causes& passed_on = each.is_function ? own : all;
      std::map<Condition, Site> variants;
      for (const Token& token : each.tokens) {
        variants.try_emplace(token.presence, token.site);
        if (!passed_on.empty() && declaring.contains({token.text, token.site}))
          add_causes(names_[token.text], passed_on);
      }
      for (const auto& [presence, site] : variants) {
        for (const Condition cause : all) affected.push_back({site, presence & cause});
      }
    }
    std::erase_if(affected, [](const CodePart& part) { return part.where.is_never(); });
    sort_distinct(affected);
    return affected;
  }

 private:
  /// Also on the lines between its tokens, where some may have been.
  [[nodiscard]] Causes differences_in(TokenSpan tokens, const std::function<LaterLine(Site)>& move) const {
    Causes causes;
    for (auto first = tokens.begin(); first != tokens.end();) {
      const auto end =
          std::find_if(first, tokens.end(), [&](const Token& each) { return each.site.file != first->site.file; });
      const auto [low, high] = std::ranges::minmax(TokenSpan(first, end), {}, &Token::site);
      for (auto line = lines_.lower_bound(move(low.site).site);
           line != lines_.end() && line->first <= move(high.site).site; ++line)
        add_causes(causes, line->second);
      first = end;
    }
    return causes;
  }

  Spellings& spellings_;
  std::map<Site, Causes> lines_;
  std::unordered_map<Spelling, Causes> names_;
};

}  // namespace

UnitChange compare_unit(const UnitText& earlier, const UnitText& later, const std::function<LaterLine(Site)>& move,
                        Spellings& spellings) {
  const auto stay = [](Site site) { return LaterLine{site}; };
  const LineTexts before = line_texts(earlier.tokens, move);
  const LineTexts now = line_texts(later.tokens, stay);
  UnitChange change{only_in(now, before), only_in(before, now)};
  if (change.added.empty() && change.removed.empty()) return change;
  Propagation propagation(change, spellings);
  // The earlier version has the names whose declarations are gone.
  if (!change.removed.empty()) propagation.through(earlier, move);
  change.affected = propagation.through(later, stay);
  return change;
}

}  // namespace faultline::scanning
