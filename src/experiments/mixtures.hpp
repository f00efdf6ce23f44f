#pragma once

// Programs between a failing product and a passing one: the failing one, with some parts as the other has them.

#include "experiments/preprocessed.hpp"

namespace faultline::experiments {

/// A function or declaration that both products have, in different words, or some lines of such a function.
struct Part {
  std::string piece;
  std::optional<FileLine> hunk;  ///< where the lines start; nothing for the whole piece
  auto operator<=>(const Part&) const = default;
};

class Mixtures {
 public:
  /// Keeps references to the products. Only pieces that start in one of the files are swapped.
  Mixtures(const Preprocessed& failing, const Preprocessed& passing, std::span<const Unit> units,
           const std::set<std::string>& files);

  /// A type that a header defines is never among them, so no two units can disagree about its layout.
  [[nodiscard]] std::vector<Part> pieces() const;
  /// Anything but a function stays whole.
  [[nodiscard]] std::vector<Part> hunks_of(const Part& piece) const;

  /// The failing product's version.
  [[nodiscard]] const Piece& piece_of(const Part& part) const { return *first_pair(part).own; }
  /// The failing product's lines that the part replaces. For an insertion, the line after it.
  [[nodiscard]] std::set<FileLine> lines_of(const Part& part) const;

  [[nodiscard]] Change mix(std::span<const Part> parts) const;

 private:
  /// One of the two is null if only one product has the piece.
  struct Pair {
    const Piece* own = nullptr;
    const Piece* other = nullptr;
    std::string swappable;  ///< its name as a part; empty if it is none
  };

  [[nodiscard]] const Pair& first_pair(const Part& part) const { return swappable_.at(part.piece); }

  std::map<std::string, std::vector<Pair>> units_;
  std::map<std::string, Pair> swappable_;
};

}  // namespace faultline::experiments
