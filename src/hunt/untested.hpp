#pragma once

#include "hunt/campaign.hpp"
#include "hunt/findings.hpp"
#include "logic/cnf.hpp"

// Which interactions have yet to be in a configuration whose tests ran.
namespace faultline {

/// The sample with which a hunt starts.
Sample first_sample(const FeatureModel& model, const HuntOptions& options);

/// Products for the interactions that can still be tested while the known faults are avoided; none when it is done.
Sample sample_untested(const Campaign& campaign, const Cnf& cnf, const isolation::Conclusion& known);

/// The smallest pairwise samples miss over a third of the triples, and a fifth of real faults need three options or
/// more (Abal et al.). So if fewer than a dozen products have shown no fault, these fill the dozen with the most
/// triples.
Sample sample_spare_triples(const Campaign& campaign, const Cnf& cnf, const isolation::Conclusion& known);

/// Counts the interactions tested, and puts each of the others down to the finding that keeps the tests from it.
void account_for_untested(const Campaign& campaign, const Cnf& cnf, HuntResult& result);

}  // namespace faultline
