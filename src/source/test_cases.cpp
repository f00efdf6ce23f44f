// Finds the tests of a program, and the function behind a name that a test runner prints. Each framework marks its
// tests in a fixed way, by an annotation, a macro or a naming rule, so they can be found without running anything.
// Home-made runners mostly list a quoted name beside its function, so a name that no framework explains is looked up
// that way, and then as the name of a function.
#include "source/test_cases.hpp"

#include <algorithm>
#include <map>

#include "source/linkage.hpp"
#include "source/words.hpp"
#include "support/wording.hpp"

namespace faultline::source {
namespace {

constexpr std::string_view scenario = "Scenario: ";

bool is_annotated(std::span<const std::string> annotations, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(annotations, [names](const std::string& own) { return is_one_of(own, names); });
}

bool is_fixture(const Function& function) {
  return is_annotated(function.annotations, {"Before", "After", "BeforeClass", "AfterClass", "BeforeEach", "AfterEach",
                                             "BeforeAll", "AfterAll", "Parameters"}) ||
         is_one_of(function.name, {"setUp", "tearDown", "SetUp", "TearDown", "SetUpTestSuite", "TearDownTestSuite"});
}

class TestFinder {
 public:
  explicit TestFinder(const Program& program) : program_(program), linkage_(program.linkage()) {
    for (FunctionId id = 0; id < program.function_count(); ++id) by_owner_[program.function(id).owner].push_back(id);
  }

  std::vector<SourceTest> find() {
    for (FunctionId id = 0; id < program_.function_count(); ++id) {
      if (linkage_.definitions[id].language != Language::java) add_native_test(id);
    }
    for (const ParsedSource& source : linkage_.sources) {
      if (source.unit->language != Language::java) continue;
      for (const Class& found : source.unit->classes) add_junit_tests(found);
    }
    std::ranges::stable_sort(tests_, {}, &SourceTest::name);
    tests_.erase(std::ranges::unique(tests_, {}, &SourceTest::name).begin(), tests_.end());
    return std::move(tests_);
  }

 private:
  /// With those that it inherits, its own first.
  std::vector<FunctionId> members_of(std::string_view owner) {
    std::vector<FunctionId> members;
    for (const std::string_view type : linkage_.symbols->ancestors(owner)) {
      members.insert(members.end(), by_owner_[type].begin(), by_owner_[type].end());
    }
    return members;
  }

  const std::vector<FunctionId>& fixtures_of(std::string_view owner) {
    const auto [entry, is_new] = fixtures_.try_emplace(owner);
    if (!is_new) return entry->second;
    entry->second = linkage_.symbols->constructors(owner, nullptr);
    for (const FunctionId id : members_of(owner)) {
      if (is_fixture(program_.function(id))) entry->second.push_back(id);
    }
    return entry->second;
  }

  void add_junit_tests(const Class& found) {
    if (is_annotated(found.modifiers, {"abstract", "interface", "Ignore", "Disabled"})) return;
    const std::vector<std::string_view> bases = linkage_.symbols->ancestors(found.name);
    const bool is_junit3 = std::ranges::find(bases, "TestCase") != bases.end();
    for (const FunctionId id : members_of(found.name)) {
      const Function& method = program_.function(id);
      // A class of the same name in another package.
      if (method.owner == found.name && method.scope != found.scope) continue;
      const bool is_test = is_annotated(method.annotations,
                                        {"Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate"}) ||
                           (is_junit3 && is_plain_test(id));
      if (!is_test || is_annotated(method.annotations, {"Ignore", "Disabled"})) continue;
      SourceTest& test = tests_.emplace_back(found.scope + '.' + method.name, id, fixtures_of(found.name));
      if (found.outer.empty()) continue;
      const std::vector<FunctionId>& outer = fixtures_of(found.outer);
      test.fixtures.insert(test.fixtures.end(), outer.begin(), outer.end());
    }
  }

  [[nodiscard]] bool is_plain_test(FunctionId id) const {
    const Function& function = program_.function(id);
    return function.kind == Function::Kind::function && linkage_.definitions[id].body->parameters.empty() &&
           (function.name.starts_with("test") || function.name.ends_with("_test"));
  }

  void add_native_test(FunctionId id) {
    const Function& function = program_.function(id);
    std::string name;
    if (function.kind == Function::Kind::test_macro) {
      const std::string& macro = function.annotations.front();
      const bool has_title = macro.find("CASE") != std::string::npos || function.owner.empty();
      name = std::string(macro.starts_with("SCENARIO") ? scenario : "") + (has_title ? "" : function.owner + '.') +
             function.name;
    } else if (function.name == "TestBody") {
      name = registered_name(function.owner);
    } else if (function.owner.empty() && is_plain_test(id)) {
      name = function.name;
    }
    if (name.empty() || name.starts_with("DISABLED_") || name.find(".DISABLED_") != std::string::npos) return;
    tests_.push_back({name, id, fixtures_of(function.owner)});
  }

