#include "live_project.hpp"

namespace faultline::testing {

void LiveProject::build(const std::string& command, const process::Environment& more) {
  std::filesystem::create_directories(build_folder());
  process::Environment environment = instrumenting_environment();
  environment.insert(more.begin(), more.end());
  environment["FAULTLINE_SOURCE"] = root().string();
  const process::ProcessOutcome outcome =
      process::run_process({process::shell_command(command), build_folder(), environment});
  ASSERT_TRUE(outcome.exited_with(0)) << outcome.output;
  tools_.emplace(root() / ".faultline");
  const auto is_code = [](const std::string& file) { return !file.starts_with("test"); };
  build_.emplace(*tools_, BuildPlace{root(), build_folder(), is_code, {"Chosen"}},
                 [this](const Notice& warning) { warnings.push_back(render(warning)); });
}

std::set<std::string> LiveProject::contained() const {
  std::set<std::string> ids;
  for (const Statement& statement : build_.value().statements()) ids.insert(statement.id);
  return ids;
}

process::ProcessOutcome LiveProject::start(const std::string& command, const std::string& name,
                                           std::optional<double> time_limit) const {
  return process::run_process(
      {process::shell_command(command), build_folder(), build_.value().prepare_test(test_folder(name)), time_limit});
}

process::ProcessOutcome LiveProject::without_coverage(const std::string& command) const {
  return process::run_process({process::shell_command(command), build_folder()});
}

LiveProject::Run LiveProject::read(const process::ProcessOutcome& outcome, const std::string& name) {
  const TestCoverage coverage = build_.value().read_test(test_folder(name), outcome.output);
  const std::vector<Statement> statements = build_->statements();
  Run run{outcome};
  for (const std::uint32_t index : coverage.covered) run.covered.insert(statements.at(index).id);
  for (const FileLine& frame : coverage.stack) run.stack.push_back(statement_at(frame).id);
  return run;
}

std::set<std::string> lines_in(const std::string& file, const std::vector<int>& lines) {
  std::set<std::string> ids;
  for (const int line : lines) ids.insert(statement_at({file, static_cast<std::size_t>(line)}).id);
  return ids;
}

}  // namespace faultline::testing
