#include "experiments/cures.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace faultline::experiments {
namespace {

/// A test as it runs without a mutant.
struct Control {
  std::string test;
  Observation seen;

  [[nodiscard]] bool reaches(const Mutant& mutant) const {
    return std::ranges::any_of(mutant.variants, [&](const auto& variant) { return seen.hits[variant.first] > 0; });
  }
  [[nodiscard]] std::uint64_t work() const {
    return std::accumulate(seen.hits.begin(), seen.hits.end(), std::uint64_t{0});
  }
};

/// The tests that reach a probe and have the verdict, the shortest first.
std::vector<Control> controls_of(Schemata& schemata, std::span<const std::string> tests, bool passes) {
  constexpr std::size_t most_tests = 16;
  std::vector<Control> controls;
  for (const std::string& test : tests.first(std::min(tests.size(), most_tests))) {
    // One test that hangs is not waited for if another has failed in good time.
    const std::optional<double> usual =
        passes || controls.empty() ? std::nullopt : std::optional(0.1 + controls.front().seen.seconds);
    Control control{test, schemata.run(test, std::nullopt, usual)};
    if (control.seen.passed == passes && control.work() > 0) controls.push_back(std::move(control));
  }
  std::ranges::stable_sort(controls, {}, &Control::work);
  return controls;
}

class CureFinder {
 public:
  CureFinder(Lab& lab, const CureSearch& search) : search_(search), schemata_(lab, search.probes, search.mutants) {}

  Cures find(const std::function<bool()>& may_go_on) && {
    if (std::string obstacle = prepare(); !obstacle.empty()) return {.obstacle = std::move(obstacle)};
    // Other lines may have a cure that is as good, so the search goes on for a while after one.
    constexpr std::size_t further_mutants = 400;
    std::size_t enough = SIZE_MAX;
    while (!waiting_.empty() && found_.tried.size() < enough && may_go_on()) {
      const std::size_t mutant = waiting_.back();
      waiting_.pop_back();
      if (is_settled(search_.mutants[mutant])) continue;
      found_.tried.push_back(mutant);
      if (!try_mutant(mutant)) continue;
      const Cure& cure = found_.cures.back();
      if (cure.is_whole && !search_.mutants[mutant].edit.is_blunt && count_left_out(search_, found_, cure) == 0)
        enough = std::min(enough, 2 * found_.tried.size() + further_mutants);
      turn_to_what_it_left_out(cure);
    }
    // A test that has come to pass by itself, through chance or a file that it left, has cured nothing.
    if (run(failing_.front(), std::nullopt).passed) return {.obstacle = "the test came to pass by itself"};
    return std::move(found_);
  }

 private:
  Observation run(const Control& control, std::optional<std::size_t> mutant) {
    // A failing test may end long before a passing one would.
    return schemata_.run(control.test, mutant, std::max(control.seen.seconds, typical_seconds_));
  }

  /// Returns the obstacle, if there is one.
  std::string prepare() {
    std::set<std::size_t> all;
    for (std::size_t at = 0; at < search_.mutants.size(); ++at) all.insert(at);
    if (!schemata_.build(std::move(all))) return "the program with the mutants does not build";
    failing_ = controls_of(schemata_, search_.failing_tests, false);
    std::erase_if(failing_, [&](const Control& control) { return run(control, std::nullopt).passed; });
    if (failing_.empty()) return "no test reaches the mutants and fails reliably without them";
    others_ = controls_of(schemata_, search_.passing_tests, true);
    if (!others_.empty()) typical_seconds_ = others_[others_.size() / 2].seen.seconds;
    others_.insert(others_.begin(), failing_.begin() + 1, failing_.end());
    found_ = {.test = failing_.front().test, .failing = failing_.front().seen.hits};
    for (std::size_t at = 0; at < search_.mutants.size(); ++at) {
      const Mutant& mutant = search_.mutants[at];
      promises_.push_back(promise_of(search_.suspects, mutant));
      if (schemata_.has(at) && failing_.front().reaches(mutant)) waiting_.push_back(at);
    }
    std::ranges::reverse(waiting_);
    return {};
  }

  /// A line that has been cured in many ways is a switch, and further ways to throw it tell nothing.
  [[nodiscard]] bool is_settled(const Mutant& mutant) const {
    constexpr std::ptrdiff_t enough_cures = 6;
    return std::ranges::count(found_.cures, mutant.place(),
                              [&](const Cure& cure) { return search_.mutants[cure.mutant].place(); }) >= enough_cures;
  }

