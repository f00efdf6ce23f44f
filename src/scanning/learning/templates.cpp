#include "scanning/learning/templates.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "source/preprocessor/logical_lines.hpp"

namespace faultline::scanning {
namespace {

/// A part, told from others with its text by how many of them come before it.
struct Part {
  const std::string* text = nullptr;
  Surveys with = 0;
  double position = 0;  ///< from 0 to 1, where it was first seen
  std::set<std::size_t> followers;
  std::size_t leaders = 0;
};

std::vector<Part> gather_parts(const Versions& versions) {
  std::vector<Part> parts;
  std::unordered_map<std::string_view, std::vector<std::size_t>> numbers;
  for (std::size_t survey = 0; survey < versions.size(); ++survey) {
    if (!versions[survey]) continue;
    const Surveys bit = Surveys{1} << survey;
    const Strings& version = *versions[survey];
    std::unordered_map<std::string_view, std::size_t> seen;
    for (std::size_t at = 0, last = 0; at < version.size(); ++at) {
      std::vector<std::size_t>& same = numbers[version[at]];
      const std::size_t repeat = seen[version[at]]++;
      if (repeat == same.size()) {
        same.push_back(parts.size());
        parts.push_back({&version[at], 0, static_cast<double>(at) / static_cast<double>(version.size())});
      }
      const std::size_t number = same[repeat];
      parts[number].with |= bit;
      if (at > 0 && parts[last].followers.insert(number).second) ++parts[number].leaders;
      last = number;
    }
  }
  return parts;
}

/// An order that agrees with every version, as far as they agree with each other.
std::vector<Part> in_common_order(std::vector<Part> parts) {
  const auto turn = [&](std::size_t at) { return std::tuple(parts[at].leaders > 0, parts[at].position, at); };
  std::set<std::tuple<bool, double, std::size_t>> waiting;
  for (std::size_t at = 0; at < parts.size(); ++at) waiting.insert(turn(at));
  std::vector<Part> ordered;
  while (!waiting.empty()) {
    const Part& next = parts[std::get<2>(waiting.extract(waiting.begin()).value())];
    for (const std::size_t follower : next.followers) {
      if (waiting.erase(turn(follower)) == 0) continue;
      --parts[follower].leaders;
      waiting.insert(turn(follower));
    }
    ordered.push_back({next.text, next.with});
  }
  return ordered;
}

bool varies(const GuardedText& part) { return !part.where.is_always(); }

/// A line of a long conditional is a part of its own, and cannot come and go without the others.
bool is_lone_conditional(const std::string& text) {
  return text.find('\n') + 1 == text.size() &&
         (text.starts_with("#if") || text.starts_with("#el") || text.starts_with("#endif"));
}

}  // namespace

Strings Template::parts_in(const Configuration& product) const {
  Strings texts;
  for (const auto& [text, where] : parts) {
    if (where.holds_in(product)) texts.push_back(text);
  }
  return texts;
}

bool Template::is_mostly_irregular() const {
  return 10 * irregular_parts > static_cast<std::size_t>(std::ranges::count_if(parts, varies));
}

bool Template::predicts(const Configuration& product, const Strings& real) const {
  if (is_mostly_irregular()) return true;
  std::multiset<std::string_view> left(real.begin(), real.end());
  std::set<std::string_view> absent;
  for (const GuardedText& part : parts) {
    if (!part.where.holds_in(product)) {
      absent.insert(part.text);
    } else if (left.extract(part.text).empty() && (varies(part) || !is_irregular())) {
      return false;
    }
  }
  return std::ranges::none_of(left, [&](std::string_view text) { return !is_irregular() || absent.contains(text); });
}

Template learn_template(const Versions& versions, const RuleLearner& learner) {
  Surveys among = 0;
  for (std::size_t survey = 0; survey < versions.size(); ++survey)
    among |= Surveys{versions[survey].has_value()} << survey;
  const Surveys first = among & (0 - among);
  Template result;
  for (const Part& part : in_common_order(gather_parts(versions))) {
    Rule rule = learner.explain(part.with, among, *part.text);
    if (!rule.rival.is_never()) result.questions.push_back(rule.question());
    if (!rule.is_trusted || (part.with != among && is_lone_conditional(*part.text))) {
      ++result.irregular_parts;
      rule = {(part.with & first) == 0 ? Condition() : Condition::always()};
    }
    if (!rule.where.is_never()) result.parts.push_back({*part.text, rule.where});
  }
  // No survey would make sense of a table.
  constexpr std::size_t most_to_clear_up = 32;
  if (result.irregular_parts > most_to_clear_up) result.questions.clear();
  return result;
}

Strings parts_of_file(std::string_view text) {
  constexpr std::size_t longest_whole = 8;
  Strings parts;
  std::vector<std::pair<std::size_t, bool>> open;  // where each conditional begins, and whether it tests a number
  for (const source::LogicalLine& line : source::logical_lines(text)) {
    if (line.directive.empty() && line.text.empty()) continue;
    if (line.directive == "if") open.emplace_back(parts.size(), line.text == "0" || line.text == "1");
    parts.push_back((line.directive.empty() ? "" : '#' + line.directive + ' ') + line.text + '\n');
    if (line.directive != "endif" || open.empty()) continue;
    const auto [start, is_switch] = open.back();
    open.pop_back();
    const bool guards_file = start == 0 && parts[0].starts_with("#if !defined");
    if (!is_switch && (guards_file || parts.size() - start > longest_whole)) continue;
    for (std::size_t at = start + 1; at < parts.size(); ++at) parts[start] += parts[at];
    parts.resize(start + 1);
  }
  return parts;
}

}  // namespace faultline::scanning
