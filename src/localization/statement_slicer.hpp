#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "source/slicing/slicer.hpp"
#include "source/test_cases.hpp"
#include "spectra/spectra.hpp"
#include "support/error.hpp"

namespace faultline::localization {

/// Static slices of one product, as sets of statements. Lines that are no statements, such as those of tests and of
/// field declarations, carry dependences and can be seeds, but are left out of the results.
class StatementSlicer {
 public:
  /// `texts` are the files in which the product's statements stand.
  StatementSlicer(source::Program program, std::span<const SourceText> texts, const Spectra& spectra,
                  const Product& product);

  /// The product's statements that were found in its sources. Only these have slices and are in slices.
  [[nodiscard]] const Bits& known() const { return known_; }
  /// Empty for a statement whose text is unknown.
  [[nodiscard]] const std::string& text_of(std::size_t statement) const { return texts_[statement]; }
  /// The lines that hold a function's name and parameters, and nothing of its body.
  [[nodiscard]] const Bits& headers() const { return headers_; }

  [[nodiscard]] std::vector<source::LineId> lines_of(const Bits& statements) const;
  /// Where the test failed: the innermost line of its stack that the sources have, or else all its assertions.
  [[nodiscard]] std::vector<source::LineId> failure_lines(const TestRun& test) const;

  /// The union of the seeds' slices.
  [[nodiscard]] Bits slice(std::span<const source::LineId> seeds, source::SliceDirection direction) const;
  [[nodiscard]] Bits slice(const Bits& seeds, source::SliceDirection direction) const;
  /// By statement: its own slice if it is a known seed, otherwise an empty set.
  [[nodiscard]] std::vector<StatementSet> slice_each(const Bits& seeds, source::SliceDirection direction) const;
  /// By statement: the fewest dependences between it and a seed, or Slicer::outside.
  [[nodiscard]] std::vector<std::uint32_t> distances(std::span<const source::LineId> seeds,
                                                     source::SliceDirection direction) const;

 private:
  struct PlacedStatement {
    std::size_t statement = 0;
    source::LineId line = 0;
  };

  [[nodiscard]] Bits statements_on(const Bits& lines) const;

  source::Program program_;
  source::Slicer slicer_;
  std::vector<source::SourceTest> tests_;
  std::vector<PlacedStatement> placed_;
  Bits known_;
  Bits headers_;
  std::vector<std::string> texts_;
};

/// Where the product's own sources have each of its statements.
std::vector<ComposedLine> product_lines(const Spectra& spectra, const Product& product);

/// Makes a product's slicer; nothing if its sources are unknown, gone, or hold none of its statements.
using SlicerOf = std::function<std::optional<StatementSlicer>(const Spectra&, const Product&)>;

}  // namespace faultline::localization
