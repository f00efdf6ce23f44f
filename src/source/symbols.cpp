// Finds the definitions that a name may mean, without a compiler's type checker. This is class hierarchy analysis: a
// method call on a value of some declared type may run that type's method, an inherited one, or an override in any
// derived class. The declared type is read from the nearest declaration. If there is none, every definition with that
// name counts.
#include "source/symbols.hpp"

#include <algorithm>

#include "model/distinct.hpp"
#include "source/words.hpp"

namespace faultline::source {
namespace {

template <typename Item>
void add_once(std::vector<Item>& items, const Item& item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

void append(Symbols::Ids& ids, const Symbols::Ids& more) { ids.insert(ids.end(), more.begin(), more.end()); }

Symbols::Ids without_repeats(Symbols::Ids ids) {
  sort_distinct(ids);
  return ids;
}

/// Bounds the walks along aliases and outer classes, which a broken text can make circular.
constexpr int longest_chain = 32;

}  // namespace

bool accepts(const Definition& function, std::size_t arguments) {
  const std::size_t parameters = function.body->parameters.size();
  // Default arguments stand in C++ prototypes, which are not read.
  return function.body->variadic || arguments == parameters ||
         (function.language == Language::cpp && arguments < parameters);
}

Symbols::Symbols(std::span<const ParsedSource> sources, const std::vector<Definition>& definitions)
    : definitions_(definitions) {
  for (const ParsedSource& source : sources) {
    for (const TypeAlias& alias : source.unit->aliases) aliases_.try_emplace(alias.name, alias.type);
    for (const Class& found : source.unit->classes) {
      types_[found.name].declared = true;
      types_[found.name].outer = found.outer;
      for (const std::string_view base : found.bases) {
        add_once(types_[found.name].bases, base);
        add_once<std::string_view>(types_[base].derived, found.name);
      }
    }
  }
  for (FunctionId id = 0; id < definitions.size(); ++id) {
    const Function& function = definitions[id].body->function;
    if (function.kind == Function::Kind::test_macro) continue;
    const bool is_initializer = function.kind == Function::Kind::initializer;
    (is_initializer ? variables_ : functions_)[function.name].push_back(id);
    // Other initialisers count only where their variable is named.
    if (is_initializer && (function.name.empty() || !definitions[id].body->calls.empty())) {
      types_[function.owner].initializers.push_back(id);
    }
  }
}

const Symbols::Ids& Symbols::functions_named(std::string_view name) const {
  static const Ids none;
  const auto found = functions_.find(name);
  return found == functions_.end() ? none : found->second;
}

const Symbols::Ids& Symbols::variables_named(std::string_view name) const {
  static const Ids none;
  const auto found = variables_.find(name);
  return found == variables_.end() ? none : found->second;
}

const Symbols::Type& Symbols::type_named(std::string_view name) const {
  static const Type unknown;
  const auto found = types_.find(name);
  return found == types_.end() ? unknown : found->second;
}

Symbols::Names Symbols::related(std::string_view type, Names Type::*step) const {
  Names names{type};
  for (std::size_t at = 0; at < names.size(); ++at) {
    for (const std::string_view next : type_named(names[at]).*step) add_once(names, next);
  }
  return names;
}

Symbols::Names Symbols::ancestors(std::string_view type) const { return related(type, &Type::bases); }

std::string_view Symbols::without_alias(std::string_view name) const {
  for (int step = 0; step < longest_chain && !type_named(name).declared; ++step) {
    const auto alias = aliases_.find(name);
    if (alias == aliases_.end()) break;
    name = alias->second;
  }
  return name;
}

/// Empty if nothing is known.
Symbols::Names Symbols::types_of(const Receiver& receiver, const Definition& user) const {
  const std::string_view owner = user.body->function.owner;
  switch (receiver.kind) {
    case Receiver::Kind::self:
      return {owner};
    case Receiver::Kind::base:
      return type_named(owner).bases;
    case Receiver::Kind::type:
      return {without_alias(receiver.name)};
    case Receiver::Kind::variable:
    case Receiver::Kind::result: {
      Names types;
      const bool is_variable = receiver.kind == Receiver::Kind::variable;
      for (const FunctionId id : is_variable ? variables_named(receiver.name) : functions_named(receiver.name)) {
        add_once(types, without_alias(definitions_[id].body->type));
      }
      // Java names its classes with capitals: `Math.max`.
      const bool is_class = is_variable && user.language == Language::java && receiver.name < "a";
      return types.empty() && is_class ? Names{receiver.name} : types;
    }
    default:
      return {};
  }
}

Symbols::Ids Symbols::owned_by(const Ids& candidates, const Names& owners) const {
  Ids found;
  for (const FunctionId id : candidates) {
    if (std::ranges::find(owners, definitions_[id].body->function.owner) != owners.end()) found.push_back(id);
  }
  return found;
}

/// Those of the type and its bases. One of the type's own hides them, unless it may be an overload.
Symbols::Ids Symbols::inherited(const Ids& candidates, std::string_view type) const {
  Ids own = owned_by(candidates, {type});
  const bool hides = !own.empty() && (definitions_[own.front()].body->parameters.empty() ||
                                      definitions_[own.front()].language != Language::java);
  return hides || type_named(type).bases.empty() ? own : owned_by(candidates, ancestors(type));
}

Symbols::Ids Symbols::members(const Ids& candidates, std::string_view type, bool overrides) const {
  if (!overrides) return inherited(candidates, type);
  Ids found;
  for (const std::string_view dynamic : related(type, &Type::derived)) append(found, inherited(candidates, dynamic));
  return found;
}

Symbols::Ids Symbols::members_of_library_type(const Ids& candidates, std::string_view type, Language language) const {
  // In C++ it may be a smart pointer or a template's parameter; in Java, a type variable such as T.
  if (language != Language::java || type.size() <= 2 || type == "Object") return candidates;
  Ids found;
  for (const FunctionId id : candidates) {
    const Names bases = ancestors(definitions_[id].body->function.owner);
    if (std::ranges::any_of(bases, [this](std::string_view base) { return !type_named(base).declared; }))
      found.push_back(id);
  }
  return found;
}

Symbols::Ids Symbols::non_members(const Ids& candidates, const Definition& user) const {
  Ids own;
  Ids global;
  Ids foreign;
  for (const FunctionId id : candidates) {
    const Definition& candidate = definitions_[id];
    if (type_named(candidate.body->function.owner).declared) continue;
    if (std::ranges::find_first_of(candidate.sources, user.sources) != candidate.sources.end()) {
      own.push_back(id);
    } else {
      (candidate.body->file_local ? foreign : global).push_back(id);
    }
  }
  // C has no overloads, so a file's own definition is the one. Another file's static may come by an #include.
  if (user.language != Language::c || own.empty()) append(own, global);
  return own.empty() ? foreign : own;
}

Symbols::Ids Symbols::choose_among(const Ids& candidates, const Receiver& receiver, const Definition& user,
                                   bool overrides) const {
  if (candidates.empty()) return {};
  if (receiver.kind == Receiver::Kind::none) {
    std::string_view type = user.body->function.owner;
    for (int step = 0; step < longest_chain && !type.empty(); ++step, type = type_named(type).outer) {
      if (!inherited(candidates, type).empty()) return members(candidates, type, overrides);
    }
    // In Java it comes by a static import.
    return user.language == Language::java && overrides ? candidates : non_members(candidates, user);
  }
  const Names types = types_of(receiver, user);
  if (types.empty()) return receiver.kind == Receiver::Kind::base ? Ids() : candidates;
  Ids found;
  for (const std::string_view type : types) {
    append(found, type_named(type).declared
                      ? members(candidates, type, overrides && receiver.kind != Receiver::Kind::base)
                      : members_of_library_type(candidates, type, user.language));
  }
  // A C++ class may forward by `operator->`, and a C structure may have members without a name.
  return found.empty() && user.language != Language::java ? candidates : found;
}

Symbols::Ids Symbols::constructors(std::string_view type, const Call* call) const {
  Ids found;
  const Names classes = ancestors(without_alias(type));
  for (const std::string_view name : classes) {
    if (!type_named(name).declared) continue;
    append(found, type_named(name).initializers);
    // Bases are constructed without arguments, unless a constructor says otherwise by a call of its own.
    const std::size_t arguments = call != nullptr && name == classes.front() ? call->arguments.size() : 0;
    for (const FunctionId id : owned_by(functions_named(name), {name})) {
      if (call == nullptr || accepts(definitions_[id], arguments)) found.push_back(id);
    }
  }
  return found;
}

Symbols::Ids Symbols::callees(const Call& call, const Definition& caller) const {
  if (call.kind == Call::Kind::construction && call.receiver.kind == Receiver::Kind::base) {
    const Names& bases = type_named(call.name).bases;
    return bases.empty() ? Ids() : constructors(bases.front(), &call);
  }
  const bool names_class = caller.language != Language::c && type_named(without_alias(call.name)).declared;
  if (call.kind == Call::Kind::construction ||
      (names_class && functions_named(call.name).size() == owned_by(functions_named(call.name), {call.name}).size())) {
    return constructors(call.name, call.kind == Call::Kind::mention ? nullptr : &call);
  }
  if (caller.language == Language::c && call.receiver.kind != Receiver::Kind::none) return {};
  Ids candidates = functions_named(call.name);
  if (call.kind == Call::Kind::named && caller.language != Language::c) {
    std::erase_if(candidates, [&](FunctionId id) { return !accepts(definitions_[id], call.arguments.size()); });
  }
  return without_repeats(choose_among(candidates, call.receiver, caller, true));
}

Symbols::Ids Symbols::variables(std::string_view name, const Receiver& receiver, const Definition& user) const {
  const Ids& candidates = variables_named(name);
  Ids found = choose_among(candidates, receiver, user, false);
  // A Java constant, by a static import or as the label of a case.
  if (found.empty() && user.language == Language::java && name < "a") return candidates;
  return without_repeats(std::move(found));
}

}  // namespace faultline::source
