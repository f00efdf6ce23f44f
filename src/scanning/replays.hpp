#pragma once

// Compiles single units for chosen products, and remembers what came of it. No unit is compiled twice for one input.

#include <deque>
#include <functional>

#include "scanning/source_map.hpp"

namespace faultline::scanning {

/// Which way the options go that a replay leaves open. A claim is tried at both ends, where it is likeliest to break.
enum class Leaning : std::uint8_t { any, off, on };

/// A unit should be compiled for some product with this condition.
struct Wish {
  std::size_t unit = 0;
  Condition where;
  Leaning leaning = Leaning::any;
  bool needs_object = false;
  bool may_be_rejected = false;  ///< the product may reach an #error
  auto operator<=>(const Wish&) const = default;
};

struct Replay {
  Configuration product;
  Leaning leaning = Leaning::any;
  bool has_object = false;  ///< or would have, but for its errors
  Compiled result;
  std::size_t input = 0;  ///< a hash of its flags, and of the generated files as the rules then gave them

  [[nodiscard]] bool passed() const { return result.errors.empty(); }
};

class Replays {
 public:
  /// Surveys the product, and returns the files that it generated; null if no more surveys are allowed.
  using Regenerate = std::function<const std::map<std::string, std::string>*(const Configuration&)>;

  /// Keeps references to the first two.
  Replays(Workbench& workbench, ConditionSolver& solver, Regenerate regenerate)
      : workbench_(workbench), solver_(solver), regenerate_(std::move(regenerate)) {}

  /// Call it first, and whenever the rules have changed. Replays that they would now make otherwise are dropped.
  void go_by(const SourceMap& sources);

  [[nodiscard]] bool is_fulfilled(const Wish& wish) const;
  /// With as few compiles as it can. Returns whether there were any.
  bool fulfil(std::vector<Wish> wishes);
  /// Null if no more replays are allowed.
  const Replay* at(std::size_t unit, const Configuration& product, bool needs_object);

  [[nodiscard]] const std::deque<Replay>& of(std::size_t unit) const { return replays_[unit]; }
  [[nodiscard]] std::size_t count() const { return count_; }
  /// Replays that have led to so many proven interactions are worth more of their kind.
  void allow_for(std::size_t proven) { proven_ = proven; }
  [[nodiscard]] bool have_run_out() const { return count_ >= limit(); }
  /// The wishes that some product has and no replay has met, as when there had been too many.
  [[nodiscard]] std::size_t refusals() const;
  [[nodiscard]] bool has_refused_any(std::span<const Wish> wishes) const;

 private:
  struct Planned {
    std::size_t unit = 0;
    Leaning leaning = Leaning::any;
    bool needs_object = false;
  };

  /// Beyond so many, whole builds are the cheaper way to learn more.
  [[nodiscard]] std::size_t limit() const { return 600 + 12 * replays_.size() + 25 * proven_; }
  void fulfil_in_surveys(std::span<const Wish> wishes);
  void run(const Configuration& product, std::vector<Planned> planned);
  [[nodiscard]] bool may_be_our_error(std::size_t unit, const Configuration& product, const Compiled& result) const;
  bool repeat_with_real_files(const Configuration& product, std::size_t unit, const Compile& compile, Compiled& result);
  [[nodiscard]] std::size_t input_of(std::size_t unit, const Configuration& product) const;
  [[nodiscard]] const Replay* same_as(std::size_t unit, const Configuration& product, bool needs_object) const;

  Workbench& workbench_;
  ConditionSolver& solver_;
  Regenerate regenerate_;
  const SourceMap* sources_ = nullptr;
  std::vector<std::deque<Replay>> replays_;  ///< by unit
  std::set<Wish> tried_;
  std::set<Wish> possible_;            ///< of those
  std::set<std::string> true_errors_;  ///< seen with generated files that the build itself had made
  /// Units that have failed for want of those, and are replayed only for products that were surveyed.
  std::set<std::size_t> need_real_tables_;
  std::size_t count_ = 0;
  std::size_t proven_ = 0;
};

/// What stays the same of an error from product to product. A compiler names an undeclared name only where it first
/// meets it, so there the line does not count.
std::string identity_of(const toolchain::Diagnostic& error);
/// That of a linker's error about the symbol, in whatever words.
std::string link_identity(bool is_duplicate, const std::string& symbol);

}  // namespace faultline::scanning
