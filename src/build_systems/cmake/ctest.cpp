#include "build_systems/cmake/ctest.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build_systems/case_in_program.hpp"
#include "build_systems/cmake/ctest_suite.hpp"
#include "build_systems/cmake/generator.hpp"
#include "build_systems/cmake/test_locks.hpp"
#include "process/secrets.hpp"
#include "project/hash.hpp"
#include "support/pattern.hpp"
#include "support/text_file.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {
namespace {

/// Between the name of a CTest test and that of one of its GoogleTest cases.
constexpr std::string_view case_separator = " > ";

std::string name_of_case(const std::string& program, const std::string& each) {
  return fmt::format("{}{}{}", program, case_separator, each);
}

/// A regular expression of CMake's that matches only the names.
std::string exactly(const Strings& names) {
  std::string pattern;
  for (const std::string& name : names) {
    pattern += pattern.empty() ? "^" : "|^";
    for (const char letter : name) {
      if (std::string_view("\\^$.|?*+()[]").find(letter) != std::string_view::npos) pattern += '\\';
      pattern += letter;
    }
    pattern += '$';
  }
  return pattern;
}

/// Any other program would take the request for a list as a request to run, so the file is searched first.
bool uses_googletest(const std::string& program) {
  const std::string bytes = trace::content_of(program).value_or("");
  return bytes.starts_with("\177ELF") &&
         (bytes.find("_ZN7testing8UnitTest") != std::string::npos ||
          bytes.find("_ZN7testing8internal23MakeAndRegisterTestInfo") != std::string::npos);
}

/// Not if it chooses its cases itself. The filter for a case would also reach each program that runs before it.
bool can_be_split(const BuildContext& context, const CtestSuite& suite, const std::string& name) {
  static const Pattern chooses("(?i)^(--)?gtest_(filter|also_run_disabled_tests|flagfile|shard_index)");
  const CtestTest& test = suite.tests.at(name);
  if (!test.is_googletest || test.must_stay_whole || test.commands.size() != 1) return false;
  const auto is_choice = [](const std::string& word) { return chooses.occurs_in(word); };
  if (std::ranges::any_of(test.commands[0], is_choice) || std::ranges::any_of(test.environment, is_choice))
    return false;
  // What runs before it may also make the data from which it derives its cases.
  return suite.with_predecessors(context, name).size() == 1;
}

/// None if the program cannot list them. It is then one test, and CTest judges it.
Strings googletest_cases(const BuildContext& context, const CtestTest& test, TimeLimit time_limit) {
  process::Environment variables;
  for (const std::string& entry : test.environment) {
    if (const std::size_t sign = entry.find('='); sign != std::string::npos)
      variables[entry.substr(0, sign)] = entry.substr(sign + 1);
  }
  process::Process command = context.process(test.commands[0], time_limit, variables);
  command.arguments.emplace_back("--gtest_list_tests");
  if (!test.folder.empty()) command.folder = test.folder;
  if (!std::filesystem::is_directory(command.folder)) return {};
  const TestLock lock({test.resources.begin(), test.resources.end()}, test.is_serial, context.stop);
  const process::Reply answer = process::ask(std::move(command), context.stop);
  return answer.step.passed() ? parse_googletest_list(answer.text) : Strings();
}

CtestSuite survey_ctest(const BuildContext& context, TimeLimit time_limit) {
  CtestSuite suite = ask_ctest(context, time_limit);
  if (!suite.step.passed()) return suite;
  std::map<std::string, bool> programs;
  for (auto& [name, test] : suite.tests) {
    if (test.commands[0].empty()) continue;
    const auto [program, is_new] = programs.try_emplace(test.commands[0][0]);
    if (is_new) program->second = uses_googletest(program->first);
    test.is_googletest = program->second;
    if (can_be_split(context, suite, name)) test.cases = googletest_cases(context, test, time_limit);
  }
  note_ctest(context, suite);
  return suite;
}

/// One test, with all that CTest runs around it.
class CtestRun {
 public:
  CtestRun(const BuildContext& context, const CtestSuite& suite, std::string name)
      : context_(context), suite_(suite), name_(std::move(name)) {
    for (const auto& [each, test] : suite.tests) order_[each] = {};
  }

