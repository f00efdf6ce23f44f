#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "spectra/spectra.hpp"
#include "support/error.hpp"

// One buggy version in the layout of Ngo, Nguyen, Nguyen and Vo, "Variability Fault Localization: A Benchmark" (SPLC
// 2021): config.report.csv and variants/PRODUCT/{src,test,coverage}.
namespace faultline::formats {

bool is_benchmark_folder(const std::filesystem::path& folder);

struct BenchmarkProduct {
  std::string name;
  Configuration configuration;
  std::filesystem::path code;   ///< its src folder; empty if it has none
  std::filesystem::path tests;  ///< its test folder; empty if it has none
};

struct BenchmarkProducts {
  std::vector<std::string> features;
  std::vector<BenchmarkProduct> products;
};

/// Every product of the configuration report. Looks at no verdict and no coverage.
BenchmarkProducts read_benchmark_products(const std::filesystem::path& folder);

/// The tested products, with their sources where the folder has them. A damaged report costs only its own test or
/// product.
LabelledSpectra read_benchmark_spectra(const std::filesystem::path& folder, const Warn& warn);

/// Gives spectra that were exported from this folder their products' sources, without reading any test's report.
void attach_benchmark_sources(Spectra& spectra, const std::filesystem::path& folder, const Warn& warn);

}  // namespace faultline::formats
