#pragma once

#include "hunt/other_version.hpp"
#include "scanning/scan_result.hpp"

namespace faultline::hunt {

/// Tells new faults from those that the revision of `--since` has too, by building it.
class Novelty {
 public:
  /// Keeps references to the first three. The options must have the revision.
  Novelty(const HuntSetup& setup, const runner::RunHistory& history, const store::StateFolder& state,
          HuntOptions options)
      : setup_(setup), history_(history), state_(state), options_(std::move(options)) {}

  /// A fault is old only if the revision has shown it. `proven` is what the scan says of it, or null, and `all` are
  /// the faults that may hide it. Throws Stopped.
  bool is_new(const isolation::Fault& fault, const scanning::ProvenFault* proven,
              std::span<const isolation::Fault> all);

  [[nodiscard]] std::size_t builds() const { return earlier_ ? earlier_->scheduler().builds() : 0; }
  [[nodiscard]] std::size_t tests_run() const { return earlier_ ? earlier_->scheduler().tests_run() : 0; }
  void close();

 private:
  enum class Answer : std::uint8_t { has_it, lacks_it, cannot_tell };

  [[nodiscard]] Sample products_to_ask(const isolation::Fault& fault, const scanning::ProvenFault* proven,
                                       std::span<const isolation::Fault> all) const;
  Answer ask(const isolation::Fault& fault, const Configuration& product);
  [[nodiscard]] std::string lasting_form(const isolation::Symptom& symptom) const;
  [[nodiscard]] bool has_read_present_files(const store::Run& run) const;

  const HuntSetup& setup_;
  const runner::RunHistory& history_;
  const store::StateFolder& state_;
  HuntOptions options_;
  std::optional<VersionFolder> folder_;
  std::optional<OtherVersion> earlier_;
};

}  // namespace faultline::hunt
