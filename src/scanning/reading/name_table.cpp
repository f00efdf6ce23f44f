#include "scanning/reading/name_table.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace faultline::scanning {

void NameTable::begin(bool is_cpp) {
  for (const std::size_t at : known_) names_[at] = {};
  std::vector<Name> names = std::move(names_);
  *this = {};
  names_ = std::move(names);
  is_cpp_ = is_cpp;
}

NameTable::Name& NameTable::entry(Space space, Spelling name) {
  const std::size_t at = 4 * std::size_t{name} + static_cast<std::size_t>(in_language(space));
  if (at >= names_.size()) names_.resize(2 * at + 4);
  if (!std::exchange(names_[at].is_known, true)) known_.push_back(at);
  return names_[at];
}

void NameTable::add_doubt(const Doubt& doubt) {
  if (!doubt.where.is_never()) doubts_.try_emplace({doubt.kind, doubt.name, doubt.declaration, doubt.where}, doubt);
}

void NameTable::note_clash(const Mention& name, Site first, Condition earlier) {
  add_doubt({Doubt::Kind::redefined, name.name, first, name.site, earlier & name.where, name.where, earlier});
}

void NameTable::declare(Space space, const Mention& name, bool linked) {
  Name& known = entry(space, name.name);
  declarations_.push_back(name);
  known.declared |= name.where;
  known.is_linked |= linked;
  if (known.site.file == 0) known.site = name.site;
}

void NameTable::declare_once(Space space, const Mention& name) {
  declare(space, name);
  Name& known = entry(space, name.name);
  note_clash(name, known.site, known.unique);
  known.unique |= name.where;
}

void NameTable::declare_member(const Mention& name, Site record) {
  declare(Space::member, name, is_cpp_);
  Condition& in_record = members_[name.name][record];
  if (!is_cpp_) note_clash(name, record, in_record);
  in_record |= name.where;
}

void NameTable::declare_local(Space space, const Mention& name, std::size_t depth) {
  Name& known = entry(space, name.name);
  for (Local& local : known.locals == 0 ? std::span<Local>() : locals_) {
    if (local.name.name != name.name || local.space != space || local.depth != depth) continue;
    // Alternatives and the counters of loops come to this too, so only a clash that options bring about is a doubt.
    if (!(local.name.where & name.where).is_constant() && local.name.where != name.where)
      note_clash(name, local.name.site, local.name.where);
    local.name.where |= name.where;
    return;
  }
  ++known.locals;
  locals_.push_back({space, name, depth});
}

void NameTable::declare_outside(Spelling name, Condition where) {
  for (const Space space : {Space::ordinary, Space::tag, Space::member}) entry(space, name).outside |= where;
}

void NameTable::define(const Definition& definition) {
  const auto [known, is_new] = definitions_.try_emplace(
      {definition.name, definition.overload, definition.is_static, definition.is_inline}, definition);
  if (!is_new)
    note_clash({definition.name, definition.site, definition.where}, known->second.site, known->second.where);
  known->second.where |= definition.where;
}

void NameTable::use(Space space, const Mention& name, Spelling owner, bool live, Manner manner) {
  if (space == Space::label) return jumps_.push_back(name);
  if (space == Space::member) member_uses_.try_emplace({name.name, name.where}, name.site);
  Name& known = entry(space, name.name);
  Use use{space, name, name.where};
  for (Local& local : known.locals == 0 || space == Space::member ? std::span<Local>() : locals_) {
    if (local.name.name != name.name || in_language(local.space) != in_language(space)) continue;
    local.used |= name.where;
    if (manner != Manner::assigned) local.read |= name.where;
    use.missing -= local.name.where;
    use.declared |= local.name.where;
    use.declaration = local.name.site;
  }
  if (use.missing.is_never()) return;
  known.used |= use.missing;
  known.is_called |= manner == Manner::called;
  if (live && in_language(space) == Space::ordinary && !known.outside.is_always())
    references_
        .try_emplace({name.name, owner, is_cpp_ ? name.where : Condition()}, Reference{name.name, owner, name.site})
        .first->second.where |= use.missing;
  use.missing -= known.declared | known.outside;
  if (!use.missing.is_never()) uses_.push_back(use);
}

