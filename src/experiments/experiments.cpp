#include "experiments/experiments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiments/bisection.hpp"
#include "experiments/hidden_lines.hpp"
#include "experiments/value_flow.hpp"
#include "experiments/weighing.hpp"
#include "source/words.hpp"
#include "support/line_diff.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::experiments {
namespace {

Guess guess_of(const LiveFile& file, const Edit& edit) {
  const std::size_t line = file.line_of(edit.old_text);
  const std::string_view lines =
      file.lines(line, line + std::max<std::size_t>(1, lines_with_ends(edit.old_text).size()));
  return {{file.name, line}, std::string(lines), edited(lines, edit)};
}

/// "a.c:4-9, a.c:12 and 3 more". A short gap, as of a comment, does not end a range.
std::string ranges_of(const std::set<FileLine>& lines) {
  constexpr std::size_t widest_gap = 8;
  Strings ranges;
  for (auto first = lines.begin(); first != lines.end();) {
    auto last = first;
    while (std::next(last) != lines.end() && *std::next(last) <= FileLine{last->file, last->line + widest_gap}) ++last;
    ranges.push_back(
        fmt::format("{}:{}{}", first->file, first->line, first == last ? "" : fmt::format("-{}", last->line)));
    first = ++last;
  }
  return some_of(ranges);
}

class Experimenter {
 public:
  explicit Experimenter(const Case& of) : case_(of), suspects_(of.failing, of.passing, of.ranked, of.code) {}

  Results run() && {
    case_.log(fmt::format("read {} and {}", counted(suspects_.failing.units.size(), "unit"),
                          counted(suspects_.files.size(), "file")));
    if (!find_control()) {
      case_.log("no test fails reliably in this copy");
      return std::move(*this).finish();
    }
    if (case_.crash) follow_crash(suspects_, *case_.crash);
    follow_option(suspects_);
    add_hidden_lines(suspects_, case_.option);
    std::vector<DoubtfulGuard> guards =
        case_.passing == nullptr ? std::vector<DoubtfulGuard>() : doubtful_guards(suspects_, case_.option);
    for (const DoubtfulGuard& guard : guards)
      suspects_.suspect({guard.file->name, guard.branch->line}, guard.score, guard.reason);
    const auto without_reason =
        std::ranges::stable_partition(guards, [](const DoubtfulGuard& guard) { return !guard.reason.empty(); });
    turn_guards({guards.begin(), without_reason.begin()}, share(0.25));
    if (case_.passing != nullptr && !results_.cure) bisect_difference(share(0.25));
    if (!results_.cure) mutate();
    if (!results_.cure) turn_guards(without_reason, share(0.8));
    return std::move(*this).finish();
  }

 private:
  /// Says whether a stage that begins now is still within that share of the time that is left.
  [[nodiscard]] std::function<bool()> share(double part) const {
    return [this, rest = std::max(0.0, (1 - part) * case_.seconds_left())] { return case_.seconds_left() > rest; };
  }

  /// A failing test that fails here too, and if possible one that the passing product has.
  bool find_control() {
    Strings tests = case_.failing_tests;
    if (case_.passing != nullptr)
      std::ranges::stable_partition(
          tests, [&](const std::string& test) { return std::ranges::count(case_.passing->tests(), test) > 0; });
    return std::ranges::any_of(tests, [&](const std::string& test) {
      const Outcome outcome = case_.failing.run(control_ = test, {}, std::nullopt);
      time_limit_ = 2 + 10 * outcome.seconds;
      return !outcome.passed && !passes(test);
    });
  }

  bool passes(const std::string& test) { return case_.failing.run(test, {}, time_limit_).passed; }

