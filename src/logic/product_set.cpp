#include "logic/product_set.hpp"

#include <bdd.h>
#include <fmt/core.h>

#include <algorithm>

#include "support/error.hpp"

// BuDDy's stack of intermediate results, which its headers do not declare.
extern "C" int* bddrefstack;

namespace faultline {
namespace {

std::size_t bdd_collections = 0;

void start_buddy() {
  constexpr int first_nodes = 100'000;
  constexpr int nodes_per_cache_entry = 16;
  bdd_init(first_nodes, first_nodes / nodes_per_cache_entry);
  // Every operation starts by resetting its stack, so BuDDy can go on after one is left half done.
  bdd_error_hook([](int code) {
    if (code != BDD_NODENUM) throw UnfinishedError(fmt::format("the BDD library failed: {}", bdd_errstring(code)));
    throw TooManyNodes(fmt::format("the sets of products need more than the limit of {} BDD nodes", most_bdd_nodes),
                       "use a feature model cut down to the features that matter to the behaviour");
  });
  bdd_gbc_hook([](int, bddGbcStat*) { ++bdd_collections; });
  bdd_setcacheratio(nodes_per_cache_entry);
  bdd_setmaxincrease(most_bdd_nodes);
  bdd_setmaxnodenum(most_bdd_nodes);
  bdd_setvarnum(most_bdd_variables);
  // BuDDy 2.4 claims a slot of this stack before it has the value, and a collection in between follows what malloc
  // left.
  std::fill_n(bddrefstack, 2 * most_bdd_variables + 4, 0);
}

void require_buddy() {
  if (bdd_isrunning() == 0) start_buddy();
}

}  // namespace

ProductSet::ProductSet(int node) : node_(node) {
  if (node_ > 1) bdd_addref(node_);
}

ProductSet::~ProductSet() {
  if (node_ > 1) bdd_delref(node_);
}

ProductSet ProductSet::variable(std::size_t level) {
  require_buddy();
  return ProductSet(bdd_ithvar(static_cast<int>(level)).id());
}

ProductSet ProductSet::operator&(const ProductSet& other) const {
  if (other.node_ == 1) return *this;
  require_buddy();
  return ProductSet(bdd_apply(node_, other.node_, bddop_and));
}

ProductSet ProductSet::operator|(const ProductSet& other) const {
  if (empty()) return other;
  require_buddy();
  return ProductSet(bdd_apply(node_, other.node_, bddop_or));
}

ProductSet ProductSet::operator-(const ProductSet& other) const {
  if (other.empty()) return *this;
  require_buddy();
  return ProductSet(bdd_apply(node_, other.node_, bddop_diff));
}

std::size_t ProductSet::node_count() const { return node_ < 2 ? 0 : bdd_nodecount(node_); }

std::size_t ProductSet::epoch() { return bdd_collections; }

std::size_t ProductSet::Node::level() const { return bdd_var(id); }

ProductSet::Node ProductSet::Node::child(bool value) const { return {value ? bdd_high(id) : bdd_low(id)}; }

}  // namespace faultline
