#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "model/bits.hpp"
#include "source/program.hpp"

namespace faultline::source {

enum class SliceDirection {
  backward,  ///< the lines that may affect the seed
  forward,   ///< the lines that the seed may affect
  both,      ///< the union of the two
};

struct DependenceGraph;

/// Static slices over data and control dependence, through calls, fields and globals. A slice is a set of the
/// program's lines, and holds its seeds. Several threads may use one slicer at once.
class Slicer {
 public:
  explicit Slicer(const Program& program);

  /// The union of the seeds' slices, in one pass over the graph.
  [[nodiscard]] Bits slice(std::span<const LineId> seeds, SliceDirection direction) const;

  /// Each seed's own slice, in the seeds' order. What the slices share is found once.
  void for_each_slice(std::span<const LineId> seeds, SliceDirection direction,
                      const std::function<void(LineId seed, const Bits& slice)>& visit) const;

  /// For each line, the fewest steps from line to line by which it joins the seeds' slice, or `outside`.
  [[nodiscard]] std::vector<std::uint32_t> distances(std::span<const LineId> seeds, SliceDirection direction) const;
  static constexpr std::uint32_t outside = UINT32_MAX;

 private:
  std::shared_ptr<const DependenceGraph> graph_;
};

}  // namespace faultline::source
