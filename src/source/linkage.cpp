// Joins the parsed files of one product, as a linker would. It numbers their files, functions and lines, and then
// decides which functions each call may run and which variables each name may mean. Where the text leaves a doubt,
// every candidate counts, so a slice errs on the side of too much: a call through a pointer may run any function whose
// address the product takes and that accepts its number of arguments.
#include "source/linkage.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_set>

#include "model/distinct.hpp"

namespace faultline::source {
namespace {

class Resolver {
 public:
  explicit Resolver(Linkage& linkage) : linkage_(linkage), symbols_(*linkage.symbols) {}

  void resolve() {
    const std::size_t count = linkage_.definitions.size();
    linkage_.links.resize(count);
    linkage_.variable_count = static_cast<std::uint32_t>(count);
    for (FunctionId id = 0; id < count; ++id) resolve_accesses(id);
    for (const FunctionId id : symbols_.functions_named("operator()")) address_taken_.insert(id);
    for (FunctionId id = 0; id < count; ++id) resolve_calls(id);
  }

 private:
  using Ids = std::vector<std::uint32_t>;
  using Pool = std::map<Ids, std::uint32_t>;

  static std::uint32_t interned(Ids ids, Pool& pool, std::vector<Ids>& sets) {
    const auto [entry, is_new] = pool.try_emplace(ids, sets.size());
    if (is_new) sets.push_back(std::move(ids));
    return entry->second;
  }

  static void drop_repeats(Ids& ids) {
    std::unordered_set<std::uint32_t> seen;
    std::erase_if(ids, [&seen](std::uint32_t id) { return !seen.insert(id).second; });
  }

  void resolve_accesses(FunctionId id) {
    const Definition& user = linkage_.definitions[id];
    Links& links = linkage_.links[id];
    std::map<std::tuple<std::string_view, Receiver::Kind, std::string_view>, std::uint32_t> known;
    for (const Access& access : user.body->accesses) {
      const auto [entry, is_new] = known.try_emplace({access.name, access.receiver.kind, access.receiver.name});
      if (is_new) entry->second = interned(variables_for(access, user, links), variable_pool_, linkage_.variable_sets);
      links.accesses.push_back(entry->second);
    }
    drop_repeats(links.variables);
  }

  Ids variables_for(const Access& access, const Definition& user, Links& links) {
    Ids variables = symbols_.variables(access.name, access.receiver, user);
    links.variables.insert(links.variables.end(), variables.begin(), variables.end());
    if (!variables.empty()) return variables;
    if (user.language != Language::java &&
        (access.receiver.kind == Receiver::Kind::none || access.receiver.kind == Receiver::Kind::type)) {
      const Ids functions = symbols_.callees({Call::Kind::mention, access.name, access.receiver}, user);
      address_taken_.insert(functions.begin(), functions.end());
      links.callees.insert(links.callees.end(), functions.begin(), functions.end());
      if (!functions.empty()) return {};
    }
    const auto [entry, is_new] = undeclared_.try_emplace(access.name, linkage_.variable_count);
    if (is_new) ++linkage_.variable_count;
    return {entry->second};
  }

  void resolve_calls(FunctionId id) {
    const Definition& caller = linkage_.definitions[id];
    Links& links = linkage_.links[id];
    Ids called;
    for (const Call& call : caller.body->calls) {
      Ids callees = call.kind == Call::Kind::indirect ? Ids() : symbols_.callees(call, caller);
      Ids pointers;
      if (callees.empty() && call.kind == Call::Kind::named && caller.language != Language::java) {
        pointers = symbols_.variables(call.name, call.receiver, caller);
      }
      const bool is_indirect = call.kind == Call::Kind::indirect || !pointers.empty() ||
                               (caller.language == Language::c && call.receiver.kind != Receiver::Kind::none);
      links.variables.insert(links.variables.end(), pointers.begin(), pointers.end());
      links.pointers.push_back(interned(std::move(pointers), variable_pool_, linkage_.variable_sets));
      links.calls.push_back(is_indirect ? indirect_callees(call.arguments.size())
                                        : interned(std::move(callees), callee_pool_, linkage_.callee_sets));
    }
    Ids sets = links.calls;
    drop_repeats(sets);
    for (const std::uint32_t set : sets)
      called.insert(called.end(), linkage_.callee_sets[set].begin(), linkage_.callee_sets[set].end());
    links.callees.insert(links.callees.begin(), called.begin(), called.end());
    drop_repeats(links.callees);
  }

