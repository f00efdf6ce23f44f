#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "support/error.hpp"

namespace faultline::coverage::jacoco {

/// What runtime/ProbeLines.java tells of a class file.
struct Class {
  std::uint64_t id = 0;  ///< a checksum of its bytes
  std::string name;      ///< "bank/Account$Entry"
  std::string source;    ///< "Account.java"
  /// By probe: the lines that have run once it is hit.
  std::vector<std::vector<std::size_t>> probes;
};

std::vector<Class> read_probe_table(const std::filesystem::path& path, const Warn& warn);

struct Hits {
  std::uint64_t id = 0;
  std::string name;
  std::vector<std::size_t> probes;
};

/// The agent's .exec file. Damage gets a warning, and what precedes it is kept.
std::vector<Hits> read_hits(const std::filesystem::path& path, const Warn& warn);

}  // namespace faultline::coverage::jacoco
