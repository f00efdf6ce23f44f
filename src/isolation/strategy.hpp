#pragma once

#include <map>
#include <memory>
#include <span>

#include "isolation/evidence.hpp"
#include "logic/reduced_model.hpp"
#include "model/random.hpp"

namespace faultline::isolation {

/// A fault of the build whose interaction is known from elsewhere.
struct ExplainedFault {
  Interaction interaction;
  std::set<std::string> signatures;
  std::string headline;  ///< the signature to show first
  std::size_t cause = 0;
  bool operator==(const ExplainedFault&) const = default;
};

struct IsolationOptions {
  /// The most literals that the fault has. It also says that there is only one fault.
  std::optional<std::size_t> size;
  /// Above 1, a verdict that a conclusion rests on must win by this many runs.
  std::size_t repeats = 1;
  /// How many times likelier than others a feature is to be involved. It changes the tests, never the answer.
  std::map<FeatureId, double> preferences;
  /// Test each fault's first configuration with the fault taken out. A hunt samples again instead.
  bool probe_masking = true;
  std::uint64_t seed = default_seed;
  /// For the default strategy. They are reported as confirmed, and tests go around them.
  std::vector<ExplainedFault> explained;
  /// For some tests, the features that are known to change what the test runs. Refutation pairs only those, and tries
  /// each other feature by itself.
  std::map<std::string, std::set<FeatureId>> reach;
  /// Products without these literals have no tests.
  Interaction test_needs;
  bool operator==(const IsolationOptions&) const = default;
};

/// docs/methods/isolation.md defines `interaction`, `equivalents` and `confirmed`.
struct Fault {
  Interaction interaction;
  std::vector<Interaction> equivalents;
  bool confirmed = false;
  Symptom symptom;
  std::vector<Interaction> rivals;        ///< if unconfirmed, the likeliest others that agree with every verdict
  std::vector<std::size_t> masked_by;     ///< faults in whose products this one cannot be seen
  std::vector<std::size_t> observations;  ///< those that show it, by position
  /// The other symptoms that it stands for: those that come and go with it, and its other wordings.
  std::vector<Symptom> companions;
  std::size_t cause = 0;                 ///< from 0; shared by the faults that are one finding to the reader
  std::optional<std::size_t> explained;  ///< its position among the explained faults, if it is one
};

/// A configuration whose runs disagreed.
struct FlakyConfiguration {
  Configuration configuration;
  Symptom symptom;
  std::size_t failures = 0;
  std::size_t runs = 0;
};

struct Conclusion {
  std::vector<Fault> faults;
  std::vector<FlakyConfiguration> flaky;
  bool erratic = false;        ///< verdicts change too often to blame any options
  bool size_exceeded = false;  ///< no single interaction of the given size agrees with the verdicts
};

/// Chooses configurations to test. For the default strategy, both calls depend only on the observations so far, so a
/// search can be resumed from them, and they may come from anywhere. The thesis's strategies need a list that only
/// grows.
class Strategy {
 public:
  virtual ~Strategy() = default;
  /// Up to `count` requests that are informative together; none when nothing is left to learn.
  virtual std::vector<Request> plan(std::span<const Observation> observations, std::size_t count) = 0;
  virtual Conclusion conclude(std::span<const Observation> observations) = 0;
};

enum class StrategyKind { even_odds, random, split };

/// Throws InputError for an unknown name.
StrategyKind strategy_named(std::string_view name);

/// The strategy keeps references to both models.
std::unique_ptr<Strategy> make_strategy(StrategyKind kind, const FeatureModel& model, const ReducedModel& reduced,
                                        const IsolationOptions& options);

}  // namespace faultline::isolation