  [[nodiscard]] toolchain::Step run(TimeLimit time_limit, const process::Environment& extra) const {
    Strings names = suite_.with_predecessors(context_, name_);
    // As in a whole run of CTest, a chain runs once, unless a clean-up undoes it. A repeat starts it anew.
    if (names.size() > 1 && suite_.cleanups_after(context_, names).empty() &&
        !std::filesystem::exists(note_of(name_, "ran")))
      std::erase_if(names, [this](const std::string& each) {
        return suite_.tests.at(each).sets_up.empty() && std::filesystem::exists(note_of(each, "ran"));
      });
    const std::optional<std::string> passed_before = trace::content_of(note_of(name_, "passed"));
    std::filesystem::remove(note_of(name_, "passed"));
    if (passed_before && extra.empty()) return {.output = *passed_before};
    toolchain::Step step = run_these(names, {}, time_limit, extra);
    if (step.skip != toolchain::Skip::fixture_failed) return step;
    // CTest sets a fixture up once. One that nothing cleans up still stands, and its set-up need not bear a repeat.
    Strings standing;
    std::erase_if(names, [&](const std::string& each) {
      const bool stands = each != name_ && std::filesystem::exists(note_of(each, "set-up")) &&
                          suite_.cleanups_after(context_, {each}).empty();
      if (stands) std::ranges::copy(suite_.tests.at(each).sets_up, std::back_inserter(standing));
      return stands;
    });
    return standing.empty() ? step : run_these(names, {"-FS", exactly(standing)}, time_limit, extra);
  }

 private:
  /// A file that says of a test in this build that it "ran", that it "passed" ahead of another and was not asked for
  /// since, or that it has "set-up" its fixture.
  [[nodiscard]] std::filesystem::path note_of(const std::string& test, std::string_view event) const {
    return context_.folder / fmt::format("faultline-{}-{}", event, project::Hash().add(test).text());
  }

  void note_results(const Strings& names, const toolchain::Step& whole) const {
    const bool is_awaited = std::ranges::any_of(
        suite_.tests, [this](const auto& entry) { return std::ranges::count(entry.second.depends, name_) > 0; });
    for (const std::string& each : names) {
      if (each == name_ && names.size() == 1 && !is_awaited && suite_.tests.at(each).depends.empty()) continue;
      const toolchain::Step own = own_result(whole, each);
      if (own.passed() && !suite_.tests.at(each).sets_up.empty()) write_file(note_of(each, "set-up"), "");
      const bool is_first = !std::filesystem::exists(note_of(each, "ran"));
      if (own.passed() && each != name_ && is_first && suite_.tests.at(each).cases.empty())
        write_file(note_of(each, "passed"), own.output);
      write_file(note_of(each, "ran"), "");
    }
  }

  /// The project's TIMEOUT goes before a limit that the hunt has only measured.
  [[nodiscard]] TimeLimit allowed_time(const Strings& names, TimeLimit time_limit) const {
    if (!time_limit || context_.project.test.timeout) return time_limit;
    for (const std::string& each : names) *time_limit += suite_.tests.at(each).timeout;
    return time_limit;
  }

  [[nodiscard]] toolchain::Step ctest(const Strings& names, const Strings& options, TimeLimit time_limit,
                                      const process::Environment& extra) const {
    Strings command{"ctest", "-j1", "--output-on-failure", "--no-tests=error", "-R", exactly(names)};
    command.insert(command.end(), options.begin(), options.end());
    std::ranges::copy(build_type_arguments(context_, "-C"), std::back_inserter(command));
    return context_.run(std::move(command), allowed_time(names, time_limit), extra);
  }

  [[nodiscard]] toolchain::Step run_these(Strings names, const Strings& options, TimeLimit time_limit,
                                          const process::Environment& extra) const {
    const Strings cleanups = suite_.cleanups_after(context_, names);
    for (const std::string& each : cleanups) {
      if (std::ranges::count(names, each) == 0) names.push_back(each);
    }
    std::set<std::string> resources;
    bool is_serial = false;
    for (const std::string& each : names) {
      const CtestTest& test = suite_.tests.at(each);
      resources.insert(test.resources.begin(), test.resources.end());
      is_serial |= test.is_serial;
    }
    const TestLock lock(std::move(resources), is_serial, context_.stop);
    toolchain::Step whole = ctest(names, options, time_limit, extra);
    if (whole.verdict == toolchain::Verdict::timed_out) {
      if (!cleanups.empty()) static_cast<void>(ctest(cleanups, {"-FA", ".*"}, time_limit, {}));
      return whole;
    }
    note_results(names, whole);
    return own_result(whole, name_);
  }