void NameTable::close_labels(Condition where) {
  for (Mention& jump : jumps_) {
    const Condition used = jump.where & where;
    for (Local& label : locals_) {
      if (label.space != Space::label || label.name.name != jump.name) continue;
      label.used |= used;
      add_doubt({Doubt::Kind::undeclared, jump.name, label.name.site, jump.site, used - label.name.where, jump.where,
                 label.name.where});
    }
    jump.where -= where;
  }
  std::erase_if(jumps_, [](const Mention& jump) { return jump.where.is_never(); });
}

void NameTable::close(std::size_t depth, Condition where) {
  if (depth == 1) close_labels(where);
  for (Local& local : locals_) {
    if (local.depth < depth) continue;
    if (!local.used.is_never()) {
      add_doubt({Doubt::Kind::unused, local.name.name, local.name.site, local.name.site,
                 (local.name.where & where) - local.used, local.used, local.name.where});
    }
    if (!local.read.is_never()) {
      add_doubt({Doubt::Kind::only_set, local.name.name, local.name.site, local.name.site,
                 (local.name.where & where & local.used) - local.read, local.read, local.name.where});
    }
    local.name.where -= where;
    if (local.name.where.is_never()) --entry(local.space, local.name.name).locals;
  }
  std::erase_if(locals_, [](const Local& local) { return local.name.where.is_never(); });
}

void NameTable::note_unbalanced(Site site, Condition where) {
  add_doubt({.kind = Doubt::Kind::unbalanced, .site = site, .where = where});
}

/// A name that nothing declares and all configurations use is the compiler's own. C lets a function go undeclared.
void NameTable::doubt_uses(const Macros& macros) {
  for (const Use& use : uses_) {
    const Name known = entry(use.space, use.name.name);
    const Macro* macro = macros.last_definition(use.name.name);
    Site declaration = use.declaration.file != 0 ? use.declaration : known.site;
    if (declaration.file == 0 && macro != nullptr) declaration = macro->site;
    const bool is_unknown = declaration.file == 0 && macro == nullptr && known.outside.is_never();
    if (is_unknown && (use.missing.is_always() || (known.is_called && !is_cpp_))) continue;
    add_doubt({Doubt::Kind::undeclared, use.name.name, declaration, use.name.site,
               is_cpp_ ? use.missing - known.declared : use.missing, use.name.where,
               use.declared | known.declared | known.outside | macros.where_defined(use.name.name)});
  }
  // Which struct a use means is not known, so each that has the member only at times is in doubt.
  for (const auto& [use, site] : member_uses_) {
    const auto records = members_.find(use.first);
    if (records == members_.end()) continue;
    for (const auto& [record, declared] : records->second)
      add_doubt({Doubt::Kind::undeclared, use.first, record, site, use.second - declared, use.second, declared});
  }
}

void NameTable::end(const Macros& macros, UnitReading& unit) {
  doubt_uses(macros);
  unit.declarations = std::move(declarations_);
  for (const auto& [key, definition] : definitions_) {
    unit.definitions.push_back(definition);
    const Condition used = entry(Space::ordinary, definition.name).used;
    if (definition.is_static && !definition.is_inline && !used.is_never()) {
      add_doubt({Doubt::Kind::unused, definition.name, definition.site, definition.site, definition.where - used, used,
                 definition.where});
    }
  }
  for (auto& [key, reference] : references_) {
    const Name& known = entry(Space::ordinary, reference.name);
    reference.where -= known.is_linked ? known.outside : known.outside | known.declared;
    if (!reference.where.is_never() && (known.is_linked || (known.is_called && known.outside.is_never())))
      unit.references.push_back(reference);
  }
  for (const auto& [key, doubt] : doubts_) unit.doubts.push_back(doubt);
}

}  // namespace faultline::scanning