  bool cures_all(const LiveFile& file, const Edit& edit) {
    constexpr std::size_t most_tests = 16;
    const auto all_pass = [&](std::span<const std::string> tests) {
      return std::ranges::all_of(tests.first(std::min(tests.size(), most_tests)), [&](const std::string& test) {
        return case_.failing.run(test, {}, std::nullopt).passed;
      });
    };
    return case_.failing.apply({.files = {{file.name, edited(file.text, edit)}}}).passed && passes(control_) &&
           all_pass(case_.failing_tests) && all_pass(case_.passing_tests);
  }

  /// The directive with a macro that the option changes, and that other guards test, in place of one of its own.
  [[nodiscard]] std::vector<Edit> respellings_of(const Branch& branch) const {
    std::map<std::string, int> tested;
    for (const auto& [name, file] : suspects_.files) {
      for (const Branch& other : file->branches()) {
        for (const std::string_view macro : source::identifiers_in(other.condition)) {
          const bool differs = suspects_.failing.macros.contains(macro) != suspects_.passing.macros.contains(macro);
          if (differs) ++tested[std::string(macro)];
        }
      }
    }
    std::vector<Edit> edits;
    const Lexemes words = lexemes_of(branch.directive);
    for (const std::string_view word : std::span(words).subspan(2)) {
      for (const auto& [macro, count] : tested) {
        if (is_name(word) && word != "defined") edits.push_back({word, macro, static_cast<double>(count)});
      }
    }
    std::ranges::stable_sort(edits, std::greater(), &Edit::plausibility);
    return edits;
  }

  /// Each takes a compile, since a condition of the preprocessor cannot wait for the program to run.
  void turn_guards(std::span<const DoubtfulGuard> guards, const std::function<bool()>& may_go_on) {
    constexpr std::size_t most_guards = 12;
    constexpr std::size_t most_spellings = 3;
    for (const auto& [file, branch, score, reason] : guards.first(std::min(guards.size(), most_guards))) {
      if (results_.cure || !may_go_on()) return;
      Suspicion& line = suspects_.lines[{file->name, branch->line}];
      case_.log(fmt::format("turning the guard at {}:{}", file->name, branch->line));
      const bool is_first = lexemes_of(branch->directive)[1].starts_with("if");
      if (!cures_all(*file, {branch->directive,
                             fmt::format("#{} {}\n", is_first ? "if" : "elif", branch->is_alive ? 0 : 1)})) {
        line.score -= 3;
        continue;
      }
      // To take the other way may only go around the fault, unless there was a reason to doubt this one.
      line = {line.score + (reason.empty() ? weight_of_a_repair / 2 : weight_of_a_repair),
              fmt::format("with this condition {}, all tests pass{}", branch->is_alive ? "false" : "true",
                          reason.empty() ? "" : "; " + reason)};
      const std::vector<Edit> edits = reason.empty() ? std::vector<Edit>() : respellings_of(*branch);
      for (std::size_t at = 0; at < std::min(edits.size(), most_spellings) && !results_.cure; ++at) {
        if (cures_all(*file, edits[at])) results_.cure = guess_of(*file, edits[at]);
      }
      results_.cure_is_repair = results_.cure.has_value();
    }
  }

  void bisect_difference(const std::function<bool()>& may_go_on) {
    const Mixtures mixtures(suspects_.failing, suspects_.passing, case_.failing.units(), case_.code);
    std::set<FileLine> lines;
    for (const Part& part : bisect(
             case_.failing, mixtures, [&] { return passes(control_); }, suspects_.executed, may_go_on))
      lines.merge(mixtures.lines_of(part));
    std::erase_if(lines, [&](const FileLine& line) { return !case_.code.contains(line.file); });
    case_.log(fmt::format("bisected {}, and {} decide", counted(mixtures.pieces().size(), "differing part"),
                          counted(lines.size(), "line")));
    if (lines.empty()) return;
    results_.difference =
        fmt::format("with {} as under {}, the test {} passes", ranges_of(lines), case_.opposite, control_);
    // The fault may lie in common code that these lines only lead to, and more so if other options have a part in it.
    const double weight = 2.0 / static_cast<double>(case_.literals);
    double top = -HUGE_VAL;
    for (const FileLine& place : lines) {
      const auto line = suspects_.lines.find(place);
      if (line == suspects_.lines.end()) continue;
      line->second = {
          line->second.score + weight,
          fmt::format("with {} as under {}, the test passes",
                      lines.size() == 1 ? "this line" : fmt::format("these {} lines", lines.size()), case_.opposite)};
      top = std::max(top, line->second.score);
    }
    for (const FileLine& guard : top == -HUGE_VAL ? std::set<FileLine>() : deciding_guards(suspects_, lines))
      suspects_.suspect(guard, top - 2, "it guards lines that decide the test");
  }