  /// After preprocessing, GoogleTest's `TEST(Suite, Name)` is the class `Suite_Name_Test`, whose registration quotes
  /// the suite. That tells which underscore parts the two.
  std::string registered_name(const std::string& owner) {
    if (!owner.ends_with("_Test")) return {};
    std::string name = owner.substr(0, owner.rfind('_'));
    std::size_t cut = name.find('_');
    for (std::size_t at = cut; at != std::string::npos; at = name.find('_', at + 1)) {
      const std::string quoted = '"' + name.substr(0, at) + '"';
      for (const FunctionId id : by_owner_[owner]) {
        if (program_.function(id).tokens.find(quoted) != std::string::npos) cut = at;
      }
    }
    return cut == std::string::npos ? std::string() : name.replace(cut, 1, ".");
  }

  const Program& program_;
  const Linkage& linkage_;
  std::map<std::string_view, std::vector<FunctionId>> by_owner_;
  std::map<std::string_view, std::vector<FunctionId>> fixtures_;
  std::vector<SourceTest> tests_;
};

/// "Suite.Name" for GoogleTest's "Prefix/Suite.Name/3" and "Suite/0.Name"; "Class.method" for JUnit's
/// "Class#method(int)[2]".
std::string without_parameters(std::string_view name) {
  std::string plain(trim(name.substr(0, name.find_first_of("(["))));
  std::ranges::replace(plain, '#', '.');
  const std::size_t dot = plain.rfind('.');
  if (dot == std::string::npos) return plain;
  std::string suite = plain.substr(0, dot);
  const std::size_t slash = suite.rfind('/');
  if (slash != std::string::npos && suite.find_first_not_of("0123456789", slash + 1) == std::string::npos)
    suite.erase(slash);
  return suite.substr(suite.rfind('/') + 1) + plain.substr(dot, plain.find('/', dot) - dot);
}

/// The function that is named nearest to the quoted name: in a table of tests, a call that adds one, or what a
/// `TEST_CASE` expands to.
std::optional<FunctionId> registered_as(const Program& program, std::string_view name) {
  constexpr std::size_t farthest = 400;
  // `SCENARIO` puts its prefix in a literal of its own.
  if (name.starts_with(scenario)) name.remove_prefix(scenario.size());
  const std::string quoted = '"' + std::string(name) + '"';
  for (FunctionId id = 0; id < program.function_count(); ++id) {
    const std::string& tokens = program.function(id).tokens;
    const std::size_t at = tokens.find(quoted);
    if (at == std::string::npos) continue;
    std::optional<FunctionId> nearest;
    std::size_t least = farthest;
    for (const FunctionId callee : program.callees(id)) {
      const std::string word = ' ' + program.function(callee).name + ' ';
      const std::size_t after = tokens.find(word, at);
      const std::size_t before = tokens.rfind(word, at);
      // A name before a parenthesis there is the call that takes the quoted one.
      const bool follows = after != std::string::npos;
      const bool precedes = before != std::string::npos && tokens[before + word.size()] != '(';
      const std::size_t gap = std::min(follows ? after - at - quoted.size() : farthest,
                                       precedes ? at - before - word.size() + 1 : farthest);
      if (gap < least) nearest = callee;
      least = std::min(least, gap);
    }
    if (nearest) return nearest;
  }
  return std::nullopt;
}

}  // namespace

std::vector<SourceTest> find_tests(const Program& program) { return TestFinder(program).find(); }

std::optional<SourceTest> find_test(const Program& program, std::span<const SourceTest> tests, std::string_view name) {
  const std::string plain = without_parameters(name);
  for (const std::string_view wanted : {name, std::string_view(plain)}) {
    const auto same = std::ranges::lower_bound(tests, wanted, {}, &SourceTest::name);
    if (same != tests.end() && same->name == wanted) return *same;
  }
  const auto has_suffix = [tail = '.' + plain](const SourceTest& test) { return test.name.ends_with(tail); };
  if (std::ranges::count_if(tests, has_suffix) == 1) return *std::ranges::find_if(tests, has_suffix);
  if (const std::optional<FunctionId> function = registered_as(program, name))
    return SourceTest{std::string(name), *function};
  for (const std::string& candidate : {"test_" + plain, plain}) {
    const std::vector<FunctionId> functions = program.find_functions(candidate);
    if (functions.size() == 1) return SourceTest{std::string(name), functions.front()};
  }
  return std::nullopt;
}

}  // namespace faultline::source
