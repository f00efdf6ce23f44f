#pragma once

#include "isolation/candidates.hpp"
#include "isolation/strategy.hpp"
#include "logic/product_search.hpp"

// The analysis of Sabrina Böhm's master's thesis (2022), kept as a baseline: one fault, reliable verdicts, and a list
// of all candidates of one size, raised whenever the list runs empty.
namespace faultline::isolation {

class ThesisStrategy : public Strategy {
 public:
  ThesisStrategy(const FeatureModel& model, const ReducedModel& reduced, const IsolationOptions& options);

  /// Takes each observation into account once, so they must keep their positions from call to call.
  std::vector<Request> plan(std::span<const Observation> observations, std::size_t count) final;
  Conclusion conclude(std::span<const Observation> observations) final;

 protected:
  /// The most configurations that the strategy may make for this many features.
  [[nodiscard]] virtual std::size_t cap(std::size_t features) const = 0;
  virtual std::optional<Configuration> next() = 0;

  [[nodiscard]] std::size_t candidate_count() const { return size_ == 0 ? 0 : listed_.size() / size_; }
  [[nodiscard]] std::span<const Literal> candidate(std::size_t at) const {
    return std::span(listed_).subspan(at * size_, size_);
  }
  [[nodiscard]] bool is_tested(const Configuration& configuration) const { return tested_.contains(configuration); }
  [[nodiscard]] const ReducedModel& reduced() const { return reduced_; }
  ProductSearch& search() { return search_; }
  Random& random() { return random_; }

 private:
  void take(std::span<const Observation> observations);
  [[nodiscard]] Candidates unlisted() const;
  void list(const Candidates& candidates, const Interaction& common, Interaction& chosen, std::size_t from);

  const FeatureModel& model_;
  const ReducedModel& reduced_;
  IsolationOptions options_;
  ProductSearch search_;
  Random random_;
  Sample failing_;
  Sample passing_;
  std::set<Configuration> tested_;
  std::size_t taken_ = 0;
  std::size_t made_ = 0;
  std::size_t size_ = 0;
  std::vector<Literal> listed_;  ///< the candidates, end to end
};

std::unique_ptr<Strategy> make_random_strategy(const FeatureModel& model, const ReducedModel& reduced,
                                               const IsolationOptions& options);
std::unique_ptr<Strategy> make_split_strategy(const FeatureModel& model, const ReducedModel& reduced,
                                              const IsolationOptions& options);

}  // namespace faultline::isolation
