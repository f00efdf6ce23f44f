// Collects the code that a test can reach in one product, by following the call graph from the test and its fixtures. A
// hash of all that code tells whether the test is the same in two products, so each distinct one is stored once.
#include "source/test_source.hpp"

#include <xxhash.h>

#include <algorithm>
#include <set>

#include "source/library_effects.hpp"
#include "source/linkage.hpp"

namespace faultline::source {
namespace {

const std::shared_ptr<const Unit>& unit_of(const Program& program, FunctionId id) {
  return program.linkage().sources[program.linkage().definitions[id].sources.front()].unit;
}

std::shared_ptr<const Function> shared_function(const Program& program, FunctionId id) {
  return {unit_of(program, id), &program.function(id)};
}

std::uint64_t fingerprint_of(const Program& program, std::span<const Reach> reached) {
  std::uint64_t hash = 0;
  for (const Reach& one : reached) {
    const Function& function = program.function(one.function);
    hash = XXH3_64bits_withSeed(function.owner.data(), function.owner.size(), hash ^ function.fingerprint);
  }
  return hash;
}

/// The methods that Java's library calls by itself, of the classes that this code constructs.
std::vector<FunctionId> callbacks_of(const Program& program, std::span<const Reach> reached) {
  const Linkage& linkage = program.linkage();
  std::set<std::string_view> classes;
  for (const Reach& one : reached) {
    for (const Call& call : linkage.definitions[one.function].body->calls) {
      if (call.kind != Call::Kind::construction || classes.contains(call.name)) continue;
      for (const std::string_view type : linkage.symbols->ancestors(call.name)) classes.insert(type);
    }
  }
  std::vector<FunctionId> callbacks;
  for (const char* name : {"toString", "equals", "hashCode", "compareTo", "compare", "iterator", "hasNext", "next",
                           "run", "call", "close", "apply", "accept"}) {
    for (const FunctionId id : linkage.symbols->functions_named(name)) {
      if (classes.contains(program.function(id).owner)) callbacks.push_back(id);
    }
  }
  return callbacks;
}

}  // namespace

std::shared_ptr<const TestSource> TestSources::of(const Program& program, const SourceTest& test) {
  const std::vector<Reach> by_test = program.reach({&test.function, 1});
  const std::vector<Reach> by_fixtures = program.reach(test.fixtures);
  std::vector<Reach> all = by_test;
  all.insert(all.end(), by_fixtures.begin(), by_fixtures.end());
  const std::vector<Reach> by_library = program.reach(callbacks_of(program, all));
  all.insert(all.end(), by_library.begin(), by_library.end());
  const std::uint64_t fingerprint = fingerprint_of(program, all);
  std::shared_ptr<const TestSource>& known = known_[fingerprint];
  if (known) return known;

  TestSource source{.script = shared_function(program, test.function), .fingerprint = fingerprint};
  source.assertions = std::ranges::count_if(program.linkage().definitions[test.function].body->calls,
                                            [](const Call& call) { return is_assertion(call.name); });
  source.as_compiled =
      std::ranges::all_of(all, [&](const Reach& one) { return unit_of(program, one.function)->as_compiled; });
  std::vector<bool> taken(program.function_count());
  for (const auto& [id, depth] : by_test) {
    taken[id] = true;
    if (depth > 0) source.reached.push_back({shared_function(program, id), depth});
  }
  for (const auto& [id, depth] : by_fixtures) {
    const auto beside = [&, file = program.start_of(id).file](FunctionId fixture) {
      return program.start_of(fixture).file == file;
    };
    if (taken[id] || std::ranges::any_of(test.fixtures, beside)) continue;
    source.reached.push_back({shared_function(program, id), depth + 1});
  }
  std::ranges::stable_sort(source.reached, {}, &ReachedFunction::depth);
  return known = std::make_shared<const TestSource>(std::move(source));
}

}  // namespace faultline::source
