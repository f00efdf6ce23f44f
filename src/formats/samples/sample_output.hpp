#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "model/feature_model.hpp"
#include "support/error.hpp"

namespace faultline::formats {

enum class SampleFormat : std::uint8_t {
  csv,
  featureide,  ///< a folder with a configuration for each row
  github,
};

/// The format of that name or, without one, of the path's extension. Throws InputError if there is no such format, or
/// if it plainly cannot be written there: better known before the sample is made.
SampleFormat sample_format_for(const std::filesystem::path& path, std::string_view name);

/// In a folder, this removes the further rows of an earlier sample and leaves other files alone.
void write_sample(const std::filesystem::path& path, SampleFormat format, const FeatureModel& model,
                  const Sample& sample, const Warn& warn);

/// GitHub refuses a matrix with more jobs.
inline constexpr std::size_t most_github_jobs = 256;

/// A job for each configuration, as `strategy.matrix` of GitHub Actions takes it from `fromJSON`. It is one line, as a
/// step's output must be.
std::string github_matrix(const FeatureModel& model, const Sample& sample);

}  // namespace faultline::formats
