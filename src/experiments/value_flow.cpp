#include "experiments/value_flow.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

#include "source/words.hpp"

namespace faultline::experiments {
namespace {

using source::is_one_of;

/// A variable within one function, or with a null function a member, macro or type anywhere.
using Carrier = std::pair<const Piece*, std::string_view>;

/// The lexemes between the commas of the group that opens at `open`.
std::vector<std::span<const std::string_view>> items_of(std::span<const std::string_view> row, std::size_t open) {
  std::vector<std::span<const std::string_view>> items;
  const std::size_t end = end_of_group(row, open);
  for (std::size_t start = open + 1, at = start; at < end;
       at = is_one_of(row[at], {"(", "[", "{"}) ? end_of_group(row, at) : at + 1) {
    if (row[at] != "," && at + 1 < end) continue;
    items.push_back(row.subspan(start, at - start));
    start = at + 1;
  }
  return items;
}

class OptionFlow {
 public:
  explicit OptionFlow(const Suspects& suspects) {
    std::map<FileLine, const Piece*> owners;
    for (const auto& [key, pieces] : suspects.failing.units) {
      for (const Piece& piece : pieces) {
        if (piece.kind != Piece::Kind::function || piece.origins.back().file.empty()) continue;
        owners.emplace(piece.origins.back(), functions_.emplace(piece.name, &piece).first->second);
      }
    }
    for (const auto& [name, file] : suspects.files) {
      for (const Site& site : file->sites()) {
        const auto owner = owners.lower_bound({name, site.line});
        if (owner != owners.end() && suspects.best_score(name, site.line, site.last_line + 1))
          statements_.push_back(
              {{name, site.line}, owner->second, lexemes_of(file->lines(site.line, site.last_line + 1))});
      }
    }
    for (const auto* names : {&suspects.differing.macros, &suspects.differing.types}) {
      for (const std::string& name : *names) carriers_.insert({nullptr, name});
    }
  }

  /// The lines that use a carrier so far. What they compute carries from now on.
  std::set<FileLine> step() {
    std::set<FileLine> lines;
    std::set<Carrier> reached;
    for (const Statement& statement : statements_) {
      if (!carries(statement, statement.row)) continue;
      lines.insert(statement.place);
      for (std::size_t at = 1; at + 1 < statement.row.size(); ++at) pass_on(statement, at, reached);
    }
    carriers_.merge(reached);
    return lines;
  }

  [[nodiscard]] const std::set<Carrier>& carriers() const { return carriers_; }

 private:
  struct Statement {
    FileLine place;
    const Piece* function = nullptr;
    Lexemes row;
  };

  [[nodiscard]] bool carries(const Statement& statement, std::span<const std::string_view> part) const {
    return std::ranges::any_of(part, [&](std::string_view word) {
      return carriers_.contains({nullptr, word}) || carriers_.contains({statement.function, word});
    });
  }

  void pass_on(const Statement& statement, std::size_t at, std::set<Carrier>& reached) const {
    const std::span row = statement.row;
    if (!is_name(row[at - 1])) return;
    const bool is_member = at > 1 && is_one_of(row[at - 2], {"->", "."});
    const bool is_assigned = row[at] == "=" && carries(statement, row.subspan(at));
    const bool is_bounded = is_one_of(row[at], {"<", "<=", ">", ">="}) && carries(statement, row.subspan(at + 1, 1));
    if (is_assigned || is_bounded) reached.insert({is_member ? nullptr : statement.function, row[at - 1]});
    const auto callee = row[at] == "(" ? functions_.find(row[at - 1]) : functions_.end();
    if (callee == functions_.end()) return;
    const Lexemes head = lexemes_of(std::string_view(callee->second->text).substr(0, callee->second->text.find('{')));
    const std::size_t name = std::ranges::find(head, callee->first) - head.begin();
    if (name + 1 >= head.size()) return;
    const auto parameters = items_of(head, name + 1);
    const auto arguments = items_of(row, at);
    for (std::size_t index = 0; index < std::min(parameters.size(), arguments.size()); ++index) {
      if (!parameters[index].empty() && is_name(parameters[index].back()) && carries(statement, arguments[index]))
        reached.insert({callee->second, parameters[index].back()});
    }
  }

  std::map<std::string_view, const Piece*> functions_;
  std::vector<Statement> statements_;
  std::set<Carrier> carriers_;
};

void add_members(const Suspects& suspects, std::string_view code, std::set<std::string_view>& macros,
                 std::set<std::string_view>& members) {
  const Lexemes row = lexemes_of(code);
  for (std::size_t at = 0; at < row.size(); ++at) {
    if (at > 0 && is_one_of(row[at - 1], {"->", "."})) members.insert(row[at]);
    const auto macro = suspects.failing.macros.find(row[at]);
    if (macro != suspects.failing.macros.end() && macros.insert(macro->first).second)
      add_members(suspects, macro->second.text, macros, members);
  }
}

}  // namespace

void follow_crash(Suspects& suspects, const FileLine& crash) {
  if (!suspects.files.contains(crash.file)) return;
  std::set<std::string_view> macros;
  std::set<std::string_view> members;
  add_members(suspects, suspects.files.at(crash.file)->lines(crash.line, crash.line + 1), macros, members);
  std::map<std::string_view, std::vector<FileLine>> writers;
  for (const FileLine& place : suspects.executed) {
    const auto row = suspects.files.contains(place.file) ? suspects.files.at(place.file)->lexemes_in(place.line)
                                                         : std::span<const std::string_view>();
    for (std::size_t at = 1; at + 1 < row.size(); ++at) {
      if (members.contains(row[at]) && is_one_of(row[at - 1], {"->", "."}) &&
          is_one_of(row[at + 1], {"=", "+=", "-=", "|=", "&=", "++", "--"}))
        writers[row[at]].push_back(place);
    }
  }
  // The members share as much belief as all lines had, and the writers of each share its part.
  for (const auto& [member, places] : writers) {
    for (const FileLine& place : places) {
      Suspicion& line = suspects.lines[place];
      line.score = std::log(std::exp(line.score) + 1 / static_cast<double>(writers.size() * places.size()));
      line.note = fmt::format("it sets '{}', which the test uses where it crashes", member);
    }
  }
}

void follow_option(Suspects& suspects) {
  constexpr int steps = 4;
  constexpr std::size_t reach = 12;
  OptionFlow flow(suspects);
  std::set<FileLine> anchors;
  std::map<FileLine, double> factors;
  for (int step = 0; step < steps; ++step) {
    for (const auto& [function, name] : flow.carriers()) suspects.differing.values.emplace(name);
    std::map<FileLine, double> closeness;
    for (const FileLine& anchor : flow.step()) {
      if (!anchors.insert(anchor).second) continue;
      auto line = suspects.lines.lower_bound({anchor.file, anchor.line - std::min(anchor.line, reach)});
      for (; line != suspects.lines.end() && line->first <= FileLine{anchor.file, anchor.line + reach}; ++line) {
        const double distance = std::abs(static_cast<double>(line->first.line) - static_cast<double>(anchor.line));
        closeness[line->first] = std::max(closeness[line->first], 1 / (1 + distance));
      }
    }
    // The lines of each step share half as much belief as all lines had. So a step that reaches nearly everything, as
    // names do after a while, changes nothing.
    double total = 0;
    for (const auto& [place, share] : closeness) total += share;
    for (const auto& [place, share] : closeness)
      factors[place] += static_cast<double>(suspects.lines.size()) / 2 * share / total;
  }
  for (const auto& [place, factor] : factors) suspects.lines[place].score += std::log1p(factor);
}

}  // namespace faultline::experiments
