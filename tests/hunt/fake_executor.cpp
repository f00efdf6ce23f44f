#include "hunt/fake_executor.hpp"

#include <fmt/format.h>

#include <sstream>

#include "build_systems/build_system.hpp"
#include "build_systems/ownership.hpp"
#include "formats/spectra/spectra_lines.hpp"
#include "model/notation.hpp"
#include "report/json.hpp"

namespace faultline::testing {

using toolchain::Step;

Step passes() { return {.seconds = 0.01}; }

Step fails(const std::string& output, int status) {
  return {toolchain::Verdict::failed, toolchain::Exit::with_status(status), 0.01, output + '\n'};
}

Step fails_if(bool condition, const std::string& output) { return condition ? fails(output) : passes(); }

Step skips() { return Step::skipped(toolchain::Skip::status_125); }

Step takes(double seconds, const FakeCall& call) {
  if (seconds <= call.time_limit) return {.seconds = seconds};
  return {toolchain::Verdict::timed_out, {toolchain::Exit::Kind::timed_out}, call.time_limit};
}

Interactions interactions_of(const nlohmann::json& findings) {
  Interactions all;
  for (const nlohmann::json& finding : findings) all.insert(finding.at("interaction").get<std::set<std::string>>());
  return all;
}

class FakeExecutor::FakeWorkspace final : public runner::Workspace {
 public:
  FakeWorkspace(FakeExecutor& fake, Tree& tree, Configuration configuration, bool is_built, std::stop_token stop)
      : fake_(fake),
        tree_(tree),
        configuration_(std::move(configuration)),
        is_built_(is_built),
        stop_(std::move(stop)) {}
  FakeWorkspace(const FakeWorkspace&) = delete;
  FakeWorkspace& operator=(const FakeWorkspace&) = delete;
  ~FakeWorkspace() override {
    const std::scoped_lock lock(fake_.mutex_);
    tree_.in_use = false;
  }

  [[nodiscard]] bool is_built() const override { return is_built_; }
  [[nodiscard]] bool is_clean() const override { return tree_.clean; }

  Build build(double time_limit) override {
    const FakeCall call = start("build", time_limit);
    Build built{fake_.build(call), fake_.facts(call)};
    build_systems::output_reader({}).explain_build(built.step);
    build_systems::attribute_failures(built.step, fake_.project_);
    if (built.step.passed()) tree_.built = configuration_;
    return built;
  }

  build_systems::Listing list_tests(double time_limit) override {
    return {passes(), fake_.list({fake_.project_.model, configuration_, tree_.files, "", time_limit})};
  }

  Step run_test(const std::string& name, double time_limit) override {
    Step step = fake_.test(start(name, time_limit));
    build_systems::output_reader({}).explain_test(step);
    return step;
  }

  void release(bool /*tests_are_left*/) override {}

 private:
  FakeCall start(const std::string& step, double time_limit) {
    if (stop_.stop_requested()) throw Stopped();
    Strings words = selected_names(fake_.project_.model, configuration_);
    words.front() = step;  // in place of the root
    const std::scoped_lock lock(fake_.mutex_);
    fake_.calls.push_back(fmt::to_string(fmt::join(words, " ")));
    return {fake_.project_.model, configuration_, tree_.files, step, time_limit};
  }

  FakeExecutor& fake_;
  Tree& tree_;
  Configuration configuration_;
  bool is_built_;
  std::stop_token stop_;
};

FakeExecutor::FakeExecutor() {
  set_features("A B C D E F");
  set_settings("");
}

void FakeExecutor::set_features(const std::string& names, const std::string& constraints) const {
  std::string model = "features\n  Root {abstract}\n    optional\n";
  std::istringstream words(names);
  for (std::string name; words >> name;) model += "      " + name + '\n';
  write("project/features.uvl", model + (constraints.empty() ? "" : "constraints\n  " + constraints + '\n'));
}

void FakeExecutor::set_settings(const std::string& more) const {
  write("project/faultline.toml", "[build]\ncommand = ':'\n[test]\nlist = ':'\nrun = ':'\n" + more);
}

void FakeExecutor::edit() const {
  write("project/source", std::filesystem::exists(path() / "project/source") ? read("project/source") + '+' : "");
}

hunt::HuntResult FakeExecutor::run_hunt(hunt::HuntOptions options) {
  project_ = build_systems::load_project(path() / "project");
  calls.clear();
  warnings.clear();
  options.progress.warn = [this](const Notice& warning) { warnings.push_back(warning); };
  return hunt::hunt(project_, options, this);
}

nlohmann::json FakeExecutor::hunt(hunt::HuntOptions options) {
  const hunt::HuntResult result = run_hunt(std::move(options));
  return report::hunt_json(project_.model, result);
}

Strings FakeExecutor::calls_of(const std::string& step) const {
  Strings found = calls;
  std::erase_if(found, [&](const std::string& call) { return call.substr(0, call.find(' ')) != step; });
  return found;
}

std::unique_ptr<runner::Workspace> FakeExecutor::open(const store::Run& run, std::optional<std::size_t> worker,
                                                      const std::stop_token& stop) {
  const bool is_shared = warm_trees && worker;
  std::string name = is_shared ? std::to_string(*worker)
                               : fmt::to_string(fmt::join(selected_names(project_.model, run.configuration), " "));
  const std::scoped_lock lock(mutex_);
  while (trees_[name].in_use) name += '+';
  Tree& tree = trees_[name];
  const bool is_built = tree.built == run.configuration && (!run.rebuild || run.build) && (tree.clean || !run.clean);
  if (!is_built) {
    const bool stays = is_shared && !run.clean && (tree.built || !tree.files.empty());
    tree = {.files = stays ? tree.files : std::set<std::string>(), .clean = !stays};
  }
  tree.in_use = true;
  return std::make_unique<FakeWorkspace>(*this, tree, run.configuration, is_built, stop);
}

runner::Measurement FakeExecutor::measure(const runner::CoverageRequest& /*request*/, const Spectra& blank,
                                          const runner::TimeLimits& /*limits*/, const std::stop_token& /*stop*/) {
  return {.spectra = formats::spectra_line(blank)};
}

Interaction FakeExecutor::find_defaults(const std::stop_token& /*stop*/) {
  Interaction on;
  for (const std::string& name : *defaults) on.emplace_back(project_.model.require(name), true);
  return on;
}

void FakeExecutor::remove_trees() { trees_.clear(); }

}  // namespace faultline::testing
