#include "experiments/mixtures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "source/words.hpp"
#include "support/line_diff.hpp"

namespace faultline::experiments {
namespace {

std::string names_in_order(const Pieces& pieces) {
  std::string names;
  for (const Piece& piece : pieces) names += fmt::format("{} {}\n", static_cast<int>(piece.kind), piece.name);
  return names;
}

const FileLine& start_of(const Piece& piece, const Hunk& hunk) {
  return piece.origins[std::min(hunk.old_first, piece.origins.size() - 1)];
}

std::string with_hunks(const Piece& own, const Piece& other, const std::function<bool(const FileLine&)>& is_taken) {
  std::vector<std::string_view> lines = lines_with_ends(own.text);
  const std::vector<std::string_view> others = lines_with_ends(other.text);
  std::string text;
  std::size_t done = 0;
  for (const Hunk& hunk : diff_lines(own.text, other.text)) {
    if (!is_taken(start_of(own, hunk))) continue;
    while (done < hunk.old_first) text += lines[done++];
    for (const std::string_view line : std::span(others).subspan(hunk.new_first, hunk.new_count)) text += line;
    done += hunk.old_count;
  }
  while (done < lines.size()) text += lines[done++];
  return text;
}

/// A piece in a mixture. One that only one product has is there only if something names it.
struct Ingredient {
  std::string text;
  const Piece* optional = nullptr;
};

std::string join_needed(std::span<const Ingredient> ingredients) {
  std::multimap<std::string_view, const Ingredient*> waiting;
  std::vector<const Ingredient*> unread;
  for (const Ingredient& each : ingredients) {
    if (each.optional == nullptr) {
      unread.push_back(&each);
    } else {
      waiting.emplace(each.optional->name, &each);
    }
  }
  std::set<const Ingredient*> needed;
  while (!unread.empty()) {
    const Ingredient* next = unread.back();
    unread.pop_back();
    needed.insert(next);
    for (const std::string_view name : source::identifiers_in(next->text)) {
      for (auto named = waiting.find(name); named != waiting.end(); named = waiting.find(name)) {
        unread.push_back(named->second);
        waiting.erase(named);
      }
    }
  }
  // As a system header, the text may do all that those in it did.
  std::string text = "# 1 \"mixture\" 3\n";
  for (const Ingredient& each : ingredients) text += needed.contains(&each) ? each.text : "";
  return text;
}

/// Other units may need what this one exports, and an enumeration or a struct is not named as its piece is.
Ingredient lone_ingredient(const Piece& piece, bool is_own) {
  const bool stays =
      piece.kind == Piece::Kind::type || piece.name.empty() || (is_own && !piece.text.starts_with("static"));
  return {piece.text, stays ? nullptr : &piece};
}

}  // namespace

Mixtures::Mixtures(const Preprocessed& failing, const Preprocessed& passing, std::span<const Unit> units,
                   const std::set<std::string>& files) {
  for (const Unit& unit : units) {
    if (!failing.units.contains(unit.key) || !passing.units.contains(unit.key)) continue;
    const Pieces& own = failing.units.at(unit.key);
    const Pieces& other = passing.units.at(unit.key);
    std::vector<Pair>& pairs = units_[unit.key];
    std::vector<Hunk> gaps = diff_lines(names_in_order(own), names_in_order(other));
    gaps.push_back({own.size(), 0, other.size(), 0});
    std::size_t at = 0;
    for (const Hunk& gap : gaps) {
      for (; at < gap.old_first; ++at) {
        Pair& pair = pairs.emplace_back(Pair{&own[at], &other[gap.new_first - (gap.old_first - at)]});
        const FileLine& start = own[at].origins.front();
        const bool is_shared_type = own[at].kind == Piece::Kind::type && start.file != unit.source;
        if (pair.own->text == pair.other->text || is_shared_type || !files.contains(start.file)) continue;
        pair.swappable = fmt::format("{}:{:09}", start.file, start.line);
        swappable_.emplace(pair.swappable, pair);
      }
      for (const Piece& piece : std::span(other).subspan(gap.new_first, gap.new_count))
        pairs.push_back({nullptr, &piece});
      for (; at < gap.old_first + gap.old_count; ++at) pairs.push_back({&own[at], nullptr});
    }
  }
}

std::vector<Part> Mixtures::pieces() const {
  std::vector<Part> parts;
  parts.reserve(swappable_.size());
  for (const auto& [name, pair] : swappable_) parts.push_back({name});
  return parts;
}

std::vector<Part> Mixtures::hunks_of(const Part& piece) const {
  const Pair& pair = first_pair(piece);
  if (pair.own->kind != Piece::Kind::function) return {piece};
  std::set<Part> parts;
  for (const Hunk& hunk : diff_lines(pair.own->text, pair.other->text))
    parts.insert({piece.piece, start_of(*pair.own, hunk)});
  return {parts.begin(), parts.end()};
}

std::set<FileLine> Mixtures::lines_of(const Part& part) const {
  const Pair& pair = first_pair(part);
  std::set<FileLine> lines;
  for (const Hunk& hunk : diff_lines(pair.own->text, pair.other->text)) {
    if (part.hunk && start_of(*pair.own, hunk) != *part.hunk) continue;
    lines.insert(start_of(*pair.own, hunk));
    for (const FileLine& line : std::span(pair.own->origins).subspan(hunk.old_first, hunk.old_count))
      lines.insert(line);
  }
  return lines;
}

Change Mixtures::mix(std::span<const Part> parts) const {
  const std::set<Part> taken(parts.begin(), parts.end());
  const auto is_touched = [&](const Pair& pair) {
    const auto next = taken.lower_bound({pair.swappable});
    return next != taken.end() && next->piece == pair.swappable;
  };
  Change change;
  for (const auto& [key, pairs] : units_) {
    if (std::ranges::none_of(pairs, is_touched)) continue;
    std::vector<Ingredient> ingredients;
    for (const Pair& pair : pairs) {
      const auto is_taken = [&](const FileLine& start) {
        return taken.contains({pair.swappable}) || taken.contains({pair.swappable, start});
      };
      if (pair.own == nullptr || pair.other == nullptr) {
        ingredients.push_back(lone_ingredient(pair.own == nullptr ? *pair.other : *pair.own, pair.own != nullptr));
      } else {
        ingredients.push_back({is_touched(pair) ? with_hunks(*pair.own, *pair.other, is_taken) : pair.own->text});
      }
    }
    change.units[key] = join_needed(ingredients);
  }
  return change;
}

}  // namespace faultline::experiments
