#include "scanning/link_doubts.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "scanning/link_tree.hpp"

namespace faultline::scanning {
namespace {

/// Who defines and who mentions each name.
class SymbolIndex {
 public:
  struct Entry {
    std::vector<std::pair<std::size_t, const Definition*>> definitions;
    std::vector<std::size_t> users;
  };

  explicit SymbolIndex(const SourceMap& sources) : sources_(sources) {
    for (const std::size_t unit : sources.smallest_first) {
      for (const Definition& definition : sources.units[unit].definitions)
        names[definition.name].definitions.emplace_back(unit, &definition);
      for (const Reference& reference : sources.units[unit].references) {
        std::vector<std::size_t>& users = names[reference.name].users;
        if (users.empty() || users.back() != unit) users.push_back(unit);
      }
    }
  }

  [[nodiscard]] std::span<const Reference> references(std::size_t unit, Spelling name) const {
    return std::ranges::equal_range(sources_.units[unit].references, name, {}, &Reference::name);
  }
  [[nodiscard]] std::span<const Definition> definitions(std::size_t unit, Spelling name) const {
    return std::ranges::equal_range(sources_.units[unit].definitions, name, {}, &Definition::name);
  }

  std::map<Spelling, Entry> names;

 private:
  const SourceMap& sources_;
};

/// Where the code that mentions a name ends up in an object, or in what is linked. It searches back from the mention
/// to code that is always kept.
class Liveness {
 public:
  /// Without a link, all that other units could use is kept.
  Liveness(const SourceMap& sources, const SymbolIndex& index, const Linked* link, Condition within)
      : sources_(sources), index_(index), link_(link), within_(within) {}

  /// With the first such mention.
  Party of_mentions(std::size_t unit, std::span<const Reference> mentions) {
    for (const Reference& mention : mentions) number_of({unit, mention.owner});
    for (std::size_t at = 0; at < nodes_.size(); ++at) explore(at);
    for (bool changed = true; changed;) {
      changed = false;
      for (std::size_t at = nodes_.size(); at-- > 0;) {
        changed |= spread_to(nodes_[at]);
      }
    }
    Party party{unit};
    for (const Reference& mention : mentions) {
      const Condition live = mention.where & nodes_[number_of({unit, mention.owner})].live;
      if (!live.is_never() && (party.where.is_never() || mention.site < party.site)) party.site = mention.site;
      party.where |= live;
    }
    return party;
  }

 private:
  /// A definition in a unit, or with no name the unit as a whole.
  using Key = std::pair<std::size_t, Spelling>;
  struct Node {
    Key key;
    Condition live;
    std::vector<std::pair<std::size_t, Condition>> sources;
    std::size_t changed_at = 1;  ///< this and the next count the visits to all nodes
    std::size_t visited_at = 0;
    bool is_full = false;
  };

  /// Code that very much leads to keeps only the first ways that are found. That may miss a fault, but claims none.
  bool spread_to(Node& node) {
    const Condition before = node.live;
    const std::size_t last_visit = std::exchange(node.visited_at, ++visits_);
    for (const auto& [from, where] : node.sources) {
      if (node.is_full || node.live == within_) break;
      if (nodes_[from].changed_at < last_visit) continue;
      const Condition wider = node.live | (nodes_[from].live & where);
      node.is_full = std::exchange(node.live, wider) != wider && wider.node_count() > largest_;
    }
    if (node.live != before) node.changed_at = visits_;
    return node.live != before;
  }

  std::size_t number_of(Key key) {
    const auto [number, is_new] = numbers_.try_emplace(key, nodes_.size());
    if (is_new) nodes_.push_back({key});
    return number->second;
  }

  void add_source(std::size_t to, Key from, Condition where) {
    if ((where & within_).is_never()) return;
    const std::size_t number = number_of(from);
    nodes_[to].sources.emplace_back(number, where);
  }

