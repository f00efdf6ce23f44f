#include "scanning/link_tree.hpp"

#include <algorithm>

namespace faultline::scanning {
namespace {

class LinkTree {
 public:
  explicit LinkTree(const BuildRules& rules) : rules_(rules) {
    for (std::size_t at = 0; at < rules.units.size(); ++at) units_[rules.units[at].call.output] = at;
    for (const LinkRule& link : rules.links) links_[link.call.output] = &link;
  }

  [[nodiscard]] std::vector<Linked> final_links() const {
    std::vector<Linked> all;
    Linked rest{{.kind = LinkCall::Kind::shared_library}, Condition::always()};
    for (std::size_t at = 0; at < rules_.units.size(); ++at) {
      rest.members[at] = {rules_.units[at].present, rules_.units[at].present};
      rest.providers[at] = rules_.units[at].present;
    }
    for (const LinkRule& link : rules_.links) {
      if (link.call.kind == LinkCall::Kind::archive || link.call.kind == LinkCall::Kind::bundle) continue;
      Linked& linked = all.emplace_back(Linked{link.call, link.present});
      add_inputs(link, link.present, Way::direct, linked, 0);
      if (link.call.kind == LinkCall::Kind::shared_library && !link.call.refuses_undefined)
        linked.providers = rest.providers;
      for (const auto& [unit, member] : linked.members)
        rest.members[unit].directly = rest.members[unit].where -= member.where;
    }
    std::erase_if(rest.members, [](const auto& entry) { return entry.second.where.is_never(); });
    all.push_back(std::move(rest));
    return all;
  }

 private:
  enum class Way : std::uint8_t { direct, archived, shared };

  void add_inputs(const LinkRule& link, Condition where, Way way, Linked& linked, int depth) const {
    constexpr int deepest = 12;
    for (const auto& [input, taken] : link.inputs) {
      if (const auto unit = units_.find(input); unit != units_.end()) {
        const Condition there = where & taken & rules_.units[unit->second].present;
        linked.providers[unit->second] |= there;
        if (way != Way::shared) linked.members[unit->second].where |= there;
        if (way == Way::direct) linked.members[unit->second].directly |= there;
      } else if (const LinkRule& part = *links_.at(input); depth < deepest && &part != &link) {
        const bool is_lazy = part.call.kind == LinkCall::Kind::archive && !link.call.takes_whole_archives;
        const bool is_shared =
            part.call.kind == LinkCall::Kind::shared_library || part.call.kind == LinkCall::Kind::program;
        add_inputs(part, where & taken & part.present,
                   std::max(way, is_shared ? Way::shared
                                 : is_lazy ? Way::archived
                                           : Way::direct),
                   linked, depth + 1);
      }
    }
  }

  const BuildRules& rules_;
  std::map<std::string, std::size_t> units_;
  std::map<std::string, const LinkRule*> links_;
};

}  // namespace

std::vector<Linked> final_links(const BuildRules& rules) { return LinkTree(rules).final_links(); }

std::map<std::string, std::vector<FeatureId>> features_by_program(const SourceMap& sources) {
  const auto is_in_doubt = [&](const auto& member) {
    const UnitRule& rule = sources.rules.units[member.first];
    return sources.unreadable.contains(member.first) || rule.is_guessed || rule.flags.is_irregular() ||
           sources.units[member.first].reads_irregular_file;
  };
  std::map<std::string, std::vector<FeatureId>> programs;
  for (const Linked& link : final_links(sources.rules)) {
    if (link.call.output.empty() || link.members.empty() || std::ranges::any_of(link.members, is_in_doubt)) continue;
    Bits features(sources.units[link.members.begin()->first].features.size());
    for (const auto& [unit, member] : link.members) {
      features |= sources.units[unit].features;
      member.where.add_features_to(features);
    }
    features.for_each([&](std::size_t feature) { programs[link.call.output].push_back(feature_at(feature)); });
  }
  return programs;
}

}  // namespace faultline::scanning
