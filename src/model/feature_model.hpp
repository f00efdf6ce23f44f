#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/formula.hpp"
#include "support/place.hpp"

namespace faultline {

struct Feature {
  std::string name;
  bool abstract = false;  ///< only structures the model; no build sees it
  std::size_t line = 0;   ///< where the model's file declares it
};

/// Children of one parent. Each needs the parent, and a selected parent needs between `least` and `most` of them:
/// mandatory is n..n, optional 0..n, or 1..n and alternative 1..1.
struct Group {
  FeatureId parent{};
  std::vector<FeatureId> children;
  std::size_t least = 0;
  std::size_t most = 0;
  std::size_t line = 0;
};

struct Constraint {
  Formula formula;
  std::size_t line = 0;
};

/// The features of a program and the rules for combining them. A model without a tree, as DIMACS gives, has no root
/// and no groups.
class FeatureModel {
 public:
  std::string file;               ///< the name under which messages cite the model
  std::optional<FeatureId> root;  ///< selected in every product
  std::vector<Group> groups;
  std::vector<Constraint> constraints;

  /// The name must be new.
  FeatureId add(Feature feature);

  [[nodiscard]] std::size_t size() const { return features_.size(); }
  [[nodiscard]] std::span<const Feature> features() const { return features_; }
  [[nodiscard]] const Feature& operator[](FeatureId feature) const { return features_[index_of(feature)]; }
  [[nodiscard]] std::optional<FeatureId> find(std::string_view name) const;
  /// Throws InputError at `place`, with the nearest name, if there is no such feature.
  [[nodiscard]] FeatureId require(std::string_view name, const Place& place = {}) const;

 private:
  std::vector<Feature> features_;
  std::unordered_map<std::string, FeatureId> by_name_;
};

}  // namespace faultline
