#pragma once

#include <optional>
#include <span>

#include "localization/locate.hpp"

namespace faultline::cli {

/// Where a version's known bugs ended up.
struct BugRank {
  std::size_t rank = 0;
  double exam = 0;
};

void print_ranking_json(const Spectra& spectra, localization::LocateMethod method,
                        const localization::Localization& found, const std::optional<BugRank>& bug);

/// The first `top` statements, and what the ranking rests on.
void print_ranking(const Spectra& spectra, localization::LocateMethod method, const localization::Localization& found,
                   std::size_t top, const std::optional<BugRank>& bug);

void print_bug_ranks(std::span<const BugRank> bugs);

}  // namespace faultline::cli
