// DBSCAN finds clusters as regions of high density. A point with enough neighbours is a core; a cluster is all that can
// be reached from one by steps between neighbouring cores, with their neighbours. So the number of clusters need not be
// known.
#include "reduction/clustering.hpp"

namespace faultline::reduction {

Labels dbscan(std::span<const WeightedPoint> points, double radius) {
  constexpr double least_core_weight = 5;
  constexpr std::size_t unlabelled = SIZE_MAX;
  Labels labels(points.size(), unlabelled);
  std::vector<std::size_t> neighbours;
  const auto is_core = [&](std::size_t centre) {
    neighbours.clear();
    double weight = 0;
    for (std::size_t other = 0; other < points.size(); ++other) {
      if (squared_distance(points[centre].at, points[other].at) > radius * radius) continue;
      neighbours.push_back(other);
      weight += points[other].weight;
    }
    return weight >= least_core_weight;
  };

  for (std::size_t start = 0; start < points.size(); ++start) {
    if (labels[start] != unlabelled) continue;
    for (std::vector<std::size_t> open{start}; !open.empty();) {
      const std::size_t centre = open.back();
      open.pop_back();
      if (!is_core(centre)) continue;
      for (const std::size_t neighbour : neighbours) {
        if (labels[neighbour] != unlabelled) continue;
        labels[neighbour] = start;
        open.push_back(neighbour);
      }
    }
  }
  for (std::size_t noise = 0; noise < points.size(); ++noise) {
    if (labels[noise] == unlabelled) labels[noise] = noise;
  }
  return labels;
}

}  // namespace faultline::reduction
