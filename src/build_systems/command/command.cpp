#include "build_systems/command/command.hpp"

#include <algorithm>
#include <set>

#include "project/variables.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {

toolchain::Step build_by_command(const BuildContext& context, TimeLimit time_limit) {
  Strings command = process::shell_command(context.project.build.command);
  command.emplace_back("sh");
  std::ranges::copy(project::effect_of(context.project.mappings, context.configuration).arguments,
                    std::back_inserter(command));
  return context.run(std::move(command), time_limit);
}

Listing list_by_command(const BuildContext& context, TimeLimit time_limit) {
  const project::TestSettings& test = context.project.test;
  if (test.run.empty()) return {};
  if (test.list.empty()) return {.tests = {whole_suite}};
  process::Process command = context.process(process::shell_command(test.list), time_limit);
  command.largest_result = std::size_t{16} << 20U;
  const auto [step, names] = process::ask(std::move(command), context.stop);
  Listing listing{step};
  if (!listing.step.passed()) return listing;
  std::set<std::string_view> seen{""};
  for (const std::string_view line : split_lines(names)) {
    if (seen.insert(trim(line)).second) listing.tests.emplace_back(trim(line));
  }
  return listing;
}

toolchain::Step test_by_command(const BuildContext& context, const std::string& command, const std::string& name,
                                TimeLimit time_limit, process::Environment extra) {
  extra["FAULTLINE_TEST"] = name;
  return context.run(process::shell_command(command), time_limit, extra);
}

}  // namespace faultline::build_systems