  std::uint32_t indirect_callees(std::size_t arguments) {
    const auto [entry, is_new] = by_arguments_.try_emplace(arguments);
    if (!is_new) return entry->second;
    Ids fitting;
    for (const FunctionId id : address_taken_) {
      const Body& body = *linkage_.definitions[id].body;
      if (body.parameters.size() == arguments || (body.variadic && body.parameters.size() < arguments))
        fitting.push_back(id);
    }
    return entry->second = interned(std::move(fitting), callee_pool_, linkage_.callee_sets);
  }

  Linkage& linkage_;
  const Symbols& symbols_;
  Pool callee_pool_;
  Pool variable_pool_;
  std::set<FunctionId> address_taken_;
  std::map<std::size_t, std::uint32_t> by_arguments_;
  std::unordered_map<std::string_view, std::uint32_t> undeclared_;
};

void number_files(Linkage& linkage) {
  std::unordered_map<std::string_view, std::uint32_t> numbers;
  for (const ParsedSource& source : linkage.sources) {
    std::vector<std::uint32_t>& ids = linkage.file_ids.emplace_back();
    for (const std::string& file : source.unit->files) {
      const std::string& name = file.empty() ? source.name : file;
      const auto [entry, is_new] = numbers.try_emplace(name, linkage.files.size());
      if (is_new) linkage.files.push_back(name);
      ids.push_back(entry->second);
    }
  }
}

/// What a header defines comes with every source that includes it, and counts once.
void collect_definitions(Linkage& linkage) {
  std::map<std::tuple<SourceLine, std::uint64_t, std::string_view>, std::size_t> known;
  for (std::uint32_t source = 0; source < linkage.sources.size(); ++source) {
    const Unit& unit = *linkage.sources[source].unit;
    for (const Body& body : unit.bodies) {
      const SourceLine place{linkage.file_ids[source][body.named.file], body.named.line};
      const auto [entry, is_new] =
          known.try_emplace({place, body.function.fingerprint, body.function.name}, linkage.definitions.size());
      if (is_new) linkage.definitions.push_back({&body, unit.language});
      linkage.definitions[entry->second].sources.push_back(source);
    }
  }
}

void collect_lines(Linkage& linkage) {
  std::vector<SourceLine>& lines = linkage.lines;
  for (FunctionId id = 0; id < linkage.definitions.size(); ++id) {
    linkage.starts.emplace_back(linkage.place(id, linkage.definitions[id].body->first), id);
    for (const NodeLine& mark : linkage.definitions[id].body->marks) {
      const SourceLine line = linkage.place(id, mark.line);
      if (lines.empty() || lines.back() != line) lines.push_back(line);
    }
  }
  std::ranges::sort(linkage.starts);
  sort_distinct(lines);
}

}  // namespace

Linkage::Linkage(std::span<const ParsedSource> parsed) {
  for (const ParsedSource& source : parsed) {
    if (source.unit) sources.push_back(source);
  }
  number_files(*this);
  for (const std::string& file : files) file_index.add(file);
  collect_definitions(*this);
  collect_lines(*this);
  symbols = std::make_unique<const Symbols>(sources, definitions);
  Resolver(*this).resolve();
}

LineId Linkage::line_id(FunctionId id, SourceLine line) const {
  return static_cast<LineId>(std::ranges::lower_bound(lines, place(id, line)) - lines.begin());
}

}  // namespace faultline::source