  [[nodiscard]] toolchain::Step own_result(const toolchain::Step& whole, const std::string& name) const {
    toolchain::Step own = own_result_in_ctest(whole, name, order_, context_.project.build.targets.empty());
    const CtestTest& test = suite_.tests.at(name);
    if (!own.passed()) return own;
    own.output.clear();
    if (test.expects_output) return own;
    // CTest prints nothing of a test that passes.
    const std::string log = trace::content_of(context_.folder / "Testing/Temporary/LastTest.log").value_or("");
    own.output = process::SecretMask::inherited().apply(output_in_ctest_log(log, name));
    if (test.is_googletest && own.output.find("[  PASSED  ] 0 tests.") != std::string::npos)
      return toolchain::Step::skipped(toolchain::Skip::skipped, own.seconds);
    return own;
  }

  const BuildContext& context_;
  const CtestSuite& suite_;
  std::string name_;
  CtestOrder order_;
};

/// The report tells of a skip also where the program has replaced GoogleTest's printer.
toolchain::Step run_googletest_case(const BuildContext& context, const CtestRun& program, const std::string& name,
                                    TimeLimit time_limit, process::Environment extra) {
  const std::filesystem::path report = context.folder / ("faultline-case-" + project::Hash().add(name).text());
  extra["GTEST_FILTER"] = name;
  extra["GTEST_OUTPUT"] = "xml:" + report.string();
  toolchain::Step step = program.run(time_limit, extra);
  if (!std::filesystem::exists(report)) return step;
  if (step.passed() && read_bytes(report).find("result=\"completed\"") == std::string::npos)
    step = toolchain::Step::skipped(toolchain::Skip::skipped, step.seconds);
  std::filesystem::remove(report);
  return step;
}

}  // namespace

Listing list_with_ctest(const BuildContext& context, TimeLimit time_limit) {
  const CtestSuite suite = survey_ctest(context, time_limit);
  Listing listing{suite.step};
  for (const std::string& name : suite.names) {
    const Strings& cases = suite.tests.at(name).cases;
    if (cases.empty()) listing.tests.push_back(name);
    for (const std::string& each : cases) listing.tests.push_back(name_of_case(name, each));
  }
  return listing;
}

toolchain::Step test_with_ctest(const BuildContext& context, const std::string& name, TimeLimit time_limit,
                                const process::Environment& extra) {
  std::optional<CtestSuite> noted = recall_ctest(context);
  const CtestSuite suite = noted ? std::move(*noted) : survey_ctest(context, time_limit);
  if (!suite.step.passed()) return suite.step;
  if (suite.tests.contains(name)) return CtestRun(context, suite, name).run(time_limit, extra);
  const std::size_t split = name.rfind(case_separator);
  const std::string program = name.substr(0, split);
  if (!suite.tests.contains(program)) return toolchain::Step::skipped(toolchain::Skip::absent);

  const CtestRun run(context, suite, program);
  const std::string own = name.substr(split + case_separator.size());
  const auto run_program = [&](TimeLimit limit) {
    Strings skipped = suite.tests.at(program).cases;
    std::erase_if(skipped, [&](const std::string& each) {
      return !is_skipped_by_settings(context, name_of_case(program, each));
    });
    process::Environment filter;
    if (!skipped.empty()) filter["GTEST_FILTER"] = fmt::format("-{}", fmt::join(skipped, ":"));
    return run.run(limit, filter);
  };
  const auto shows_pass = [&](const std::string& output) {
    return output.find("[       OK ] " + own + " (") != std::string::npos;
  };
  const auto failure_in = [&](const std::string& output) {
    const bool has_ended_well = shows_pass(output) || output.find("[  SKIPPED ] " + own + " (") != std::string::npos;
    return has_ended_well ? "" : text_between(output, "[ RUN      ] " + own + '\n', "[  FAILED  ] " + own);
  };
  return verdict_in_program(context,
                            {program, [&] { return run_googletest_case(context, run, own, time_limit, {}); },
                             run_program, shows_pass, failure_in},
                            run_googletest_case(context, run, own, time_limit, extra), time_limit);
}

}  // namespace faultline::build_systems
