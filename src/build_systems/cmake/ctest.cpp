#include "build_systems/cmake/ctest.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "build_systems/cmake/ctest_output.hpp"
#include "support/error.hpp"
#include "support/text_file.hpp"

namespace faultline::build_systems {
namespace {

/// Between the name of a CTest test and that of one of its GoogleTest cases.
constexpr std::string_view case_separator = " > ";
constexpr const char* ctest_order_file = "faultline-test-order.json";

/// A regular expression of CMake's that matches only the name.
std::string exactly(const std::string& name) {
  std::string pattern = "^";
  for (const char letter : name) {
    if (std::string_view("\\^$.|?*+()[]").find(letter) != std::string_view::npos) pattern += '\\';
    pattern += letter;
  }
  return pattern + '$';
}

nlohmann::json ctest_property(const nlohmann::json& test, const char* name, const nlohmann::json& otherwise = {}) {
  for (const nlohmann::json& property : test.value("properties", nlohmann::json::array())) {
    if (property["name"] == name) return property["value"];
  }
  return otherwise;
}

struct CtestSuite {
  toolchain::Step step;
  nlohmann::json tests = nlohmann::json::array();
  CtestOrder order;
};

CtestSuite ask_ctest(const BuildContext& context, TimeLimit time_limit) {
  const process::Reply printed =
      process::ask(context.process({"ctest", "--show-only=json-v1"}, time_limit), context.stop);
  CtestSuite suite{printed.step};
  if (!suite.step.passed()) return suite;
  const nlohmann::json answer = nlohmann::json::parse(printed.text, nullptr, false);
  if (!answer.is_object())
    throw UnfinishedError("cannot read CTest's list of tests",
                          "run 'ctest --show-only=json-v1' in a build tree to see why");
  suite.tests = answer.value("tests", nlohmann::json::array());
  for (const nlohmann::json& test : suite.tests) {
    const Strings earlier = ctest_property(test, "DEPENDS", Strings()).get<Strings>();
    std::ranges::copy(earlier, std::back_inserter(suite.order[test.at("name").get<std::string>()]));
  }
  write_file(context.folder / ctest_order_file, nlohmann::json(suite.order).dump());
  return suite;
}

/// Without the tests, if the order was noted since the tree was last configured.
CtestSuite recall_ctest(const BuildContext& context, TimeLimit time_limit) {
  std::error_code missing;
  const auto noted = std::filesystem::last_write_time(context.folder / ctest_order_file, missing);
  const auto configured = std::filesystem::last_write_time(context.folder / "CMakeFiles/cmake.check_cache", missing);
  if (missing || noted <= configured) return ask_ctest(context, time_limit);
  return {.order = nlohmann::json::parse(read_bytes(context.folder / ctest_order_file)).get<CtestOrder>()};
}

/// The test, and then all that come before it and that the settings do not skip.
Strings with_predecessors(const BuildContext& context, const CtestOrder& order, const std::string& name) {
  Strings names{name};
  std::set<std::string> seen{name};
  for (std::size_t at = 0; at < names.size(); ++at) {
    for (const std::string& earlier : order.at(names[at])) {
      const bool skipped = std::ranges::any_of(context.project.test.skip, [&](const std::string& pattern) {
        return earlier == pattern || fnmatch(pattern.c_str(), earlier.c_str(), 0) == 0;
      });
      if (!skipped && order.contains(earlier) && seen.insert(earlier).second) names.push_back(earlier);
    }
  }
  return names;
}

/// Properties that judge the program as a whole forbid splitting it, and so does a filter of its own.
bool can_be_split(const nlohmann::json& test) {
  const Strings command = test.value("command", Strings());
  const auto is_filter = [](const std::string& word) { return word.starts_with("--gtest_filter"); };
  if (command.empty() || std::ranges::any_of(command, is_filter)) return false;
  if (test.value("properties", nlohmann::json()).dump().find("GTEST_FILTER=") != std::string::npos) return false;
  for (const char* name : {"WILL_FAIL", "PASS_REGULAR_EXPRESSION", "FIXTURES_SETUP", "FIXTURES_CLEANUP", "DISABLED"}) {
    if (!ctest_property(test, name).is_null()) return false;
  }
  return true;
}

/// Any other program would take the request for a list as a request to run, so the file is searched first.
bool uses_googletest(const std::filesystem::path& program) {
  std::error_code missing;
  if (std::filesystem::file_size(program, missing) > largest_text_file) return false;
  const std::string bytes = read_bytes(program);
  return bytes.starts_with("\177ELF") &&
         (bytes.find("_ZN7testing8UnitTest") != std::string::npos ||
          bytes.find("_ZN7testing8internal23MakeAndRegisterTestInfo") != std::string::npos);
}

Strings googletest_cases(const BuildContext& context, const nlohmann::json& test, TimeLimit time_limit) {
  if (!can_be_split(test) || !uses_googletest(test["command"][0].get<std::string>())) return {};
  process::Process command = context.process(test["command"].get<Strings>(), time_limit);
  command.arguments.emplace_back("--gtest_list_tests");
  command.folder = ctest_property(test, "WORKING_DIRECTORY", context.folder.string()).get<std::string>();
  if (!std::filesystem::is_directory(command.folder)) return {};
  const process::Reply answer = process::ask(std::move(command), context.stop);
  return answer.step.passed() ? parse_googletest_list(answer.text) : Strings();
}

/// The filter for a case would reach every GoogleTest program that runs with it.
bool follows_googletest(const BuildContext& context, const CtestSuite& suite, const std::string& name) {
  const Strings names = with_predecessors(context, suite.order, name);
  return std::any_of(suite.tests.begin(), suite.tests.end(), [&](const nlohmann::json& other) {
    const Strings command = other.value("command", Strings());
    return std::count(names.begin() + 1, names.end(), other.at("name").get<std::string>()) > 0 && !command.empty() &&
           uses_googletest(command[0]);
  });
}

toolchain::Step run_ctest(const BuildContext& context, const CtestOrder& order, const std::string& name,
                          TimeLimit time_limit, const process::Environment& extra) {
  Strings patterns = with_predecessors(context, order, name);
  for (std::string& pattern : patterns) pattern = exactly(pattern);
  const Strings command{"ctest", "--output-on-failure", "--no-tests=error", "-R",
                        fmt::to_string(fmt::join(patterns, "|"))};
  toolchain::Step whole =
      process::judge(process::run_process(context.process(command, time_limit, extra), context.stop));
  if (whole.verdict == toolchain::Verdict::timed_out) return whole;
  return own_result_in_ctest(whole, name, order, context.project.build.targets.empty());
}

}  // namespace

Listing list_with_ctest(const BuildContext& context, TimeLimit time_limit) {
  const CtestSuite suite = ask_ctest(context, time_limit);
  Listing listing{suite.step};
  std::map<std::string, std::size_t> times_named;
  for (const nlohmann::json& test : suite.tests) ++times_named[test.at("name").get<std::string>()];
  std::set<std::string> seen;
  for (const nlohmann::json& test : suite.tests) {
    const std::string name = test.at("name");
    if (!seen.insert(name).second) continue;
    Strings cases = times_named[name] == 1 ? googletest_cases(context, test, time_limit) : Strings();
    if (!cases.empty() && follows_googletest(context, suite, name)) cases.clear();
    if (cases.empty()) listing.tests.push_back(name);
    for (const std::string& each : cases) listing.tests.push_back((name + std::string(case_separator)).append(each));
  }
  return listing;
}

toolchain::Step test_with_ctest(const BuildContext& context, const std::string& name, TimeLimit time_limit,
                                const process::Environment& extra) {
  const CtestSuite suite = recall_ctest(context, time_limit);
  if (!suite.step.passed()) return suite.step;
  if (suite.order.contains(name)) return run_ctest(context, suite.order, name, time_limit, extra);
  const std::size_t split = name.rfind(case_separator);
  const std::string program = name.substr(0, split);
  if (!suite.order.contains(program)) return toolchain::Step::skipped(toolchain::Skip::absent);
  const std::filesystem::path report =
      context.folder / ("faultline-case-" + std::to_string(std::hash<std::string>()(name)));
  process::Environment filtered = extra;
  filtered["GTEST_FILTER"] = name.substr(split + case_separator.size());
  filtered["GTEST_OUTPUT"] = "xml:" + report.string();
  toolchain::Step step = run_ctest(context, suite.order, program, time_limit, filtered);
  if (!std::filesystem::exists(report)) return step;
  if (step.passed() && read_bytes(report).find("result=\"completed\"") == std::string::npos) {
    step.verdict = toolchain::Verdict::unjudged;
    step.skip = toolchain::Skip::skipped;
  }
  std::filesystem::remove(report);
  return step;
}

}  // namespace faultline::build_systems
