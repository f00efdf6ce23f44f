#pragma once

#include <functional>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "evaluation/seeding.hpp"

namespace faultline::evaluation {

/// Runs one of a product's tests with these switches on.
using RunWithMutants = std::function<TestRun(const std::string& test, const MutantSet& switched_on)>;

/// One product's tests under any mutants, with as few runs as possible. A mutant that a run never reaches cannot have
/// changed it, so that run also stands for the one in which the mutant is switched on.
class MutatedProduct {
 public:
  /// `sound` has the runs without mutants. It and `mutants` must outlive this.
  MutatedProduct(const Product& sound, std::span<const Mutant> mutants) : sound_(&sound), mutants_(mutants) {}

  Product with(const MutantSet& bugs, const RunWithMutants& run);
  [[nodiscard]] std::size_t run_count() const { return runs_.size(); }

 private:
  const Product* sound_;
  std::span<const Mutant> mutants_;
  std::map<std::pair<std::size_t, MutantSet>, TestRun> runs_;
};

/// Up to `count` different sets, of two and of three of the mutants by turns. `failing` has, for each mutant, the
/// products that it fails; a set leaves some product unfailed.
std::vector<MutantSet> combine_mutants(const std::map<std::size_t, Bits>& failing, std::size_t count, Random& random);

}  // namespace faultline::evaluation
