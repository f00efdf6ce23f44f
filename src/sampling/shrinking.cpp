// Makes a complete sample smaller, and proves how small one can be. Two local searches with different settings take
// rows out, while a third task raises the lower bound; when size and bound meet, the sample is optimal. The three run
// side by side in rounds of fixed work, and exchange results only between rounds. So the result depends on the seed
// alone, and not on how many threads there are, or how fast.
#include "sampling/shrinking.hpp"

#include "sampling/exclusive_set.hpp"
#include "sampling/independence_bound.hpp"
#include "sampling/local_search.hpp"
#include "support/parallel.hpp"

namespace faultline::sampling {
namespace {

constexpr std::uint64_t work_per_step = 1000;

/// The first always raises weights, which suits small samples. The second accepts some bad moves, for large ones.
constexpr std::array<LocalSearch::StuckPolicy, 2> stuck_policies{{{1, 0}, {0.25, 0.02}}};

std::uint64_t default_steps(const Problem& problem) {
  return static_cast<std::uint64_t>(std::clamp(6 * problem.tuples(problem.strength), 1e4, 4e6));
}

std::size_t affordable_searches(const Problem& problem, std::size_t rows, std::uint64_t memory) {
  constexpr double too_large_to_copy = 256 * 0x1p20;
  const double bytes = WeightedCover::bytes_needed(problem, rows);
  if (2 * bytes > static_cast<double>(memory)) return 0;
  return bytes < too_large_to_copy ? stuck_policies.size() : 1;
}

/// Lets each search that has fallen behind go on from where the leader is.
void catch_up_with_best(std::vector<LocalSearch>& searches) {
  const LocalSearch& leader =
      *std::ranges::min_element(searches, {}, [](const LocalSearch& search) { return search.best().size(); });
  for (LocalSearch& search : searches) {
    if (search.best().size() > leader.best().size()) search = leader;
  }
}

}  // namespace

BoundedRows shrink(const Problem& problem, const Rows& rows, std::size_t most_rows, const SamplingEffort& effort) {
  const auto not_stopped = [&] { return !effort.stop.stop_requested(); };
  const auto keep_going = [&] { return not_stopped() && !(effort.out_of_time && effort.out_of_time()); };
  Random random(effort.seed);
  ExclusiveSet exclusive(problem, rows, random.next(), not_stopped);
  std::size_t bound = independence_bound(problem, rows, std::max<std::size_t>(exclusive.size(), 1));
  const auto worthwhile = [&](std::size_t size) { return size > bound && bound <= most_rows && keep_going(); };

  const std::uint64_t steps = effort.steps.value_or(default_steps(problem));
  const std::size_t search_count = affordable_searches(problem, rows.size(), effort.memory);
  // Setting a search up takes less work than the bound just took, but of the same order.
  const bool too_few_steps = std::min(steps, effort.steps_per_row) <= exclusive.work() / work_per_step / 2;
  if (search_count == 0 || too_few_steps || !worthwhile(rows.size())) return {rows, bound};
  std::vector<LocalSearch> searches;
  searches.emplace_back(problem, WeightedCover(problem, rows, keep_going));
  while (searches.size() < search_count) searches.push_back(searches.front());

  const std::size_t threads = effort.threads.value_or(processor_count());
  std::uint64_t spent = 0;
  std::uint64_t last_success = 0;
  while (spent < steps && spent - last_success < effort.steps_per_row && worthwhile(searches[0].best().size())) {
    const std::size_t size = searches[0].best().size();
    const std::uint64_t round = std::clamp<std::uint64_t>(spent / 8, 500, 50'000);
    for (std::size_t at = 0; at < searches.size(); ++at) searches[at].set_policy(stuck_policies[at], random.next());
    run_in_parallel(searches.size() + 1, threads, {}, [&](std::size_t task, std::size_t, const std::stop_token&) {
      const std::uint64_t work = round * work_per_step;
      task < searches.size() ? searches[task].run(work, bound) : exclusive.improve(work / 4);
    });
    catch_up_with_best(searches);
    spent += round * searches.size() + round / 4;
    if (searches[0].best().size() < size) last_success = spent;
    bound = std::max(bound, exclusive.size());
    if (effort.progress) effort.progress({searches[0].best().size(), bound, true});
  }
  return {searches[0].best(), bound};
}

}  // namespace faultline::sampling
