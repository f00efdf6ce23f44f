#include "scanning/learning/build_rules.hpp"

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <set>

#include "model/distinct.hpp"

namespace faultline::scanning {
namespace {

Sample products_of(const std::vector<Survey>& surveys) {
  Sample products;
  for (const Survey& survey : surveys) products.push_back(survey.product);
  return products;
}

/// The calls of all surveys, each once, with what each survey gave it.
template <typename Call>
std::vector<std::pair<const Call*, Versions>> calls_in(std::span<const Survey> surveys,
                                                       std::vector<std::pair<Call, Strings>> Survey::*list) {
  std::vector<std::pair<const Call*, Versions>> calls;
  std::map<std::string_view, std::size_t> numbers;
  for (std::size_t at = 0; at < surveys.size(); ++at) {
    for (const auto& [call, words] : surveys[at].*list) {
      const auto [number, is_new] = numbers.try_emplace(call.output, calls.size());
      if (is_new) calls.emplace_back(&call, surveys.size());
      calls[number->second].second[at] = words;
    }
  }
  return calls;
}

std::string stem_of(const std::string& path) { return std::filesystem::path(path).stem(); }

Surveys surveys_with(const Versions& versions) {
  Surveys with = 0;
  for (std::size_t at = 0; at < versions.size(); ++at) with |= Surveys{versions[at].has_value()} << at;
  return with;
}

}  // namespace

bool UnitRule::may_have_flag(std::string_view start) const {
  return std::ranges::any_of(flags.parts, [&](const GuardedText& flag) { return flag.text.starts_with(start); });
}

BuildRules::BuildRules(const FeatureModel& model, const std::vector<Survey>& surveys, const BuildLines& build_lines)
    : surveys_(surveys),
      all_(~Surveys{0} >> (most_surveys - surveys.size())),
      learner_(model, products_of(surveys), build_lines) {
  learn_units();
  learn_links();
}

/// Where no rule fits, the thing is taken to be there, so that nothing seems to lack it.
Condition BuildRules::presence(const Rule& rule) {
  if (!rule.rival.is_never()) questions_.push_back(rule.question());
  return rule.is_trusted ? rule.where : Condition::always();
}

void BuildRules::learn_units() {
  std::map<Versions, Template> learned;
  const auto calls = calls_in(surveys_, &Survey::units);
  const auto folder_of = [](const UnitCall* call) { return std::filesystem::path(call->output).parent_path(); };
  std::map<std::filesystem::path, std::multiset<Surveys>> folders;
  for (const auto& [call, versions] : calls) folders[folder_of(call)].insert(surveys_with(versions));
  for (const auto& [call, versions] : calls) {
    // Where all the objects of a CMake target come and go together, the options are those of the target. It is chance
    // if one unit is named like some option.
    constexpr std::size_t fewest_of_a_target = 6;
    const std::multiset<Surveys>& folder = folders.at(folder_of(call));
    const bool goes_with_target = folder.size() >= fewest_of_a_target && *folder.begin() == *folder.rbegin() &&
                                  folder_of(call).extension() == ".dir";
    const std::string about = stem_of(goes_with_target ? folder_of(call).string() : call->source);
    const auto [flags, is_new] = learned.try_emplace(versions);
    if (is_new) flags->second = learn_template(versions, learner_);
    const Condition present = presence(learner_.explain_unit(surveys_with(versions), all_, about));
    units.push_back({*call, present, flags->second, present.is_always() && surveys_with(versions) != all_});
  }
}

void BuildRules::learn_links() {
  // An input that a link takes whenever it is made needs no rule of its own.
  std::map<std::string, Surveys> made;
  for (const auto& [call, versions] : calls_in(surveys_, &Survey::units)) made[call->output] = surveys_with(versions);
  const auto calls = calls_in(surveys_, &Survey::links);
  for (const auto& [call, versions] : calls) made[call->output] = surveys_with(versions);
  for (const auto& [call, versions] : calls) {
    const Surveys with = made.at(call->output);
    const bool is_final = call->kind == LinkCall::Kind::program || call->kind == LinkCall::Kind::shared_library;
    // An archive is there whenever one of its units is, which they say by themselves.
    LinkRule link{*call,
                  is_final ? presence(learner_.explain_link(with, all_, stem_of(call->output))) : Condition::always()};
    std::map<std::string, Surveys> taken;
    for (std::size_t at = 0; at < versions.size(); ++at) {
      for (const std::string& input : versions[at].value_or(Strings())) taken[input] |= Surveys{1} << at;
    }
    for (const auto& [input, by] : taken) {
      if (made.contains(input))
        link.inputs.push_back({input, presence(learner_.explain(by, made.at(input) & with, stem_of(input)))});
    }
    links.push_back(std::move(link));
  }
}

const GeneratedFile* BuildRules::generated(const std::string& path) {
  if (const auto known = generated_.find(path); known != generated_.end()) return &known->second;
  Versions versions(surveys_.size());
  std::set<std::string_view> texts;
  for (const Survey& survey : surveys_) {
    if (survey.generated.contains(path)) texts.insert(survey.generated.at(path));
  }
  if (texts.empty()) return nullptr;
  for (std::size_t at = 0; at < surveys_.size(); ++at) {
    const auto text = surveys_[at].generated.find(path);
    if (text != surveys_[at].generated.end())
      versions[at] = texts.size() == 1 ? Strings{text->second} : parts_of_file(text->second);
  }
  return &(generated_[path] = {presence(learner_.explain(surveys_with(versions), all_, stem_of(path))),
                               learn_template(versions, learner_), texts.size() == 1});
}

bool BuildRules::has_surveyed(const Configuration& product) const {
  return std::ranges::count(surveys_, product, &Survey::product) > 0;
}

std::map<std::string, std::optional<std::string>> BuildRules::generated_for(const Configuration& product) const {
  const Survey& nearest = *std::ranges::min_element(
      surveys_, {}, [&](const Survey& each) { return (each.product.bits() ^ product.bits()).count(); });
  std::map<std::string, std::optional<std::string>> files;
  for (const auto& [path, file] : generated_) {
    std::optional<std::string>& text = files[path];
    // A table that is put together from parts would not even agree with itself.
    const bool is_table = file.text.is_mostly_irregular() && file.text.irregular_parts > 1;
    if ((nearest.product == product || is_table) && nearest.generated.contains(path)) {
      text = nearest.generated.at(path);
    } else if (file.exists.holds_in(product)) {
      text.emplace();
      for (const std::string& part : file.text.parts_in(product)) *text += part;
    }
  }
  return files;
}

bool BuildRules::predicts(const Survey& survey) const {
  std::map<std::string_view, const Strings*> seen;
  for (const auto& [call, flags] : survey.units) seen[call.output] = &flags;
  for (const UnitRule& unit : units) {
    const auto flags = seen.find(unit.call.output);
    const bool is_there = flags != seen.end();
    if (unit.present.holds_in(survey.product) != is_there && (is_there || !unit.present.is_always())) return false;
    if (!is_there) continue;
    if (!unit.flags.predicts(survey.product, *flags->second)) return false;
    seen.erase(flags);
  }
  return seen.empty() && std::ranges::all_of(generated_, [&](const auto& entry) {
           const auto real = survey.generated.find(entry.first);
           return real == survey.generated.end() ||
                  entry.second.text.predicts(
                      survey.product, entry.second.is_constant ? Strings{real->second} : parts_of_file(real->second));
         });
}

std::vector<Condition> BuildRules::open_questions() const {
  std::vector<Condition> questions = questions_;
  for (const UnitRule& unit : units) {
    for (const Condition question : unit.flags.questions) questions.push_back(question & unit.present);
  }
  for (const auto& [path, file] : generated_)
    questions.insert(questions.end(), file.text.questions.begin(), file.text.questions.end());
  sort_distinct(questions);
  return questions;
}

}  // namespace faultline::scanning
