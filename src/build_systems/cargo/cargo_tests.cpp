#include "build_systems/cargo/cargo_tests.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "build_systems/cargo/cargo.hpp"
#include "build_systems/case_in_program.hpp"
#include "support/pattern.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

process::Process test_target_process(const BuildContext& context, const nlohmann::json& target,
                                     const Strings& arguments, TimeLimit time_limit, process::Environment extra) {
  extra["CARGO_MANIFEST_DIR"] = target[1];
  if (target.size() > 2) extra.merge(target[2].get<process::Environment>());
  process::Process process = context.process({target[0].get<std::string>()}, time_limit, extra);
  process.folder = target[1].get<std::string>();
  process.arguments.insert(process.arguments.end(), arguments.begin(), arguments.end());
  return process;
}

toolchain::Step skipped_if_all_ignored(toolchain::Step step) {
  std::size_t results = 0;
  std::size_t empty = 0;
  for (const std::string_view line : split_lines(step.output)) {
    results += line.starts_with("test result: ") ? 1 : 0;
    empty += line.starts_with("test result: ok. 0 passed") ? 1 : 0;
  }
  if (step.passed() && results > 0 && empty == results)
    step = toolchain::Step::skipped(toolchain::Skip::skipped, step.seconds);
  return step;
}

toolchain::Step run_rust_tests(const BuildContext& context, const process::Process& process) {
  return skipped_if_all_ignored(process::judge(process::run_process(process, context.stop)));
}

/// A crate need not have any, if it has other tests.
toolchain::Step run_doctests(const BuildContext& context, TimeLimit time_limit, const process::Environment& extra) {
  static const Pattern some(R"((?m)^running [1-9])");
  toolchain::Step step =
      process::judge(process::run_process(cargo_process(context, {"test", "--doc"}, time_limit, extra), context.stop));
  const bool has_none = step.passed() && !some.occurs_in(step.output);
  return has_none && list_with_cargo(context, time_limit).tests.size() > 1 ? std::move(step)
                                                                           : skipped_if_all_ignored(std::move(step));
}

/// All that the settings do not skip, one after the other.
toolchain::Step run_rust_program(const BuildContext& context, const std::string& file, const nlohmann::json& target,
                                 TimeLimit time_limit) {
  Strings arguments{"--test-threads=1", "--exact"};
  for (const std::string& name :
       context.project.test.skip.empty() ? Strings() : list_with_cargo(context, time_limit).tests) {
    if (name.starts_with(file + "::") && is_skipped_by_settings(context, name))
      arguments.insert(arguments.end(), {"--skip", name.substr(file.size() + 2)});
  }
  return run_rust_tests(context, test_target_process(context, target, arguments, time_limit, {}));
}

}  // namespace

Listing list_with_cargo(const BuildContext& context, TimeLimit time_limit) {
  constexpr std::string_view mark = ": test";
  Listing listing;
  const nlohmann::json targets = nlohmann::json::parse(read_bytes(context.folder / test_targets));
  for (const auto& [file, target] : targets.items()) {
    if (target.is_null()) continue;
    const process::Reply answer =
        process::ask(test_target_process(context, target, {"--list"}, time_limit, {}), context.stop);
    // A target without the standard harness is one test.
    if (!answer.text.ends_with(" benchmarks\n") && !answer.text.ends_with(" benchmark\n"))
      listing.tests.push_back(file);
    for (const std::string_view line : split_lines(answer.text)) {
      if (line.ends_with(mark))
        listing.tests.push_back(fmt::format("{}::{}", file, line.substr(0, line.size() - mark.size())));
    }
  }
  if (targets.contains(doctests)) listing.tests.emplace_back(doctests);
  return listing;
}

toolchain::Step test_with_cargo(const BuildContext& context, const std::string& name, TimeLimit time_limit,
                                const process::Environment& extra) {
  const nlohmann::json targets = nlohmann::json::parse(read_bytes(context.folder / test_targets));
  const std::size_t split = name.find("::");
  const std::string file = name.substr(0, split);
  const auto target = targets.find(file);
  if (target == targets.end()) return toolchain::Step::skipped(toolchain::Skip::absent);
  if (target->is_null()) return run_doctests(context, time_limit, extra);
  if (split == std::string::npos)
    return run_rust_tests(context, test_target_process(context, *target, {}, time_limit, extra));

  const std::string own = name.substr(split + 2);
  const std::string panics = "test " + own + " - should panic ... ";
  const auto run_alone = [&](const process::Environment& variables) {
    toolchain::Step step = run_rust_tests(
        context, test_target_process(context, *target, {"--show-output", "--exact", own}, time_limit, variables));
    if (step.passed() && step.output.find(panics) != std::string::npos) step.output.clear();
    return step;
  };
  const auto shows_pass = [&](const std::string& output) {
    return output.find("test " + own + " ... ok\n") != std::string::npos ||
           output.find(panics + "ok\n") != std::string::npos;
  };
  const auto failure_in = [&](const std::string& output) {
    const std::string report = text_between(output, "---- " + own + " stdout ----\n", "\n\n\n");
    const bool has_crashed = output.find("test " + own + " ... ") != std::string::npos && !shows_pass(output) &&
                             output.find("test " + own + " ... FAILED") == std::string::npos &&
                             output.find("\ntest result: ") == std::string::npos;
    if (has_crashed) return text_between(output, "test " + own + " ... ", "\ntest result: ");
    // A later case may have ended the program before its report.
    return report.empty() ? text_between(output, "test " + own + " ... FAILED", "\n") : report;
  };
  return verdict_in_program(
      context,
      {file, [&] { return run_alone({}); },
       [&](TimeLimit limit) { return run_rust_program(context, file, *target, limit); }, shows_pass, failure_in},
      run_alone(extra), time_limit);
}

}  // namespace faultline::build_systems