  void add_mentions(std::size_t to, std::size_t user, Spelling name, Condition where) {
    for (const Reference& mention : index_.references(user, name))
      add_source(to, {user, mention.owner}, mention.where & where);
  }

  void add_mentions_in_link(std::size_t to, const Definition& definition) {
    const std::vector<std::size_t>& users = index_.names.at(definition.name).users;
    if (sources_.spellings.text(definition.name) == "main") nodes_[to].live |= within_;
    for (const std::size_t user : users) {
      const auto member = link_->members.find(user);
      if (member != link_->members.end())
        add_mentions(to, user, definition.name, member->second.where & definition.where);
    }
  }

  void explore_unit(std::size_t at, std::size_t unit) {
    nodes_[at].live = link_ == nullptr ? within_ : within_ & link_->members.at(unit).directly;
    if (nodes_[at].live == within_) return;
    for (const Definition& definition : sources_.units[unit].definitions) {
      if (!definition.is_static && !definition.is_inline) add_mentions_in_link(at, definition);
    }
  }

  void explore(std::size_t at) {
    constexpr std::size_t most_nodes = 4000;
    const auto [unit, name] = nodes_[at].key;

    if (at >= most_nodes) return;
    if (name == 0) return explore_unit(at, unit);
    const UnitRule& rule = sources_.rules.units[unit];
    const bool is_collected = link_ != nullptr && link_->call.drops_unused_code &&
                              link_->call.kind == LinkCall::Kind::program && rule.may_have_flag("-ffunction-sections");
    Condition optimised;
    for (const auto& [flag, where] : rule.flags.parts) {
      if (flag.starts_with("-O")) optimised = flag == "-O0" ? optimised - where : optimised | where;
    }
    const std::span<const Definition> definitions = index_.definitions(unit, name);
    if (definitions.empty()) add_source(at, {unit, 0}, Condition::always());
    for (const Definition& definition : definitions) {
      const bool is_private = definition.is_static || definition.is_inline;
      if (is_private) add_mentions(at, unit, name, definition.where);
      if (!is_private && is_collected) add_mentions_in_link(at, definition);
      if (!is_collected && !definition.is_inline)
        add_source(at, {unit, 0}, definition.where - (is_private ? optimised : Condition()));
    }
  }

  const SourceMap& sources_;
  const SymbolIndex& index_;
  const Linked* link_;
  Condition within_;
  std::size_t largest_ = 48 + within_.node_count();
  std::size_t visits_ = 1;
  std::vector<Node> nodes_;
  std::map<Key, std::size_t> numbers_;
};

class LinkSearch {
 public:
  LinkSearch(const SourceMap& sources, ConditionSolver& solver)
      : sources_(sources), solver_(solver), index_(sources), links_(final_links(sources.rules)) {}

  std::vector<LinkDoubt> run() && {
    for (const auto& [name, entry] : index_.names) {
      if (sources_.spellings.text(name).starts_with("__")) continue;
      std::map<std::uint32_t, std::vector<Party>> overloads;
      for (const auto& [unit, definition] : entry.definitions) {
        if (!definition->is_static)
          overloads[definition->overload].push_back({unit, definition->site, definition->where});
      }
      // What a generated table defines cannot be told from the rules.
      const auto is_in_table = [&](const auto& each) { return sources_.is_irregular(each.second->site.file); };
      if (std::ranges::any_of(entry.definitions, is_in_table)) continue;
      if (overloads.empty()) overloads[0] = {};
      for (const auto& [overload, definers] : overloads) {
        add_missing(name, entry, definers);
        add_duplicates(name, overload, definers);
      }
    }
    return std::move(doubts_);
  }

