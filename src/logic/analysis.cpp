// Features start in one class and every product found splits the classes that it tells apart. Only features that no
// product has separated need a proof, and propagation supplies most proofs, so the SAT calls number far fewer than
// the features.
#include "logic/analysis.hpp"

#include <algorithm>
#include <utility>

#include "logic/product_search.hpp"

namespace faultline {
namespace {

/// Literals that held together in every product so far.
using Lookalikes = std::vector<Literal>;

/// Splits each class into the literals that the product has and those that it lacks. A class of one is final.
void refine(std::vector<Lookalikes>& open, std::vector<Lookalikes>& finished, const Configuration& product) {
  std::vector<Lookalikes> refined;
  for (Lookalikes& members : open) {
    const auto lacking = std::ranges::stable_partition(members, [&](Literal member) { return product.has(member); });
    Lookalikes others(lacking.begin(), lacking.end());
    members.resize(members.size() - others.size());
    for (Lookalikes* part : {&members, &others}) {
      if (!part->empty()) (part->size() == 1 ? finished : refined).push_back(std::move(*part));
    }
  }
  open = std::move(refined);
}

/// Reduces the literals of a product to those of all products. Every product on the way refines the classes.
std::vector<Literal> find_backbone(ProductSearch& search, const Configuration& first, std::vector<Lookalikes>& classes,
                                   std::vector<Lookalikes>& finished) {
  std::vector<Literal> backbone = first.literals();
  Random random(default_seed);
  while (true) {
    Clause wishes = negated(backbone);
    random.shuffle(wishes);
    std::optional<Configuration> product = search.find({}, wishes, first);
    if (product->contains(backbone)) product = search.counterexample({}, backbone);
    if (!product) return backbone;

    const auto lost = std::ranges::stable_partition(backbone, [&](Literal literal) { return product->has(literal); });
    refine(classes, finished, *product);
    classes.emplace_back(lost.begin(), lost.end());
    backbone.erase(lost.begin(), lost.end());
  }
}

/// A product that tells apart some members of the last class, and with luck those of many others.
std::optional<Configuration> separate(ProductSearch& search, const std::vector<Lookalikes>& classes, Random& random) {
  const Lookalikes& members = classes.back();
  const auto lead = std::span(members).first(1);
  std::optional<Configuration> product = search.counterexample(lead, members);
  if (!product) product = search.counterexample(negated(lead), negated(members));
  if (!product) return std::nullopt;

  std::vector<Literal> required;
  for (const Literal member : members) required.push_back(product->literal(member.feature()));
  std::vector<Literal> wishes;
  for (const Lookalikes& other : classes) {
    wishes.push_back(other[random.below(other.size())]);
    wishes.push_back(!other[random.below(other.size())]);
  }
  return search.find(required, wishes, *product);
}

/// Whether propagation alone shows that the members imply each other.
bool plainly_equivalent(Propagator& propagator, const Lookalikes& members) {
  const auto implies = [&](Literal premise, std::span<const Literal> conclusions) {
    propagator.reset();
    propagator.assume(premise);
    return std::ranges::all_of(conclusions, [&](Literal conclusion) { return propagator.holds(conclusion); });
  };
  return implies(members.front(), members) &&
         std::ranges::all_of(members, [&](Literal member) { return implies(member, std::span(members).first(1)); });
}

void add_class(Analysis& analysis, Lookalikes members) {
  std::ranges::sort(members);
  if (!members.front().selected()) members = negated(members);
  for (const bool selected : {true, false}) {
    std::vector<FeatureId> set;
    for (const Literal member : members) {
      if (member.selected() == selected) set.push_back(member.feature());
    }
    if (set.size() > 1) analysis.atomic_sets.push_back(std::move(set));
  }
  analysis.equivalence_classes.push_back(std::move(members));
}

}  // namespace

Analysis analyze(const Cnf& cnf) {
  ProductSearch search(cnf);
  const std::optional<Configuration> first = search.satisfy({}, {}, Configuration(cnf.feature_count));
  if (!first) return {.is_void = true};

  Analysis analysis;
  std::vector<Lookalikes> open;
  std::vector<Lookalikes> finished;
  for (const Literal fixed : find_backbone(search, *first, open, finished)) {
    (fixed.selected() ? analysis.core : analysis.dead).push_back(fixed.feature());
  }

  // The solver finds products that differ little from each other, and would part a large class one member at a time.
  Random random(default_seed);
  for (std::size_t before = 0;
       !open.empty() && std::exchange(before, open.size() + finished.size()) < open.size() + finished.size();)
    refine(open, finished, *search.random_product(random));

  const auto unproven = std::ranges::stable_partition(
      open, [&](const Lookalikes& members) { return plainly_equivalent(search.propagator(), members); });
  finished.insert(finished.end(), open.begin(), unproven.begin());
  open.erase(open.begin(), unproven.begin());
  while (!open.empty()) {
    if (const auto product = separate(search, open, random)) {
      refine(open, finished, *product);
    } else {
      finished.push_back(std::move(open.back()));
      open.pop_back();
    }
  }

  for (Lookalikes& members : finished) add_class(analysis, std::move(members));
  std::ranges::sort(analysis.equivalence_classes);
  std::ranges::sort(analysis.atomic_sets);
  return analysis;
}

}  // namespace faultline
