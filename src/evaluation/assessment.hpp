#pragma once

#include <cstddef>
#include <vector>

#include "false_pass/audit_model.hpp"

namespace faultline::evaluation {

/// How the default methods fare on versions whose bugs are known.
struct Assessment {
  std::vector<std::size_t> ranks;  ///< for each version: of its best-placed bug
  std::size_t passes = 0;          ///< passing products, in all versions
  std::size_t false_passes = 0;    ///< those of them that contain a bug
  std::size_t suspects = 0;        ///< those that the audit names
  std::size_t true_suspects = 0;   ///< those that are both

  void add(const LabelledSpectra& version, const false_pass::AuditModel& model,
           const localization::SlicerOf& slicer_of);
};

}  // namespace faultline::evaluation