  void mutate() {
    // Somewhat more than can be tried, since some do not compile, and cures change which are worth trying.
    const auto most = static_cast<std::size_t>(std::clamp(250 * case_.seconds_left(), 500.0, 8000.0));
    const std::vector<Probe> probes = choose_probes(suspects_);
    const std::vector<Mutant> mutants = choose_mutants(suspects_, probes, most);
    if (mutants.empty() || case_.seconds_left() <= 0) return;
    case_.log(fmt::format("made {} at {}", counted(mutants.size(), "mutant"), counted(probes.size(), "site")));
    const CureSearch search{suspects_, probes, mutants, case_.failing_tests, case_.passing_tests};
    Cures found = find_cures(case_.failing, search, share(case_.passing == nullptr ? 0.95 : 0.8));
    if (!found.obstacle.empty()) return case_.log(found.obstacle);
    case_.log(fmt::format("tried {} on the test {}, and found {}", counted(found.tried.size(), "mutant"), found.test,
                          counted(found.cures.size(), "cure")));
    if (case_.passing != nullptr && !found.cures.empty()) try_in_passing(*case_.passing, search, found);
    for (const Cure& cure : found.cures) {
      const FileLine place = mutants[cure.mutant].place();
      case_.log(fmt::format("{}:{}: {}", place.file, place.line, note_on(search, found, cure)));
    }
    const Cure* best = weigh_cures(search, found, suspects_);
    if (best == nullptr) return;
    results_.cure = guess_of(*mutants[best->mutant].file, mutants[best->mutant].edit);
    results_.cure_is_repair = is_repair(search, found, *best);
  }

  Results finish() && {
    for (const auto& [place, line] : suspects_.lines) results_.locations.push_back({place, line.score, line.note});
    std::ranges::stable_sort(results_.locations, std::greater(), &localization::Location::score);
    const double top = results_.locations.empty() ? 0 : results_.locations.front().score;
    double total = 0;
    for (const localization::Location& location : results_.locations) total += std::exp(location.score - top);
    for (localization::Location& location : results_.locations) location.score -= top + std::log(total);
    return std::move(results_);
  }

  const Case& case_;
  Suspects suspects_;
  std::string control_;
  double time_limit_ = 0;
  Results results_;
};

}  // namespace

Results experiment(const Case& of) { return Experimenter(of).run(); }

bool is_cured_by(Lab& lab, const Guess& guess, const Strings& tests) {
  const auto passes = [&](const std::string& test) { return lab.run(test, {}, std::nullopt).passed; };
  Strings own = tests;
  std::erase_if(own, [&](const std::string& test) { return std::ranges::count(lab.tests(), test) == 0; });
  const std::optional<std::string> text = lab.text_of(guess.place.file);
  if (!text || own.empty() || std::ranges::any_of(own, passes)) return false;
  const std::vector<std::string_view> lines = lines_with_ends(*text);
  const std::string_view whole = *text;
  const Edit edit{whole.substr(lines.at(guess.place.line - 1).begin() - whole.begin(), guess.old_lines.size()),
                  guess.new_lines};
  return lab.apply({.files = {{guess.place.file, edited(*text, edit)}}}).passed && std::ranges::all_of(own, passes);
}

}  // namespace faultline::experiments
