// Finds the smallest parts of a failing configuration that no passing one has. Such a part must differ from every
// passing configuration in some feature. So list, for each passing one, the features in which it differs; the answers
// are exactly the minimal sets of features that meet every list, known as minimal hitting sets.
#include "localization/suspicious_configurations.hpp"

#include <algorithm>
#include <set>

namespace faultline::localization {
namespace {

/// Lists the minimal hitting sets of a family of sets, as Murakami and Uno's MMCS does: it branches on the members of
/// a set not yet hit, and gives up as soon as a chosen member no longer hits some set alone.
class HittingSets {
 public:
  HittingSets(std::vector<Bits> sets, std::size_t member_count)
      : sets_(std::move(sets)), hit_by_(member_count, Bits(sets_.size())) {
    for (std::size_t set = 0; set < sets_.size(); ++set) {
      sets_[set].for_each([&](std::size_t member) { hit_by_[member].set(set); });
    }
  }

  std::vector<std::vector<std::size_t>> smallest_first() && {
    for (size_ = 1; size_ <= largest_size; ++size_) extend(Bits(sets_.size(), true), Bits(hit_by_.size(), true), {});
    return std::move(found_);
  }

 private:
  static constexpr std::size_t largest_size = 7;
  static constexpr std::size_t most_steps = 200'000;

  /// `alone` holds, for each chosen member, the sets that only it hits.
  void extend(const Bits& missed, Bits allowed, const std::vector<Bits>& alone) {
    if (chosen_.size() == size_ || !missed.any()) {
      if (chosen_.size() == size_ && !missed.any()) found_.push_back(chosen_);
      return;
    }
    const Bits branches = sets_[smallest_missed_set(missed, allowed)] & allowed;
    allowed -= branches;
    for (const std::size_t member : branches.indexes()) {
      if (++steps_ > most_steps) return;
      std::vector<Bits> still_alone = alone;
      for (Bits& sets : still_alone) sets -= hit_by_[member];
      if (std::ranges::all_of(still_alone, &Bits::any)) {
        still_alone.push_back(missed & hit_by_[member]);
        chosen_.push_back(member);
        extend(missed - hit_by_[member], allowed, still_alone);
        chosen_.pop_back();
      }
      allowed.set(member);
    }
  }

  [[nodiscard]] std::size_t smallest_missed_set(const Bits& missed, const Bits& allowed) const {
    return std::ranges::min(missed.indexes(), {}, [&](std::size_t set) { return sets_[set].count_common(allowed); });
  }

  std::vector<Bits> sets_;
  std::vector<Bits> hit_by_;
  std::size_t size_ = 0;
  std::size_t steps_ = 0;
  std::vector<std::size_t> chosen_;
  std::vector<std::vector<std::size_t>> found_;
};

/// The features in which each passing product differs.
std::vector<Bits> differences_from_passing(const Spectra& spectra, const Bits& failing) {
  std::vector<Bits> differences;
  for (const Product& product : spectra.products) {
    const Bits& selected = product.configuration.bits();
    if (!product.failed) differences.push_back(selected ^ failing);
  }
  return differences;
}

}  // namespace

std::vector<Interaction> suspicious_configurations(const Spectra& spectra) {
  std::set<Interaction> all;
  for (const Product& product : spectra.products) {
    if (!product.failed) continue;
    HittingSets search(differences_from_passing(spectra, product.configuration.bits()), spectra.features.size());
    for (const std::vector<std::size_t>& features : std::move(search).smallest_first()) {
      Interaction interaction;
      for (const std::size_t at : features) interaction.push_back(product.configuration.literal(feature_at(at)));
      std::ranges::sort(interaction);
      all.insert(std::move(interaction));
    }
  }
  return {all.begin(), all.end()};
}

Interaction shared_by_failing_products(const Spectra& spectra) {
  Interaction shared;
  for (std::size_t code = 0; code < 2 * spectra.features.size(); ++code) {
    bool in_failing = false;
    bool failing_lacks = false;
    bool passing_lacks = false;
    for (const Product& product : spectra.products) {
      const bool has = product.configuration.has(Literal::from_code(code));
      in_failing = in_failing || (product.failed && has);
      failing_lacks = failing_lacks || (product.failed && !has);
      passing_lacks = passing_lacks || (!product.failed && !has);
    }
    if (in_failing && !failing_lacks && passing_lacks) shared.push_back(Literal::from_code(code));
  }
  return shared;
}

}  // namespace faultline::localization
