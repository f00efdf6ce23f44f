#pragma once

#include "hunt/findings/findings.hpp"

namespace faultline::report {

/// The faults that people see as one: those of one cause, if they are alike in being accepted and in being new.
struct Entry {
  std::vector<const hunt::Finding*> faults;  ///< the first speaks for all
  std::string title;                         ///< the joined formula
  bool confirmed = true;
};

std::vector<Entry> entries_of(const FeatureModel& model, const hunt::HuntResult& result);

/// How many entries there are; with `accepted_only`, of the accepted ones.
std::size_t count_entries(const hunt::HuntResult& result, bool accepted_only = false);

/// The interaction, such as "A && !B".
std::string fault_title(const FeatureModel& model, const isolation::Fault& fault);

/// "pair", or such as "3-wise interaction".
std::string interactions_noun(std::size_t strength);

}  // namespace faultline::report
