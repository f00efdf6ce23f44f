#include "hunt/locate/experimenting.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "logic/product_search.hpp"
#include "model/notation.hpp"
#include "project/hash.hpp"
#include "project/project_files.hpp"
#include "support/text_file.hpp"

namespace faultline::hunt {
namespace {

/// CBOR, since a source need not be UTF-8.
void save_results(const std::filesystem::path& file, const experiments::Results& results) {
  nlohmann::json saved{
      {"difference", results.difference}, {"repair", results.cure_is_repair}, {"locations", nlohmann::json::array()}};
  for (const auto& [place, score, note] : results.locations)
    saved["locations"].push_back({place.file, place.line, score, note});
  if (const auto& cure = results.cure)
    saved["cure"] = {cure->place.file, cure->place.line, cure->old_lines, cure->new_lines};
  std::string bytes;
  nlohmann::json::to_cbor(saved, bytes);
  write_file(file, bytes);
}

std::optional<experiments::Results> load_results(const std::filesystem::path& file) {
  if (!std::filesystem::exists(file)) return std::nullopt;
  const nlohmann::json saved = nlohmann::json::from_cbor(read_bytes(file), true, false);
  if (saved.is_discarded()) return std::nullopt;
  const auto text = [](const nlohmann::json& value) { return value.get<std::string>(); };
  const auto place = [&](const nlohmann::json& row) { return FileLine{text(row[0]), row[1].get<std::size_t>()}; };
  experiments::Results results{.difference = text(saved.at("difference")),
                               .cure_is_repair = saved.at("repair").get<bool>()};
  for (const nlohmann::json& row : saved.at("locations"))
    results.locations.push_back({place(row), row[2].get<double>(), text(row[3])});
  if (const auto row = saved.find("cure"); row != saved.end())
    results.cure = {place(*row), text((*row)[2]), text((*row)[3])};
  return results;
}

}  // namespace

double processor_seconds() {
  double seconds = 0;
  for (const int whose : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(whose, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime})
      seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  }
  return seconds;
}

std::optional<Configuration> Experimenting::neighbour_of(const Finding& finding, Literal literal,
                                                         std::span<const Finding> faults) const {
  ProductSearch search(setup_.cnf);
  Interaction wishes;
  for (const Finding& other : faults) wishes.push_back(search.forbidding(other.fault.interaction));
  std::ranges::copy(finding.example.literals(), std::back_inserter(wishes));
  return search.find(Interaction{!literal}, wishes, finding.example);
}

std::unique_ptr<experiments::Lab> Experimenting::open_lab(const Configuration& product) {
  const double start = processor_seconds();
  std::unique_ptr<experiments::Lab> lab = open_lab_(product);
  build_seconds_ = processor_seconds() - start;
  return lab;
}

std::optional<experiments::Results> Experimenting::on(const Finding& finding, std::span<const Finding> faults,
                                                      const Leads& leads, double deadline) {
  const auto& [ranked, literal, crash] = leads;
  const FeatureModel& model = setup_.project.model;
  project::Hash key;
  key.add(finding.id).add_all(Strings(code_.begin(), code_.end()));
  for (const auto& [place, score, note] : ranked) key.add(fmt::format("{}:{} {:.2f}", place.file, place.line, score));
  const std::filesystem::path file = state_.run(finding.run) / fmt::format("experiments-{}.cbor", key.text());
  if (std::optional<experiments::Results> kept = load_results(file)) return kept;
  const bool is_native =
      std::ranges::any_of(ranked, [](const auto& each) { return project::is_c_or_cpp_source(each.place.file); });
  const std::unique_ptr<experiments::Lab> failing =
      is_native && processor_seconds() + 4 * build_seconds_ < deadline ? open_lab(finding.example) : nullptr;
  if (!failing) return std::nullopt;
  // Each fault within this one gets a build, to see whether its cure is the same.
  const auto is_within = [&](const Finding& other) {
    return &other != &finding && !other.tests.empty() &&
           std::ranges::includes(other.fault.interaction, finding.fault.interaction);
  };
  deadline -= std::min((deadline - processor_seconds()) / 3,
                       1.5 * build_seconds_ * static_cast<double>(std::ranges::count_if(faults, is_within)));
  // The place of a crash is a good lead already, and a cure that is near it is found early.
  constexpr double seconds_after_a_crash = 40;
  if (crash) deadline = std::min(deadline, processor_seconds() + build_seconds_ + seconds_after_a_crash);

  experiments::Case of{.failing = *failing,
                       .literals = finding.fault.interaction.size(),
                       .crash = crash,
                       .code = code_,
                       .seconds_left = [deadline] { return deadline - processor_seconds(); }};
  std::ofstream log(state_.run(finding.run) / "experiments.txt", std::ios::app);
  of.log = [&](const std::string& line) {
    log << fmt::format("{:6.1f} s left: {}\n", of.seconds_left(), line) << std::flush;
  };
  of.log("built the failing configuration");
  const std::optional<Configuration> neighbour = literal ? neighbour_of(finding, *literal, faults) : std::nullopt;
  const std::unique_ptr<experiments::Lab> passing = neighbour ? open_lab(*neighbour) : nullptr;
  if (passing) {
    of.passing = passing.get();
    of.option = to_text(model, Interaction{*literal});
    of.opposite = to_text(model, Interaction{!*literal});
  }
  const store::Run& example = *std::ranges::find(history_.runs(), finding.run, &store::Run::id);
  for (const std::string& test : failing->tests()) {
    const store::TestResult* result = example.result_of(test);
    const bool is_own = std::ranges::any_of(faults, [&](const Finding& other) {
      return other.fault.interaction == finding.fault.interaction && std::ranges::count(other.tests, test) > 0;
    });
    if (is_own || result == nullptr || result->step.passed())
      (is_own ? of.failing_tests : of.passing_tests).push_back(test);
  }
  for (const localization::Location& location : ranked) of.ranked[location.place] = location.score;
  experiments::Results results = experiments::experiment(of);
  save_results(file, results);
  return results;
}

bool Experimenting::cures(const experiments::Guess& guess, const Finding& finding) {
  const std::filesystem::path file =
      state_.run(finding.run) /
      ("cured-" + project::Hash().add(finding.id).add(guess.old_lines).add(guess.new_lines).text());
  if (!std::filesystem::exists(file)) {
    const std::unique_ptr<experiments::Lab> lab = open_lab(finding.example);
    write_file(file, lab && experiments::is_cured_by(*lab, guess, finding.tests) ? "yes" : "no");
  }
  return read_bytes(file) == "yes";
}

}  // namespace faultline::hunt