 private:
  void add_missing(Spelling name, const SymbolIndex::Entry& entry, const std::vector<Party>& definers) {
    std::vector<Condition> lacking;
    for (const Linked& link : links_) {
      Condition& where = lacking.emplace_back(link.present);
      for (const Party& definer : definers) {
        const auto provider = link.providers.find(definer.unit);
        if (provider != link.providers.end()) where -= provider->second & definer.where;
      }
      // What a link never has although the project defines it must come to it in some way that was not seen.
      if (where == link.present && !definers.empty()) where = {};
    }
    if (std::ranges::all_of(lacking, &Condition::is_never)) return;
    for (const std::size_t user : entry.users) {
      const UnitRule& rule = sources_.rules.units[user];
      if (rule.is_guessed && sources_.is_irregular(sources_.spellings(rule.call.source))) continue;
      // In C++ a name may mean something else in each place, so the mentions under each condition are doubted apart.
      std::map<Condition, std::vector<Reference>> groups;
      for (const Reference& mention : index_.references(user, name))
        groups[rule.call.is_cpp ? mention.where : Condition()].push_back(mention);
      for (const auto& [where, mentions] : groups)
        add_missing_in(user, mentions, groups.size() == 1, definers, lacking);
    }
  }

  void add_missing_in(std::size_t user, std::span<const Reference> mentions, bool are_all,
                      const std::vector<Party>& definers, std::span<const Condition> lacking) {
    const Spelling name = mentions.front().name;
    LinkDoubt doubt{.name = name, .definers = definers};
    Condition mentioned;
    for (const Reference& mention : mentions) mentioned |= mention.where;
    Condition own;
    for (const Definition& definition : index_.definitions(user, name)) {
      if (!definition.is_static && sources_.rules.units[user].call.is_cpp) continue;
      own |= definition.where;
      if (definition.is_static) doubt.definers.push_back({user, definition.site, definition.where});
    }
    for (std::size_t at = 0; at < links_.size(); ++at) {
      const auto member = links_[at].members.find(user);
      const Condition exposed =
          member == links_[at].members.end() ? Condition() : (lacking[at] & member->second.where) - own;
      if (!solver_.is_possible((exposed & mentioned) - doubt.where)) continue;
      const Party use = Liveness(sources_, index_, &links_[at], exposed & mentioned).of_mentions(user, mentions);
      if (doubt.where.is_never()) doubt.user.site = use.site;
      doubt.where |= use.where;
      doubt.exposed |= exposed;
    }
    if (!solver_.is_possible(doubt.where)) return;
    const Condition needed =
        Liveness(sources_, index_, nullptr, Condition::always()).of_mentions(user, mentions).where - own;
    doubt.user = {user, doubt.user.site, needed};
    if (!are_all || (doubt.exposed & needed) != doubt.where) doubt.exposed = doubt.where;
    doubts_.push_back(std::move(doubt));
  }

  void add_duplicates(Spelling name, std::uint32_t overload, std::vector<Party> definers) {
    std::erase_if(definers, [&](const Party& definer) {
      return std::ranges::any_of(index_.definitions(definer.unit, name),
                                 [&](const Definition& each) { return each.overload == overload && each.is_inline; });
    });
    for (const Linked& link : std::span(links_).first(definers.size() < 2 ? 0 : links_.size() - 1)) {
      LinkDoubt doubt{.name = name, .is_duplicate = true};
      Condition earlier;
      for (const Party& definer : definers) {
        const auto member = link.members.find(definer.unit);
        if (member == link.members.end()) continue;
        const Condition there = member->second.directly & definer.where;
        doubt.user = definer;
        doubt.exposed = doubt.where = earlier & there;
        if (solver_.is_possible(doubt.where)) doubts_.push_back(doubt);
        doubt.definers.push_back(definer);
        earlier |= there;
      }
    }
  }

  const SourceMap& sources_;
  ConditionSolver& solver_;
  SymbolIndex index_;
  std::vector<Linked> links_;
  std::vector<LinkDoubt> doubts_;
};

}  // namespace

std::vector<LinkDoubt> find_link_doubts(const SourceMap& sources, ConditionSolver& solver) {
  return LinkSearch(sources, solver).run();
}

}  // namespace faultline::scanning
