#include "experiments/option_flow.hpp"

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
  for (std::size_t start = open + 1, at = start; at < end; at = is_one_of(row[at], {"(", "[", "{"}) ? end_of_group(row, at) : at + 1) {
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
          statements_.push_back({{name, site.line}, owner->second, lexemes_of(file->lines(site.line, site.last_line + 1))});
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

}  // namespace

void follow_option(Suspects& suspects) {
  constexpr int steps = 4;
  constexpr std::size_t reach = 12;
  OptionFlow flow(suspects);
  std::map<FileLine, double> gains;
  std::set<Carrier> near;
  for (int step = 0; step < steps; ++step) {
    // Names go astray after a while, and then reach nearly everything.
    const std::set<Carrier> before = flow.carriers();
    const std::set<FileLine> lines = flow.step();
    if (step > 0 && 5 * lines.size() > suspects.executed.size()) break;
    near = before;
    for (const FileLine& anchor : lines) {
      for (std::size_t line = anchor.line - std::min(anchor.line, reach); line <= anchor.line + reach; ++line) {
        const double distance = std::abs(static_cast<double>(line) - static_cast<double>(anchor.line));
        double& gain = gains[{anchor.file, line}];
        gain = std::max(gain, (3 - 0.3 * step) / (1 + distance / 4));
      }
    }
  }
  for (auto& [place, line] : suspects.lines) line.score += gains.contains(place) ? gains[place] : 0;
  for (const auto& [function, name] : near) suspects.differing.values.emplace(name);
}

}  // namespace faultline::experiments
