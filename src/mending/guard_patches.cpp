// One edit seldom is enough: a definition has a prototype, and needs other names in turn. So the guards are read again
// after each round of edits, until nothing is lacking. A plan says which moves to try on a lack, and in which order.

#include <algorithm>

#include "mending/moves.hpp"
#include "mending/source_patches.hpp"
#include "support/line_diff.hpp"
#include "support/wording.hpp"

namespace faultline::mending {
namespace {

struct Plan {
  std::vector<MoveMaker> moves;
  bool takes_all_lacks = false;
};

std::size_t changed_lines(const project::Project& project, const scanning::Texts& texts) {
  std::size_t lines = 0;
  for (const auto& [file, text] : texts) {
    for (const Hunk& hunk : diff_lines(text_of(project, {}, file), *text))
      lines += std::max(hunk.old_count, hunk.new_count);
  }
  return lines;
}

class Drafting {
 public:
  Drafting(Reading& reading, const Plan& plan) : reading_(reading), plan_(plan) {}

  std::optional<Candidate> run() && {
    constexpr int most_rounds = 12;
    constexpr std::size_t most_lines = 40;
    for (int round = 0; round < most_rounds && changed_lines(reading_.project, candidate_.texts) <= most_lines;
         ++round) {
      Draft draft(reading_, candidate_.texts);
      const std::vector<Lack> lacks = draft.lacks(plan_.takes_all_lacks);
      build_systems::FileEdits edits = edits_for(draft, lacks);
      for (const Spot& orphan : lacks.empty() && !guard_.empty() ? draft.orphans() : std::vector<Spot>())
        add_apart(guard_function(orphan, guard_), edits);
      if (edits.empty()) {
        candidate_.summary = some_of(summaries_, ", and ", 2);
        return round > 0 && lacks.empty() && draft.keeps_working_code() ? std::optional(candidate_) : std::nullopt;
      }
      apply_edits(reading_.project, edits, candidate_.texts);
    }
    return std::nullopt;
  }

 private:
  /// Two moves within the same lines could cross each other's conditionals, so the second waits for the next round.
  static bool add_apart(const build_systems::FileEdits& more, build_systems::FileEdits& edits) {
    if (more.empty()) return false;
    const bool is_near = std::ranges::any_of(more, [&](const auto& one) {
      return std::ranges::any_of(edits, [&](const auto& other) {
        return other.file == one.file && (other.line == one.line || more.size() > 1);
      });
    });
    if (!is_near) edits.insert(edits.end(), more.begin(), more.end());
    return !is_near;
  }

  /// A lack that no move fits may go with another's edit.
  build_systems::FileEdits edits_for(Draft& draft, std::span<const Lack> lacks) {
    constexpr std::size_t most_tries = 4;
    build_systems::FileEdits edits;
    for (const Lack& lack : lacks) {
      std::optional<Move> move;
      for (auto maker = plan_.moves.begin(); !move && maker != plan_.moves.end(); ++maker) move = (*maker)(draft, lack);
      std::size_t& tries = tries_[{lack.name, lack.use.file->lines()[lack.use.place].text, lack.is_of_link}];
      if (!move || tries == most_tries || !add_apart(move->edits, edits)) continue;
      ++tries;
      if (!move->guard.empty()) guard_ = move->guard;
      if (std::ranges::count(summaries_, move->summary) == 0) summaries_.push_back(move->summary);
    }
    return edits;
  }

  Reading& reading_;
  const Plan& plan_;
  Candidate candidate_;
  Strings summaries_;
  Strings guard_;  ///< of the last function that got one; the functions that only it calls get the same
  std::map<std::tuple<std::string, std::string, bool>, std::size_t> tries_;
};

}  // namespace

bool offer_guard_patches(Reading& reading, const Offer& offer) {
  const std::vector<MoveMaker> usual{correct_macro, guard_uncalled_function, complete_guard,
                                     guard_call,    widen_list_of_users,     widen_definition};
  const std::vector<Plan> plans{
      {usual}, {{widen_list_of_users, widen_definition}}, {{widen_conditional}}, {usual, true}};
  return std::ranges::any_of(plans, [&](const Plan& plan) {
    const std::optional<Candidate> candidate = Drafting(reading, plan).run();
    return candidate && offer(*candidate);
  });
}

}  // namespace faultline::mending
