#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "support/error.hpp"
#include "support/text_file.hpp"

namespace faultline::coverage {

struct Frame {
  std::filesystem::path file;  ///< absolute
  std::uint32_t line = 0;
};

/// How and where an instrumented process ended, if not by returning from main.
struct Ending {
  int signal = 0;             ///< 0 for an exit function
  std::vector<Frame> frames;  ///< innermost first
};

/// A program or library, and an address in it.
using CodePlace = std::pair<std::string, std::string>;

/// An ending as the preloaded library writes it.
struct EndingRecord {
  int signal = 0;
  std::vector<CodePlace> places;
};

EndingRecord parse_ending_record(const SourceText& source);

/// For each address, its frames; inlining makes several.
std::vector<std::vector<Frame>> parse_addr2line(std::string_view text);

/// Reads the stacks that the preloaded library leaves. It remembers addresses, so it serves a single build.
class EndingReader {
 public:
  explicit EndingReader(Warn warn) : warn_(std::move(warn)) {}

  /// In the order in which they happened.
  std::vector<Ending> read(const std::filesystem::path& folder);

 private:
  Ending read_ending(const std::filesystem::path& path);
  void look_up(const std::string& module, const std::set<std::string>& addresses);

  Warn warn_;
  std::map<CodePlace, std::vector<Frame>> frames_at_;
};

}  // namespace faultline::coverage