  /// Returns whether it is a cure that says something new.
  bool try_mutant(std::size_t at) {
    const Mutant& mutant = search_.mutants[at];
    Observation seen = run(failing_.front(), at);
    if (!seen.passed) return false;
    Cure cure{at, std::move(seen.hits)};
    const auto is_as_good = [&](const Cure& other) {
      const Mutant& earlier = search_.mutants[other.mutant];
      return other.is_whole && other.hits == cure.hits && earlier.place() == mutant.place() &&
             (mutant.edit.is_blunt || !earlier.edit.is_blunt);
    };
    if (std::ranges::any_of(found_.cures, is_as_good)) return false;
    // The test that has spoken against one cure is likely to speak against the next, so it moves to the front.
    const auto objector = std::ranges::find_if(others_, [&](const Control& control) {
      return !(control.reaches(mutant) ? run(control, at).passed : control.seen.passed);
    });
    cure.is_whole = objector == others_.end();
    if (!cure.is_whole) std::rotate(others_.begin(), objector, objector + 1);
    if (cure.is_whole && !run(failing_.front(), at).passed) return false;
    found_.cures.push_back(std::move(cure));
    return true;
  }

  /// The fault is likely on the cure's line, or among the few that the test no longer reaches.
  void turn_to_what_it_left_out(const Cure& cure) {
    const FileLine place = search_.mutants[cure.mutant].place();
    if (!curing_lines_.insert(place).second) return;
    for (const std::size_t at : waiting_) {
      const Mutant& mutant = search_.mutants[at];
      const bool is_left_out =
          std::ranges::all_of(mutant.variants, [&](const auto& variant) { return cure.hits[variant.first] == 0; });
      if (mutant.place() == place) promises_[at] += 1;
      if (is_left_out) promises_[at] += 1.5 / static_cast<double>(curing_lines_.size());
    }
    std::ranges::stable_sort(waiting_, {}, [&](std::size_t at) { return promises_[at]; });
  }

  const CureSearch& search_;
  Schemata schemata_;
  std::vector<Control> failing_;
  std::vector<Control> others_;  ///< all tests but the first that fails
  double typical_seconds_ = 0;
  std::vector<double> promises_;
  std::vector<std::size_t> waiting_;  ///< the most promising last
  std::set<FileLine> curing_lines_;
  Cures found_;
};

}  // namespace

Cures find_cures(Lab& failing, const CureSearch& search, const std::function<bool()>& may_go_on) {
  return CureFinder(failing, search).find(may_go_on);
}

void try_in_passing(Lab& passing, const CureSearch& search, Cures& found) {
  std::set<std::size_t> wanted;
  for (const Cure& cure : found.cures) {
    if (cure.is_whole) wanted.insert(cure.mutant);
  }
  Schemata schemata(passing, search.probes, search.mutants);
  if (!schemata.build(wanted)) return;
  Strings tests = passing.tests();
  std::ranges::stable_partition(tests, [&](const std::string& test) { return test == found.test; });
  const std::vector<Control> controls = controls_of(schemata, tests, true);
  if (const auto same = std::ranges::find(controls, found.test, &Control::test); same != controls.end())
    found.passing = same->seen.hits;
  for (Cure& cure : found.cures) {
    if (!cure.is_whole) continue;
    cure.in_passing = schemata.has(cure.mutant) ? Cure::InPassing::same : Cure::InPassing::fails;
    for (auto control = controls.begin(); control != controls.end() && cure.in_passing != Cure::InPassing::fails;
         ++control) {
      if (!control->reaches(search.mutants[cure.mutant])) continue;
      const Observation seen = schemata.run(control->test, cure.mutant, control->seen.seconds);
      if (seen.hits != control->seen.hits) cure.in_passing = Cure::InPassing::differs;
      if (!seen.passed) cure.in_passing = Cure::InPassing::fails;
    }
  }
}

std::size_t count_left_out(const CureSearch& search, const Cures& found, const Cure& cure) {
  std::size_t count = 0;
  for (std::size_t probe = 0; probe < found.failing.size(); ++probe) {
    if (found.failing[probe] == 0 || cure.hits[probe] > 0) continue;
    // What the passing product has and does not reach only reports the failure.
    const Probe& lost = search.probes[probe];
    const bool is_symptom = search.suspects.is_common({lost.file->name, lost.site.line}) && !found.passing.empty() &&
                            found.passing[probe] == 0;
    count += is_symptom ? 0 : 1;
  }
  return count;
}

}  // namespace faultline::experiments
