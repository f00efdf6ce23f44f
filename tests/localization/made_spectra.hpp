#pragma once

#include <map>
#include <string>
#include <vector>

#include "localization/locate.hpp"

namespace faultline::testing {

struct MadeTest {
  std::string name;
  bool passed = true;
  std::vector<std::string> covers;
  std::string signature;
  std::vector<FileLine> stack;
};

struct MadeProduct {
  std::string selected;  ///< a letter for each feature, from A to D
  std::vector<MadeTest> tests;
  std::vector<std::string> also_contains;
};

/// Statements are given by their identifiers.
Spectra made_spectra(const std::vector<MadeProduct>& products);

/// Gives the spectra these sources, by name, and returns what reads them.
localization::SlicerOf with_sources(Spectra& spectra, const std::map<std::string, std::string>& files,
                                    const Warn& warn);

std::size_t rank_of(const Spectra& spectra, const std::string& id, const localization::LocateOptions& options = {});

/// "A", or "!A".
Literal made_literal(std::string_view text);

}  // namespace faultline::testing
