// The rules that a project states in its build files stand in branches. Their conditions are read only as far as they
// are about options, so each has two formulas, and neither need hold.
#pragma once

#include <functional>
#include <string_view>

#include "model/formula.hpp"
#include "support/strings.hpp"

namespace faultline::build_systems {

/// Where a condition surely holds, and where it surely does not.
struct Truth {
  Formula yes = Formula::constant(false);
  Formula no = Formula::constant(false);

  static Truth exactly(const Formula& formula);
  static Truth all(const std::vector<Truth>& parts);
  static Truth any(const std::vector<Truth>& parts);
  [[nodiscard]] Truth opposite() const { return {no, yes}; }
};

/// How a language spells "or", "and" and "not", with the spaces that they need.
struct Connectives {
  std::string_view any;
  std::string_view all;
  std::string_view negation;
};

using ReadAtom = std::function<Truth(std::string_view text)>;
Truth read_condition(std::string_view text, const Connectives& spelling, const ReadAtom& atom);

/// The parts between the separators that stand outside quotes and brackets, each trimmed.
std::vector<std::string_view> split_outside_brackets(std::string_view text, std::string_view separator);

/// The `if`s around a place, as a reader meets them.
class Branches {
 public:
  void open(const Truth& condition) { open_.push_back({condition}); }
  /// An `elif`, or without a condition an `else`.
  void next(const Truth& condition = Truth::exactly(Formula::constant(true)));
  void close();
  /// Where the place is surely reached.
  [[nodiscard]] Formula reached() const;
  [[nodiscard]] bool is_at_top() const { return open_.empty(); }

 private:
  std::vector<std::vector<Truth>> open_;
};

}  // namespace faultline::build_systems
