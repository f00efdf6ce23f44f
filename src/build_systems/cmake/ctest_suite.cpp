#include "build_systems/cmake/ctest_suite.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "build_systems/case_in_program.hpp"
#include "build_systems/cmake/generator.hpp"
#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/text_file.hpp"

namespace faultline::build_systems {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CtestTest, depends, sets_up, cleans_up, resources, is_serial, timeout,
                                   expects_output, is_googletest, cases)

namespace {

constexpr const char* ctest_suite_file = "faultline-tests.json";

void add_ctest_properties(const nlohmann::json& entry, CtestTest& test) {
  // These judge the program as a whole, or may change which cases it has.
  static const Pattern whole(
      "WILL_FAIL|PASS_REGULAR_EXPRESSION|FIXTURES_.*|DISABLED|ENVIRONMENT_MODIFICATION|RESOURCE_GROUPS");
  const std::map<std::string, Strings*> lists{{"DEPENDS", &test.depends},
                                              {"FIXTURES_SETUP", &test.sets_up},
                                              {"FIXTURES_CLEANUP", &test.cleans_up},
                                              {"RESOURCE_LOCK", &test.resources},
                                              {"ENVIRONMENT", &test.environment}};
  for (const nlohmann::json& property : entry.value("properties", nlohmann::json::array())) {
    const std::string name = property.at("name");
    const nlohmann::json& value = property.at("value");
    if (lists.contains(name)) std::ranges::copy(value.get<Strings>(), std::back_inserter(*lists.at(name)));
    if (name == "TIMEOUT") test.timeout += value.get<double>();
    if (name == "WORKING_DIRECTORY") test.folder = value;
    test.is_serial |= name == "RUN_SERIAL";
    test.expects_output |= name == "WILL_FAIL" || name == "PASS_REGULAR_EXPRESSION";
    test.must_stay_whole |= whole.matches_all_of(name);
  }
}

}  // namespace

Strings CtestSuite::with_predecessors(const BuildContext& context, const std::string& name) const {
  Strings found{name};
  std::set<std::string> seen{name};
  for (std::size_t at = 0; at < found.size(); ++at) {
    for (const std::string& earlier : tests.at(found[at]).depends) {
      if (!is_skipped_by_settings(context, earlier) && tests.contains(earlier) && seen.insert(earlier).second)
        found.push_back(earlier);
    }
  }
  return found;
}

Strings CtestSuite::cleanups_after(const BuildContext& context, const Strings& setups) const {
  Strings fixtures;
  for (const std::string& name : setups) std::ranges::copy(tests.at(name).sets_up, std::back_inserter(fixtures));
  Strings cleanups;
  for (const auto& [name, test] : tests) {
    if (std::ranges::find_first_of(test.cleans_up, fixtures) != test.cleans_up.end() &&
        !is_skipped_by_settings(context, name))
      cleanups.push_back(name);
  }
  return cleanups;
}

CtestSuite ask_ctest(const BuildContext& context, TimeLimit time_limit) {
  Strings command{"ctest", "--show-only=json-v1"};
  std::ranges::copy(build_type_arguments(context, "-C"), std::back_inserter(command));
  const process::Reply printed = process::ask(context.process(command, time_limit), context.stop);
  CtestSuite suite{printed.step};
  // A script that discovers tests may fail, and leave CTest with the others.
  if (suite.step.passed() && suite.step.output.find("CMake Error") != std::string::npos)
    suite.step = toolchain::Step::failure(suite.step.output, suite.step.seconds);
  if (!suite.step.passed()) return suite;
  // Such a script may also print.
  const std::size_t start = ('\n' + printed.text).rfind("\n{");
  const nlohmann::json answer =
      nlohmann::json::parse(printed.text.substr(std::min(start, printed.text.size())), nullptr, false);
  if (!answer.is_object())
    throw UnfinishedError("cannot read CTest's list of tests",
                          "run 'ctest --show-only=json-v1' in a build tree to see why");
  for (const nlohmann::json& entry : answer.value("tests", nlohmann::json::array())) {
    const auto [test, is_new] = suite.tests.try_emplace(entry.at("name").get<std::string>());
    if (is_new) suite.names.push_back(test->first);
    test->second.commands.push_back(entry.value("command", Strings()));
    add_ctest_properties(entry, test->second);
  }
  return suite;
}

void note_ctest(const BuildContext& context, const CtestSuite& suite) {
  write_file(context.folder / ctest_suite_file,
             nlohmann::json(suite.tests).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

std::optional<CtestSuite> recall_ctest(const BuildContext& context) {
  if (!std::filesystem::exists(context.folder / ctest_suite_file)) return std::nullopt;
  CtestSuite suite;
  nlohmann::json::parse(read_bytes(context.folder / ctest_suite_file)).get_to(suite.tests);
  return suite;
}

}  // namespace faultline::build_systems
