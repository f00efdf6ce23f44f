#pragma once

#include "experiments/lab.hpp"
#include "runner/local/project_sources.hpp"
#include "runner/time_limits.hpp"
#include "trace/action.hpp"

namespace faultline::runner {

/// A product that was built from a copy of its own. Changes are made there, and carried out by replaying the compiles
/// and links of its trace.
class LocalLab final : public experiments::Lab {
 public:
  /// `folder` holds the tree and the copy, and goes with the lab. Keeps a reference to the limits.
  LocalLab(std::filesystem::path folder, PlacedBuild placed, trace::BuildTrace trace, Strings tests,
           const TimeLimits& limits, std::function<void()> on_compile);
  LocalLab(const LocalLab&) = delete;
  LocalLab& operator=(const LocalLab&) = delete;
  ~LocalLab() override;

  [[nodiscard]] std::span<const experiments::Unit> units() const override { return units_; }
  [[nodiscard]] const Strings& tests() const override { return tests_; }
  [[nodiscard]] std::optional<std::string> text_of(const std::string& file) const override;
  std::string preprocess(const experiments::Unit& unit) override;
  [[nodiscard]] std::string name_of(const experiments::Unit& unit, const std::string& path) const override;
  experiments::Built apply(const experiments::Change& change) override;
  experiments::Outcome run(const std::string& test, const experiments::Cells& cells,
                           std::optional<double> time_limit) override;

 private:
  /// How a unit is compiled.
  struct Compile {
    const trace::Action* action = nullptr;
    std::string source;
    std::string object;   ///< one of ours if the action links as well
    std::string version;  ///< a hash of the changes that the object has; empty for none
  };

  struct Source {
    std::set<std::string> paths;
    std::string original;
    std::string now;
  };

  void add_unit(const trace::Action& action, const std::string& source);
  [[nodiscard]] process::ProcessOutcome call(const trace::Action& action, Strings arguments) const;
  /// With `source` in place of the unit's own, and without `-c`.
  [[nodiscard]] static Strings arguments_for(const Compile& compile, const std::string& source,
                                             const std::string& output);
  /// Makes the object of that version, or takes the one that was kept.
  experiments::Built update_object(std::size_t unit, const std::string& version, const experiments::Change& change);
  experiments::Built link_again(bool is_rough);
  experiments::Built link(const trace::Action& action, bool is_rough);

  std::filesystem::path folder_;
  PlacedBuild placed_;
  trace::BuildTrace trace_;
  Strings tests_;
  const TimeLimits& limits_;
  std::function<void()> on_compile_;
  std::vector<experiments::Unit> units_;
  std::vector<Compile> compiles_;  ///< by unit
  std::map<std::string, Source> sources_;
  std::set<std::string> outputs_;
  std::set<std::string> unlinked_;  ///< the outputs that are newer than what is made of them
};

}  // namespace faultline::runner
