#include "build_systems/meson/meson_tests.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "build_systems/cmake/test_locks.hpp"
#include "process/secrets.hpp"
#include "support/wording.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {
namespace {

nlohmann::json meson_tests(const BuildContext& context) {
  const nlohmann::json tests = nlohmann::json::parse(
      trace::content_of(context.folder / "meson-info/intro-tests.json").value_or(""), nullptr, false);
  return tests.is_array() ? tests : nlohmann::json::array();
}

/// From one line of Meson's log.
toolchain::Step meson_result(const nlohmann::json& entry, double seconds) {
  const std::string result = entry.value("result", "");
  if (result == "SKIP") return toolchain::Step::skipped(toolchain::Skip::skipped, seconds);
  // A test that is expected to fail may print a sanitizer's report.
  if (result == "EXPECTEDFAIL") return {.seconds = seconds};
  std::string output = process::SecretMask::inherited().apply(entry.value("stdout", "") + entry.value("stderr", ""));
  if (result == "OK") return {.seconds = seconds, .output = std::move(output)};
  if (result == "UNEXPECTEDPASS") output.insert(0, "FAIL: it passes, but is expected to fail\n");
  if (result == "TIMEOUT") output.insert(0, "FAIL: timed out in Meson\n");
  toolchain::Step step = toolchain::Step::failure(std::move(output), seconds);
  const int status = entry.value("returncode", nlohmann::json()).is_number() ? entry.value("returncode", 0) : 0;
  if (result == "TIMEOUT") {
    step.exit = {toolchain::Exit::Kind::timed_out};
  } else if (status != 0) {
    step.exit = status < 0 ? toolchain::Exit::by_signal(-status) : toolchain::Exit{.number = status};
  }
  return step;
}

}  // namespace

Listing list_with_meson(const BuildContext& context, TimeLimit /*time_limit*/) {
  Listing listing;
  std::set<std::string> seen;
  for (const nlohmann::json& test : meson_tests(context)) {
    if (seen.insert(test.at("name").get<std::string>()).second) listing.tests.push_back(test.at("name"));
  }
  return listing;
}

toolchain::Step test_with_meson(const BuildContext& context, const std::string& name, TimeLimit time_limit,
                                const process::Environment& extra) {
  std::set<std::string> projects;
  bool is_serial = false;
  for (const nlohmann::json& test : meson_tests(context)) {
    if (test.at("name") != name) continue;
    const std::string suite = test.at("suite").at(0);
    projects.insert(suite.substr(0, suite.find(':')));
    is_serial |= !test.value("is_parallel", true);
    // The project's limit goes before one that the hunt has only measured.
    if (time_limit && !context.project.test.timeout && test.at("timeout").is_number())
      *time_limit += std::max(test.value("timeout", 0.0), 0.0);
  }
  if (projects.empty()) return toolchain::Step::skipped(toolchain::Skip::absent);

  // With its project in front, a name may hold a colon or start with a dash.
  Strings command{"meson", "test", "--no-rebuild", "--num-processes=1", "--logbase=faultline"};
  for (const std::string& project : projects) command.push_back((project + ':').append(name));
  const std::filesystem::path log = context.folder / "meson-logs/faultline.json";
  std::filesystem::remove(log);
  const TestLock lock({}, is_serial, context.stop);
  const toolchain::Step whole = context.run(std::move(command), time_limit, extra);
  const std::string lines = whole.verdict == toolchain::Verdict::timed_out ? "" : trace::content_of(log).value_or("");
  std::optional<toolchain::Step> own;
  for (const std::string_view line : split_lines(lines)) {
    const nlohmann::json entry = nlohmann::json::parse(line, nullptr, false);
    if (!entry.is_object() || (own && own->failed())) continue;
    toolchain::Step step = meson_result(entry, whole.seconds);
    if (!own || step.verdict != toolchain::Verdict::unjudged) own = std::move(step);
  }
  // Meson runs nothing if the default set-up leaves the test's suite out.
  return own.value_or(whole.passed() ? toolchain::Step::skipped(toolchain::Skip::skipped, whole.seconds) : whole);
}

}  // namespace faultline::build_systems
